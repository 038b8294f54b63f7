// Loaded into a measured process: writes what all its threads have used to file 3, at its exit and when signalled.
const { existsSync, readFileSync, writeSync } = require('node:fs')

const MAIN_THREAD = `/proc/${process.pid}/task/${process.pid}/schedstat`

function report() {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage()
  const mainMs = existsSync(MAIN_THREAD) ? Number.parseInt(readFileSync(MAIN_THREAD, 'utf8'), 10) / 1e6 : null
  writeSync(3, `${JSON.stringify({ cpuMs: (userCPUTime + systemCPUTime) / 1000, mainMs, peakMb: maxRSS / 1024 })}\n`)
}

if (require('node:worker_threads').isMainThread) process.on('exit', report).on('SIGUSR2', report)
