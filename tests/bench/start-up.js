// The time from starting `feedwright --help` to its end, beside that of a Node that does nothing.
import { execFileSync } from 'node:child_process'
import { CLI, median } from './scan/harness.js'

const RUNS = 31
const TARGET_MS = 150

function msOf(...args) {
  const startMs = performance.now()
  execFileSync(process.execPath, args)
  return performance.now() - startMs
}

const runs = Array.from({ length: RUNS }, () => ({ help: msOf(CLI, '--help'), bare: msOf('-e', '') }))
const [helpMs, bareMs] = ['help', 'bare'].map((name) => Math.round(median(runs.map((run) => run[name]))))
console.log(`feedwright --help: ${helpMs} ms (target ${TARGET_MS}); Node alone: ${bareMs} ms. Medians of ${RUNS}.`)
if (helpMs >= TARGET_MS) process.exitCode = 1
