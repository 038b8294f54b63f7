// The CPU time of a whole scan, beside programs that only fetch and extract.
// After the project's build, in tests/bench: npm ci && npm run peers [-- ROUNDS]
import { spawnSync } from 'node:child_process'
import { archiveShareOf } from './archive-share.js'
import {
  addSources,
  checkStored,
  feedwright,
  here,
  judge,
  median,
  node,
  run,
  startNewsWeb,
  storyCheck,
} from './harness.js'
import { RULES, STORIES_PER_SITE } from './news-site.js'

const SITES = 50
const PAGES = SITES * (STORIES_PER_SITE + 1)
const DEBIAN_PYTHON = '/usr/bin/python3'
const CRAWLEE = 'Crawlee, default settings'

const rounds = Number(process.argv[2] ?? 3)
const starts = await startNewsWeb(SITES)
const job = JSON.stringify({ starts, rules: RULES })

const peer =
  (command, ...settings) =>
  async (name) => {
    const check = storyCheck(starts)
    const usage = await run([...command, job, ...settings], check.take)
    check.finish(name)
    return usage
  }

const contestants = {
  async 'Download and decode alone'(name) {
    let wholePages = 0
    const usage = await run(node(here('peers/download.js'), job), (end) => {
      if (end === '</html>') wholePages++
    })
    if (wholePages !== PAGES) throw new Error(`${name} gave ${wholePages} whole pages in place of ${PAGES}.`)
    return usage
  },
  'undici and htmlparser2': peer(node(here('peers/bare.js'))),
  Scrapy: peer([DEBIAN_PYTHON, here('peers/spider.py')]),
  'Crawlee, tuned': peer(node(here('peers/crawlee.js')), 'tuned'),
  [CRAWLEE]: peer(node(here('peers/crawlee.js'))),
  async Feedwright() {
    const data = await addSources(starts)
    const usage = await run(feedwright(data, 'scan'))
    await checkStored(data, starts)
    return usage
  },
}
if (spawnSync(DEBIAN_PYTHON, ['-c', 'import scrapy']).status !== 0) {
  console.log('Scrapy is skipped, as Debian’s python3-scrapy is not installed.')
  delete contestants.Scrapy
}

// They take turns, so that a change in the machine's load falls on all of them.
const runs = Object.fromEntries(Object.keys(contestants).map((name) => [name, []]))
for (let round = 0; round < rounds; round++) {
  for (const [name, measure] of Object.entries(contestants)) runs[name].push(await measure(name))
}

const typical = (name, figure) => median(runs[name].map((usage) => usage[figure]))
const shareOf = (name) => typical(name, 'cpuMs') / typical(CRAWLEE, 'cpuMs')
console.log(`${SITES} sites, ${PAGES} pages; the median of ${rounds} runs`)
for (const name of Object.keys(runs)) {
  const [cpu, peak] = [(typical(name, 'cpuMs') / PAGES).toFixed(2), typical(name, 'peakMb').toFixed(0)]
  console.log(`${name.padEnd(26)}${cpu.padStart(6)} ms a page  ${shareOf(name).toFixed(2)}${peak.padStart(6)} MB`)
}
console.log(`Over the tuned Crawlee’s: ${(shareOf('Feedwright') / shareOf('Crawlee, tuned')).toFixed(2)}`)
const archiveShare = await archiveShareOf(feedwright(await addSources(starts), 'scan'))
const restMs = ((1 - archiveShare) * typical('Feedwright', 'cpuMs')) / PAGES
console.log(
  `Indexing and analysis are ${(100 * archiveShare).toFixed(0)}% of Feedwright’s; the rest is ${restMs.toFixed(2)} ms a page, ${((1 - archiveShare) * shareOf('Feedwright')).toFixed(2)} of Crawlee’s`,
)
judge('Feedwright’s CPU over Crawlee’s', shareOf('Feedwright'), 0.5)
