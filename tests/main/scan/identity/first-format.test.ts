import { expect, test } from 'vitest'
import { StoredFeed } from '../../../../src/main/publish/stored-feed'
import { scanSource } from '../../../../src/main/scan/scan-source'
import { databaseFile } from '../../../../src/main/store/folder'
import { MIGRATIONS } from '../../../../src/main/store/migrations'
import { connect } from '../../../../src/main/store/sqlite'
import { reply, scratchFolder, testEngine } from '../../../support/engine'
import { essentials, expected, NEW, OLD, PAGED_RULES, pagedSite, running, stories, story } from '../repair/gazette'

/** A folder with what the first format would hold of a database. */
function asFirstFormat(from) {
  const folder = scratchFolder()
  const connection = connect(databaseFile(folder)).exec(`${MIGRATIONS[0]}; PRAGMA user_version = 1`)
  const tables = connection
    .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite*'")
    .pluck()
    .all()
  connection.prepare('ATTACH ? AS later').run(databaseFile(from))
  for (const table of tables) {
    const columns = connection.pragma(`main.table_info(${table})`).map(({ name }) => name)
    connection.exec(`INSERT INTO main.${table} SELECT ${columns} FROM later.${table}`)
  }
  connection.exec("DELETE FROM main.item_keys WHERE key GLOB 'named:*' OR key GLOB 'says:*'")
  const counts = ['pending_pages', 'listings'].map((table) =>
    connection.prepare(`SELECT count(*) FROM main.${table}`).pluck().get(),
  )
  connection.close()
  return { folder, counts }
}

const moved = ({ n }) => `/read/${4000 + n}`

test.each([
  ['its articles have moved', { ...OLD, path: moved }, 10],
  ['it has a gap', OLD, 28],
  ['its rules are broken already', NEW, 10],
])('the first scan of a first-format database gives each story once when %s', async (_, design, newest) => {
  const pendingPath = OLD.path(story(1))
  const site = await running({ ...pagedSite(OLD, stories(1, 8)), [pendingPath]: reply(500) }, PAGED_RULES)
  const { folder, counts } = asFirstFormat(site.engine.folder)
  expect(counts).toEqual([1, 1])
  const engine = await testEngine({ folder })
  engine.clock.ms += 3_600_000
  Object.assign(site.pages, pagedSite(OLD, stories(1, 8)), pagedSite(design, stories(1, newest)))

  expect(await scanSource(engine, site.stored().key)).toMatchObject({ state: 'ok' })
  const items = new StoredFeed(engine.store, { source: site.stored().key }, { limit: 100 }).items()
  expect(essentials(items)).toEqual(expected(stories(1, newest)))
  expect(items.map(({ id }) => id)).toEqual(expect.arrayContaining(site.ids()))
})
