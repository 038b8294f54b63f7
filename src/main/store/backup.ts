import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { messageOf, ProblemError } from '../../shared/problem'
import type { Connection } from './sqlite'

/**
 * Copies the database as it stands at one moment, while other processes go on writing. SQLite's page-by-page backup
 * would start again at each of their writes. The file appears only once it is whole.
 */
export function writeBackup(connection: Connection, file: string): void {
  const partial = `${file}.partial`
  let isBegun = false
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
    rmSync(partial, { force: true })
    // It holds secrets and cookies.
    writeFileSync(partial, '', { mode: 0o600 })
    isBegun = true
    connection.prepare('VACUUM INTO ?').run(partial)
    renameSync(partial, file)
  } catch (error) {
    if (isBegun) rmSync(partial, { force: true })
    throw new ProblemError({
      code: 'backup-failed',
      message: `The backup ${file} could not be written: ${messageOf(error)}. The data is as it was.`,
      fix: 'Check that its folder can be written to, and that its disk has room for a copy of the database.',
    })
  }
}
