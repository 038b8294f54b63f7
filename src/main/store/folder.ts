import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import envPaths from 'env-paths'
import { messageOf, ProblemError } from '../../shared/problem'

const OWNER_ONLY = 0o700

export const defaultDataFolder = (): string => envPaths('feedwright', { suffix: '' }).data

export const databaseFile = (dataFolder: string): string => join(dataFolder, 'feedwright.db')

/** The folder holds secrets and cookies, so only its owner may read it. */
export function prepareDataFolder(dataFolder: string): void {
  try {
    mkdirSync(join(dataFolder, 'locks'), { recursive: true, mode: OWNER_ONLY })
    chmodSync(dataFolder, OWNER_ONLY)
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
