// What it costs to take items into a large archive, and how long its searches and feeds take. Run after `npm run build`.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { parseArgs } from 'node:util'
import { runnerImport } from 'vite'
import { anySource, queriesOfEachKind } from './queries.js'

const BASE_ITEMS = 100_000
const WARM_UP_ROUNDS = 2

const { values: options } = parseArgs({
  options: {
    items: { type: 'string', default: '1000000' },
    rounds: { type: 'string', default: '40' },
    keep: { type: 'string' },
  },
})
const given = (path) => resolve(process.env.INIT_CWD ?? '.', path)
const CLI = given(process.env.FEEDWRIGHT_CLI ?? join(import.meta.dirname, '../../../out/main/cli.js'))
const folder = options.keep ? given(options.keep) : mkdtempSync(join(tmpdir(), 'feedwright-archive-'))
const [dataFolder, costsFile] = [join(folder, 'data'), join(folder, 'costs.json')]

async function build(count) {
  if (existsSync(dataFolder)) throw new Error(`${dataFolder} is not a finished archive. Remove it, or keep another.`)
  const { module } = await runnerImport(join(import.meta.dirname, 'ingest.ts'))
  const costs = []
  function onStep(items, ms) {
    costs.push({ items, ms })
    console.error(`${items} items: ${ms.toFixed(2)} ms of CPU each`)
  }
  const step = Math.min(BASE_ITEMS, count) / 2
  await module.ingest({ dataFolder, studyWorker: join(dirname(CLI), 'study-worker.js'), count, step, onStep })
  writeFileSync(costsFile, JSON.stringify(costs))
}

function reportCosts() {
  const costs = JSON.parse(readFileSync(costsFile, 'utf8'))
  const [base, last] = [costs[1], costs.at(-1)]
  const row = ({ ms }) => ({ 'CPU ms an item': Number(ms.toFixed(2)), ratio: Number((ms / base.ms).toFixed(2)) })
  console.table({ [`at ${base.items} items`]: row(base), [`at the end, ${last.items}`]: row(last) })
  console.log(`The database is ${(statSync(join(dataFolder, 'feedwright.db')).size / 1e9).toFixed(2)} GB.`)
}

/** Each kind of request's times, to the last byte of the reply. */
async function timeRequests(address) {
  const { origin, hash } = new URL(address)
  const headers = { authorization: `Bearer ${hash.slice('#token='.length)}` }
  const times = new Map()
  async function timed(label, url, init) {
    const startMs = performance.now()
    const reply = await fetch(url, init)
    const text = await reply.text()
    if (!reply.ok) throw new Error(`${init?.body ?? url}: ${text}`)
    times.set(label, [...(times.get(label) ?? []), performance.now() - startMs])
    return text
  }
  const call = async (label, name, input) =>
    JSON.parse(await timed(label, `${origin}/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input) }))

  for (let round = -WARM_UP_ROUNDS; round < Number(options.rounds); round++) {
    if (round === 0) times.clear()
    for (const order of ['best', 'newest'])
      for (const [kind, query] of queriesOfEachKind()) await call(`${kind}, ${order}`, 'search', { query, order })
    const kinds = queriesOfEachKind()
    await call('counts', 'summariseSearch', { query: kinds.at(round % kinds.length)[1], timeZone: 'Europe/Kyiv' })
    const { feeds } = await call(null, 'getSource', { id: anySource() })
    await timed('a source’s feed', feeds.rss)
  }
  times.delete(null)
  return times.set(
    'all searches',
    [...times].flatMap(([label, each]) => (label.includes(',') ? each : [])),
  )
}

function quantiles(times) {
  const at = (share) => Math.round(times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1])
  return { requests: times.length, 'p50 ms': at(0.5), 'p95 ms': at(0.95), 'most ms': at(1) }
}

async function reportTimes() {
  const server = spawn(process.execPath, [CLI, '--data', dataFolder, 'serve', '--port', '0', '--log-level', 'error'], {
    env: { ...process.env, FEEDWRIGHT_LOOPBACK_ONLY: '1' },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const closed = once(server, 'close')
  try {
    for await (const address of createInterface(server.stdout)) {
      const times = await timeRequests(address)
      return console.table(Object.fromEntries([...times].map(([label, each]) => [label, quantiles(each)])))
    }
    throw new Error(`${CLI} serve printed no address.`)
  } finally {
    server.kill()
    await closed
  }
}

try {
  if (!existsSync(costsFile)) await build(Number(options.items))
  reportCosts()
  await reportTimes()
} finally {
  if (!options.keep) rmSync(folder, { recursive: true, force: true })
}
