// The CPU that a scan takes for each page with `request: { browser: true }`, and without. Linux only.
import { readdirSync, readFileSync } from 'node:fs'
import { addSources, checkStored, feedwright, run, startNewsWeb } from './harness.js'
import { STORIES_PER_SITE } from './news-site.js'

const SITES = 4
const TICK_MS = 10
const SAMPLE_MS = 100

function processOf(pid) {
  try {
    const [, rest] = /.*\) (.*)/s.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'))
    const fields = rest.split(' ').map(Number)
    return { pid: Number(pid), parent: fields[1], cpuMs: (fields[11] + fields[12]) * TICK_MS }
  } catch {
    return []
  }
}

/** The browser's processes come and go, and not all are reaped by their parents, so they are watched as they run. */
function watchBrowser() {
  const cpuByPid = new Map()
  const timer = setInterval(() => {
    const all = readdirSync('/proc').filter(Number).flatMap(processOf)
    const childrenOf = (pid) => all.filter(({ parent }) => parent === pid)
    const below = (pid) => childrenOf(pid).flatMap((child) => [child, ...below(child.pid)])
    for (const { pid, cpuMs } of childrenOf(process.pid).flatMap(({ pid }) => below(pid))) cpuByPid.set(pid, cpuMs)
  }, SAMPLE_MS)
  return () => {
    clearInterval(timer)
    return [...cpuByPid.values()].reduce((sum, cpuMs) => sum + cpuMs, 0)
  }
}

const starts = await startNewsWeb(SITES)
const pageCount = SITES * (STORIES_PER_SITE + 1)
for (const browser of [false, true]) {
  const data = await addSources(starts, `request: { browser: ${browser} }\n`)
  const stopWatching = watchBrowser()
  const { cpuMs } = await run(feedwright(data, 'scan'))
  const [own, browsers] = [cpuMs, stopWatching()].map((ms) => Math.round(ms / pageCount))
  await checkStored(data, starts)
  console.log(`browser: ${browser}, ${pageCount} pages: ${own} ms a page in Feedwright, ${browsers} ms in the browser`)
}
