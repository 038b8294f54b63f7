// Loaded into a measured process: writes what all its threads have used to file 3, at its exit and when signalled.
const { writeSync } = require('node:fs')

function report() {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage()
  writeSync(3, `${JSON.stringify({ cpuMs: (userCPUTime + systemCPUTime) / 1000, peakMb: maxRSS / 1024 })}\n`)
}

if (require('node:worker_threads').isMainThread) process.on('exit', report).on('SIGUSR2', report)
