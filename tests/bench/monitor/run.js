// How long the Monitor's calls take while 1,500 sources with a million items are scanned. Run after `npm run build`.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { CLI, fillFolder, SOURCES, startSites } from './folder.js'

const PAUSE_MS = 100
const WHOLE_EVERY = 10

const folder = mkdtempSync(join(tmpdir(), 'feedwright-monitor-'))
const sites = await startSites()
const options = ['--data', fillFolder(folder, sites.origins), '--delay', '200']
const server = spawn(process.execPath, [CLI, ...options, 'serve', '--port', '0'], {
  stdio: ['ignore', 'pipe', 'ignore'],
})
const samples = new Map()
try {
  const { origin, hash } = new URL((await once(createInterface(server.stdout), 'line'))[0])
  const headers = { authorization: `Bearer ${hash.slice('#token='.length)}` }
  async function call(name, input, label = name) {
    const startMs = performance.now()
    const text = await (
      await fetch(`${origin}/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input) })
    ).text()
    samples.set(label, [...(samples.get(label) ?? []), { ms: performance.now() - startMs, bytes: text.length }])
    return JSON.parse(text)
  }

  let { stamp } = await call('getMonitor', {}, 'getMonitor, whole')
  await call('startScans', {})
  for (let round = 1; (await call('pulse', { since: stamp })).scans.length > 0; round++) {
    stamp = (await call('getMonitor', { since: stamp }, 'getMonitor, changes')).stamp
    await call('listLog', { id: `source-${round % SOURCES}` })
    if (round % WHOLE_EVERY === 0) await call('getMonitor', {}, 'getMonitor, whole')
    await sleep(PAUSE_MS)
  }
} finally {
  server.kill()
  await once(server, 'close')
  sites.close()
  rmSync(folder, { recursive: true })
}

const quantile = (values, share) => Math.round(values.sort((a, b) => a - b)[Math.ceil(share * values.length) - 1])
const summary = (calls) => {
  const [times, sizes] = [calls.map(({ ms }) => ms), calls.map(({ bytes }) => bytes / 1024)]
  return {
    calls: calls.length,
    'p50 ms': quantile(times, 0.5),
    'p99 ms': quantile(times, 0.99),
    'p50 kB': quantile(sizes, 0.5),
  }
}
samples.set('all', [...samples.values()].flat())
console.table(Object.fromEntries([...samples].map(([label, calls]) => [label, summary(calls)])))
