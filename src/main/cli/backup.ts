import { existsSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { ProblemError } from '../../shared/problem'
import { databaseFile } from '../store/folder'
import { dataFolderOf, type Globals, withEngine } from './data'
import { say } from './output'

const refusal = (code: string, message: string, fix: string) => new ProblemError({ code, message, fix }, 'wrong-input')

function checkTarget(file: string, database: string, mayReplace: boolean): void {
  if (!existsSync(file)) return
  const known = statSync(file)
  if (known.isDirectory())
    throw refusal('wrong-file', `${file} is a folder.`, 'Name a file, such as feedwright-backup.db.')
  const own = statSync(database)
  if (
    (known.ino === own.ino && known.dev === own.dev) ||
    file.startsWith(`${database}-`) ||
    existsSync(`${file}-wal`)
  ) {
    throw refusal('wrong-file', `${file} belongs to a database that is in use.`, 'Name another file.')
  }
  if (!mayReplace) throw refusal('file-exists', `${file} exists.`, 'Name another file, or add --replace.')
}

export function run(typed: string, options: Globals & { replace?: boolean }): Promise<void> {
  const [file, database] = [resolve(typed), databaseFile(dataFolderOf(options))]
  if (!existsSync(database)) {
    throw refusal('no-data', `${dataFolderOf(options)} holds no Feedwright data.`, 'Name the data folder with --data.')
  }
  checkTarget(file, database, !!options.replace)
  return withEngine(options, ({ store }) => {
    store.backUp(file)
    say(`Wrote ${file}. It holds your secrets and cookies too.`)
  })
}
