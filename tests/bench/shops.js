// From one marked product page to a CSV of its whole category, through the built command, on the synthetic shops.
// npm run shops -- [--examples N] [SHOP...]
import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { examplesOf, marksOf, scoreOf } from '../support/shops/experiment.js'
import { openShop, SHOP_IDS } from '../support/shops/index.js'

const CLI = resolve(import.meta.dirname, '../..', process.env.FEEDWRIGHT_BUILD ?? 'out', 'main/cli.js')
const { values, positionals } = parseArgs({
  options: { examples: { type: 'string', default: '6' } },
  allowPositionals: true,
})
const folder = mkdtempSync(join(tmpdir(), 'feedwright-shops-'))

/** What the command prints. A failure is told, and scored by what it printed all the same. */
const feedwright = (...args) =>
  new Promise((done) => {
    const options = { env: { ...process.env, FEEDWRIGHT_LOOPBACK_ONLY: '1' }, maxBuffer: 2 ** 28 }
    execFile(process.execPath, [CLI, '--data', folder, '--delay', '0', ...args], options, (error, stdout, stderr) => {
      if (error) console.error(stderr.trim())
      done(stdout)
    })
  })

async function trialsOn(shop) {
  let requests = 0
  const server = createServer((request, response) => {
    requests++
    shop.handle(request, response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${server.address().port}`
  const trials = []
  for (const example of examplesOf(shop, Number(values.examples))) {
    const [file, startedMs] = [join(folder, 'shop.yaml'), performance.now()]
    requests = 0
    writeFileSync(file, await feedwright('learn', origin + example.path, ...marksOf(example), '--start', `${origin}/`))
    const cost = { seconds: (performance.now() - startedMs) / 1000, requests }
    const { faults, ...score } = scoreOf(
      shop,
      example,
      await feedwright('browse', file, '--limit', 'all', '--format', 'csv'),
    )
    for (const fault of faults.slice(0, 3)) console.error(`${shop.id}, from ${example.path}: ${fault}`)
    trials.push({ ...score, ...cost })
  }
  server.close()
  return trials
}

function rowOf(trials) {
  const sum = (key) => trials.reduce((total, trial) => total + trial[key], 0)
  const percent = (part, whole) => Number(((100 * sum(part)) / (sum(whole) || 1)).toFixed(1))
  return {
    trials: trials.length,
    products: sum('wanted'),
    'recall %': percent('right', 'wanted'),
    'precision %': percent('right', 'found'),
    'fields %': percent('rightCells', 'cells'),
    'marked pages': 1,
    'requests to learn': Math.round(sum('requests') / trials.length),
    'seconds to learn': Number((sum('seconds') / trials.length).toFixed(1)),
  }
}

try {
  const byShop = new Map()
  for (const id of positionals.length > 0 ? positionals : SHOP_IDS) byShop.set(id, await trialsOn(openShop(id)))
  byShop.set('all', [...byShop.values()].flat())
  console.table(Object.fromEntries([...byShop].map(([id, trials]) => [id, rowOf(trials)])))
} finally {
  rmSync(folder, { recursive: true, force: true })
}
