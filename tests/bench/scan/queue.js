// What a page costs a coordinator and its Redis when two workers read it, and how soon a dead worker's pages are taken
// over. Linux only. After the project's build, in tests/bench: npm run queue [-- SOURCES]
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { addSources, checkStored, feedwright, judge, linesOf, newFolder, run, start, startNewsWeb } from './harness.js'
import { STORIES_PER_SITE } from './news-site.js'

const RENDERED_SITES = 8
const TAKEOVERS = 5

/** Resolves once the stream has a line with those words, and keeps it flowing. */
const lineWith = (stream, words) =>
  new Promise((resolve) => linesOf(stream).on('line', (line) => line.includes(words) && resolve()))

async function startRedis() {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const port = String(probe.address().port)
  await once(probe.close(), 'close')
  await lineWith(start(['redis-server', '--bind', '127.0.0.1', '--port', port, '--save', '']).stdout, 'Ready to accept')
  function usage() {
    const info = execFileSync('redis-cli', ['-p', port, 'info'], { encoding: 'utf8' })
    const field = (name) => Number(new RegExp(`^${name}:(.*)`, 'm').exec(info)[1])
    return {
      cpuMs: (field('used_cpu_sys') + field('used_cpu_user')) * 1000,
      bytes: field('total_net_input_bytes') + field('total_net_output_bytes'),
    }
  }
  return { url: `redis://127.0.0.1:${port}`, usage }
}

async function startWorker() {
  const child = start(feedwright(newFolder(), 'worker', '--queue', redis.url))
  await lineWith(child.stderr, '"running"')
  return child
}

/** Less what a scan of no source costs, which is start-up. */
async function measure(name, data, pageCount) {
  const before = redis.usage()
  const scan = await run(feedwright(data, 'scan', '--queue', redis.url))
  const after = redis.usage()
  const each = (total, digits = 2) => (total / pageCount).toFixed(digits)
  console.log(
    `${name}, ${pageCount} pages: coordinator ${each(scan.cpuMs - idle.cpuMs)} ms a page, ` +
      `${each(scan.mainMs - idle.mainMs)} of them on its main thread, in ${scan.peakMb.toFixed(0)} MB; ` +
      `Redis ${each(after.cpuMs - before.cpuMs)} ms and ${each((after.bytes - before.bytes) / 1000, 0)} kB`,
  )
}

/** From the kill of the only worker, with another started at once, to the end of a scan that takes a second or two. */
async function takeoverS(starts) {
  const data = await addSources(starts, 'request: { delay: 50ms }\n')
  const doomed = await startWorker()
  const scan = run(feedwright(data, 'scan', '--queue', redis.url))
  await lineWith(doomed.stderr, '"working"')
  await sleep(300)
  doomed.kill('SIGKILL')
  const killedMs = performance.now()
  const [heir] = await Promise.all([startWorker(), scan])
  const seconds = (performance.now() - killedMs) / 1000
  await checkStored(data, starts)
  heir.kill()
  await once(heir, 'close')
  return seconds
}

const starts = await startNewsWeb(Number(process.argv[2] ?? 600))
const redis = await startRedis()
const idle = await run(feedwright(newFolder(), 'scan', '--queue', redis.url))
const workers = await Promise.all([startWorker(), startWorker()])

const plain = await addSources(starts)
await measure('New articles', plain, starts.length * (STORIES_PER_SITE + 1))
await measure('Listings with nothing new', plain, starts.length)
await checkStored(plain, starts)

const few = starts.slice(0, RENDERED_SITES)
const rendered = await addSources(few, 'request: { browser: true }\n')
await measure('Rendered articles', rendered, few.length * (STORIES_PER_SITE + 1))
await checkStored(rendered, few)

await Promise.all(workers.map((worker) => worker.kill() && once(worker, 'close')))
const seconds = []
for (let round = 0; round < TAKEOVERS; round++) seconds.push(await takeoverS(starts.slice(0, 1)))
judge(`The slowest of ${TAKEOVERS} takeovers`, Math.max(...seconds), 30, ' s')
process.exit()
