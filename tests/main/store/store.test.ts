import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { backupFile, databaseFile } from '../../../src/main/store/folder'
import { tryLock } from '../../../src/main/store/locks'
import { formatOf, MIGRATIONS } from '../../../src/main/store/migrations'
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

function firstFormat() {
  const folder = scratchFolder()
  connect(databaseFile(folder))
    .exec(`${MIGRATIONS[0]}; PRAGMA user_version = 1;
      INSERT INTO sources (id, revision, item_count) VALUES ('gazette', 1, 1);
      INSERT INTO revisions VALUES (1, 1, 0, 'configurators: [{ path: https://gazette.example/ }]');
      INSERT INTO items (id, source, arrival, configurator, page_key, place, is_date_open, first_seen_ms, notes, title)
        VALUES ('urn:1', 1, 1, 0, 'a', 1, 0, 0, '{}', 'Tides')`)
    .close()
  return folder
}

test('an older database is backed up, then migrated with all that it holds', async () => {
  const folder = firstFormat()
  const { store } = await testEngine({ folder })
  expect([...store.feeds.items([1])]).toMatchObject([{ source: 'gazette', id: 'urn:1', title: 'Tides' }])
  const copy = connect(backupFile(folder, 1))
  expect([formatOf(copy), copy.prepare('SELECT title FROM items').pluck().get()]).toEqual([1, 'Tides'])
  copy.close()
})

test('a database that cannot be backed up is not migrated', async () => {
  const folder = firstFormat()
  writeFileSync(`${folder}/backups`, '')
  const before = readFileSync(databaseFile(folder))
  await expect(Store.open(folder)).rejects.toThrow('could not be written')
  expect(readFileSync(databaseFile(folder))).toEqual(before)
})
