import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import envPaths from 'env-paths'
import { messageOf, ProblemError } from '../../shared/problem'

const OWNER_ONLY = 0o700

export const defaultDataFolder = (): string => envPaths('feedwright', { suffix: '' }).data

export const databaseFile = (dataFolder: string): string => join(dataFolder, 'feedwright.db')

/** The copy that is taken before a database of this format is migrated. */
export const backupFile = (dataFolder: string, format: number): string =>
  join(dataFolder, 'backups', `format-${format}.db`)

const OWN_ENTRY = /^(?:feedwright\.db.*|backups|locks|certificates|screenshots|electron)$/

/** The database holds secrets and cookies, so only its owner may read it. A folder with other files is not ours to lock. */
export function prepareDataFolder(dataFolder: string): void {
  try {
    mkdirSync(join(dataFolder, 'locks'), { recursive: true, mode: OWNER_ONLY })
    if (readdirSync(dataFolder).every((name) => OWN_ENTRY.test(name))) chmodSync(dataFolder, OWNER_ONLY)
    // Never opened here once it exists: closing a file drops this process's SQLite locks on it.
    if (!existsSync(databaseFile(dataFolder))) writeFileSync(databaseFile(dataFolder), '', { flag: 'a', mode: 0o600 })
  } catch (error) {
    throw new ProblemError({
      code: 'data-folder',
      message: `The data folder ${dataFolder} cannot be used: ${messageOf(error)}.`,
      fix: 'Name a folder of your own with --data.',
    })
  }
}

/** The PEM texts of the extra certificate authorities that the operator trusts. */
export function readCertificates(dataFolder: string): string[] {
  const folder = join(dataFolder, 'certificates')
  const names = existsSync(folder) ? readdirSync(folder) : []
  return names.filter((name) => /\.(pem|crt|cer)$/i.test(name)).map((name) => readFileSync(join(folder, name), 'utf8'))
}
