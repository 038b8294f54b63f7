// How a scan grows from 150 to 1,500 sources, what a rescan costs, and how `serve` behaves during a scan and after it.
// After the project's build, in tests/bench: npm run scale [-- SOURCES]
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { addSources, checkStored, feedwright, judge, linesOf, run, start, startNewsWeb } from './harness.js'
import { STORIES_PER_SITE } from './news-site.js'

/** Ten times as often as a window asks, to have enough answers for a 99th percentile. */
const POLL_MS = 100
const SETTLING_MS = 10_000
/** Long enough always to hold the one burst of work that follows a large scan by about half a minute. */
const IDLE_MS = 120_000

async function scan(data, sourceCount, newPerSource) {
  let rightCount = 0
  const usage = await run(feedwright(data, 'scan', '--format', 'jsonl'), (line) => {
    const { state, added } = JSON.parse(line)
    if (state === 'ok' && added === newPerSource) rightCount++
    else console.error(line)
  })
  if (rightCount !== sourceCount) throw new Error(`Only ${rightCount} of ${sourceCount} sources were scanned rightly.`)
  return usage
}

async function scanTwice(starts) {
  const data = await addSources(starts)
  const first = await scan(data, starts.length, STORIES_PER_SITE)
  const again = await scan(data, starts.length, 0)
  await checkStored(data, starts)
  rmSync(data, { recursive: true })
  const itemMs = first.cpuMs / (starts.length * STORIES_PER_SITE)
  const described = ({ cpuMs, peakMb }) => `${(cpuMs / 1000).toFixed(1)} s of CPU in ${peakMb.toFixed(0)} MB`
  console.log(
    `${starts.length} sources: ${described(first)}, ${itemMs.toFixed(2)} ms an item; rescan ${described(again)}`,
  )
  return { itemMs, peakMb: first.peakMb, rescanShare: again.cpuMs / first.cpuMs }
}

async function serve(data) {
  const child = start(feedwright(data, 'serve', '--port', '0', '--log-level', 'error'))
  child.stderr.pipe(process.stderr)
  const usages = linesOf(child.stdio[3])
  const { origin, hash } = new URL(...(await once(linesOf(child.stdout), 'line')))
  const headers = { authorization: `Bearer ${hash.slice('#token='.length)}` }
  const waitsMs = []
  return {
    waitsMs,
    async call(name, input = {}) {
      const startMs = performance.now()
      const reply = await fetch(`${origin}/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input) })
      const body = await reply.text()
      if (!reply.ok) throw new Error(`${name} answered ${reply.status}: ${body}`)
      waitsMs.push(performance.now() - startMs)
      return JSON.parse(body)
    },
    async usage() {
      child.kill('SIGUSR2')
      return JSON.parse(...(await once(usages, 'line')))
    },
    async stop() {
      child.kill()
      await once(child, 'close')
    },
  }
}

/** Makes a window's calls until the scans end. Every tenth round it is reloaded, and opens a source. */
async function watchScans({ call }, sourceCount) {
  let pulse
  let monitor
  for (let round = 0; pulse?.scans.length !== 0; round++) {
    const isReloaded = round % 10 === 0
    pulse = await call('pulse', { since: pulse?.stamp })
    monitor = await call('getMonitor', { since: isReloaded ? undefined : monitor.stamp })
    const id = `gazette-${round % sourceCount}`
    if (isReloaded)
      await Promise.all([call('getSource', { id }), call('listLog', { id }), call('listItems', { id, limit: 50 })])
    await sleep(POLL_MS)
  }
}

async function scanWhileServing(starts) {
  const data = await addSources(starts)
  const server = await serve(data)
  await server.call('startScans')
  await watchScans(server, starts.length)
  const waitsMs = server.waitsMs.toSorted((a, b) => a - b)
  const [medianMs, p99Ms, mostMs] = [0.5, 0.99, 1].map((share) => waitsMs[Math.ceil(share * waitsMs.length) - 1])
  await sleep(SETTLING_MS)
  const before = await server.usage()
  await sleep(IDLE_MS)
  const after = await server.usage()
  await server.stop()
  await checkStored(data, starts)
  console.log(`serve: ${waitsMs.length} calls, median ${medianMs.toFixed(0)} ms, slowest ${mostMs.toFixed(0)} ms`)
  return { p99Ms, peakMb: after.peakMb, idleShare: (after.cpuMs - before.cpuMs) / IDLE_MS }
}

const starts = await startNewsWeb(Number(process.argv[2] ?? 1500))
const few = await scanTwice(starts.slice(0, starts.length / 10))
const many = await scanTwice(starts)
judge('Peak memory of the scan', many.peakMb, 400, ' MB')
judge('CPU per item, over that of a tenth of the sources', many.itemMs / few.itemMs, 1.2)
judge('CPU of a rescan with nothing new, over that of the first scan', many.rescanShare, 0.1)
const served = await scanWhileServing(starts)
judge('Peak memory of serve', served.peakMb, 400, ' MB')
judge('99th percentile of API calls during the scan', served.p99Ms, 100, ' ms')
judge('CPU of an idle serve, as a share of one core', 100 * served.idleShare, 0.5, '%')
