// CPU time of automatic extraction against Readability on linkedom, parsing included.
// In this folder: npm ci && npm run articles [-- FOLDER], where FOLDER holds saved UTF-8 pages (.html or .html.gz).
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { build } from 'vite'
import { newsPage } from './news-pages.js'

const ROUNDS = 5

function savedPages(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.html?(\.gz)?$/.test(name))
  if (names.length === 0) throw new Error(`${folder} holds no .html or .html.gz file.`)
  return names.map((name) => {
    const bytes = readFileSync(join(folder, name))
    return String(name.endsWith('.gz') ? gunzipSync(bytes) : bytes)
  })
}

const [folder] = process.argv.slice(2)
const pages = folder
  ? savedPages(resolve(process.env.INIT_CWD ?? '.', folder))
  : Array.from({ length: 200 }, (_, seed) => newsPage(seed))

const root = import.meta.dirname
await build({ root, configFile: false, logLevel: 'warn', build: { ssr: 'extract-article.ts', outDir: 'out' } })

// Each runs in a process of its own, and so pays for its own garbage. Its passes follow with no pause, as in a scan.
async function measure(name) {
  const child = fork(join(root, 'article-runner.js'), [name])
  const passes = []
  for (let round = 0; round <= ROUNDS; round++) {
    child.send(round === 0 ? { pages } : {})
    const [pass] = await once(child, 'message')
    passes.push(pass)
  }
  child.disconnect()
  const [first, ...later] = passes
  const warmMs = later.map(({ msPerPage }) => msPerPage).sort((a, b) => a - b)[ROUNDS >> 1]
  const found = `text from ${first.withText} of ${pages.length} pages`
  console.log(`${name.padEnd(12)} ${warmMs.toFixed(2)} ms a page (first pass ${first.msPerPage.toFixed(2)}); ${found}`)
  return { warmMs, coldMs: first.msPerPage }
}

const [ours, theirs] = [await measure('Feedwright'), await measure('Readability')]
const ratio = (key) => (ours[key] / theirs[key]).toFixed(3)
console.log(`Ratio        ${ratio('warmMs')} (first pass ${ratio('coldMs')})`)
