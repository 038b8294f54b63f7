import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { codeOf } from '../../shared/problem'
import { connect } from './sqlite'

export interface Lock {
  release(): void
}

const RETRY_MS = 100

/**
 * A lock that the operating system frees the moment its process dies, with no process id or clock to trust.
 * SQLite takes it, as it has file locks right on every platform. Null if it is held.
 */
export function tryLock(dataFolder: string, name: string): Lock | null {
  const connection = connect(join(dataFolder, 'locks', `${name}.lock`), { timeout: 0 })
  try {
    connection.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
    return { release: () => void connection.close() }
  } catch (error) {
    connection.close()
    if (codeOf(error).startsWith('SQLITE_BUSY')) return null
    throw error
  }
}

export async function waitForLock(
  dataFolder: string,
  name: string,
  signal?: AbortSignal,
  onWait?: () => void,
): Promise<Lock> {
  let lock = tryLock(dataFolder, name)
  if (!lock) onWait?.()
  while (!lock) {
    await sleep(RETRY_MS, undefined, { signal })
    lock = tryLock(dataFolder, name)
  }
  return lock
}
