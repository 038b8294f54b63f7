import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import envPaths from 'env-paths'
import { ProblemError } from '../../shared/problem'
import { databaseFile, defaultDataFolder } from './folder'

/** Outside every data folder, since the one that was left may be deleted. */
const choiceFile = () => join(envPaths('feedwright', { suffix: '' }).config, 'data-folder.txt')

/** The data folder of whatever is given no `--data`: the one chosen in the app, else the platform's own. */
export function usualDataFolder(): string {
  const file = choiceFile()
  const chosen = existsSync(file) ? readFileSync(file, 'utf8').replace(/\r?\n$/, '') : ''
  if (!chosen) return defaultDataFolder()
  if (existsSync(databaseFile(chosen))) return chosen
  // An empty archive in its place would look like a loss, and hide the real one when its disk is back.
  throw new ProblemError({
    code: 'data-folder',
    message: `The data folder that was chosen in Settings, ${chosen}, is not there or holds no data.`,
    fix: `Connect its disk. To go back to ${defaultDataFolder()}, delete ${file}.`,
  })
}

export function chooseUsualDataFolder(folder: string): void {
  const file = choiceFile()
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(`${file}.partial`, `${folder}\n`, { flush: true })
  renameSync(`${file}.partial`, file)
}
