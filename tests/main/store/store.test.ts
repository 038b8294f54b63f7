import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { databaseFile } from '../../../src/main/store/folder'
import { tryLock } from '../../../src/main/store/locks'
import { connect } from '../../../src/main/store/sqlite'
import { Store } from '../../../src/main/store/store'
import { scratchFolder, testEngine } from '../../support/engine'

test('the database is in WAL mode, in a folder that only its owner can read', async () => {
  const { folder } = await testEngine({ folder: `${scratchFolder()}/new/data` })
  const connection = connect(databaseFile(folder))
  expect(connection.pragma('journal_mode', { simple: true })).toBe('wal')
  connection.close()
  if (process.platform !== 'win32') expect(statSync(folder).mode & 0o777).toBe(0o700)
})

test.each([
  [
    'from a newer release',
    (file) => connect(file).exec('CREATE TABLE later (x); PRAGMA user_version = 999').close(),
    /newer release/,
  ],
  ['that is no database', (file) => writeFileSync(file, 'notes '.repeat(200)), /not a database/],
])('a file %s is refused untouched', async (_, make, message) => {
  const folder = scratchFolder()
  make(databaseFile(folder))
  const before = readFileSync(databaseFile(folder))
  await expect(Store.open(folder)).rejects.toThrow(message)
  expect(readFileSync(databaseFile(folder))).toEqual(before)
})

test('a lock has one holder at a time', async () => {
  const { folder } = await testEngine()
  const lock = tryLock(folder, 'a')
  expect(tryLock(folder, 'a')).toBe(null)
  lock.release()
  const again = tryLock(folder, 'a')
  expect(again).not.toBe(null)
  again.release()
})

test.skipIf(process.platform === 'win32')(
  'a folder that holds other files keeps its mode, and the database is private',
  async () => {
    const folder = scratchFolder()
    writeFileSync(`${folder}/notes.txt`, '')
    chmodSync(folder, 0o755)
    await testEngine({ folder })
    const modes = [folder, databaseFile(folder), `${databaseFile(folder)}-wal`].map(
      (path) => statSync(path).mode & 0o777,
    )
    expect(modes).toEqual([0o755, 0o600, 0o600])
  },
)
