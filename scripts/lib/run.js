import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { constants } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = dirname(dirname(dirname(fileURLToPath(import.meta.url))))

const PARENT_PID = process.ppid
const PARENT_POLL_MS = 500

export const say = (line) => console.error(line)

export function fail(message) {
  say(message)
  process.exit(1)
}

/** Runs a fixed command line in the project, with its tools on the PATH. Tells whether it succeeded. */
export function shell(command) {
  process.env.PATH = join(ROOT, 'node_modules', '.bin') + delimiter + process.env.PATH
  return spawnSync(command, { cwd: ROOT, shell: true, stdio: 'inherit' }).status === 0
}

/** Runs a program in our place: it gets our terminal and the signals that would stop us. */
export async function handOver(program, args, options) {
  const child = spawn(program, args, { stdio: 'inherit', ...options })
  let wasStopped = false
  const passOn = (signal) => {
    wasStopped = true
    // On Windows the console has already told the child, and `kill` would end it with no time to tidy up.
    if (process.platform !== 'win32') child.kill(signal)
  }
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP']
  for (const signal of signals) process.on(signal, passOn)
  // npm passes a signal only to its shell, and Debian's dies of it without telling us.
  const parentWatch = setInterval(() => {
    if (process.env.npm_lifecycle_event && process.ppid !== PARENT_PID && !wasStopped) passOn('SIGTERM')
  }, PARENT_POLL_MS)
  try {
    const [code, signal] = await once(child, 'exit')
    return { exitCode: code ?? 128 + constants.signals[signal], wasStopped }
  } finally {
    clearInterval(parentWatch)
    for (const signal of signals) process.off(signal, passOn)
  }
}
