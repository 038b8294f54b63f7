import { expect, test, vi } from 'vitest'
import { databaseFile } from '../../../src/main/store/folder'
import { Items } from '../../../src/main/store/items'
import { connect, Sql } from '../../../src/main/store/sqlite'
import { Trails } from '../../../src/main/store/trails'
import { testEngine } from '../../support/engine'

test.each([
  ['waiting', (sql) => new Items(sql, 1).waiting(0)],
  ['arrive', (sql) => new Items(sql, 1).arrive(0)],
  ['latestDatesMs', (sql) => new Trails(sql, 1).latestDatesMs()],
])('%s seeks the waiting items without reading the purged', async (_, ask) => {
  const connection = connect(databaseFile((await testEngine()).folder))
  const prepare = vi.spyOn(connection, 'prepare')
  ask(new Sql(connection))
  const [[query]] = prepare.mock.calls
  const plan = connection.prepare(`EXPLAIN QUERY PLAN ${query.replace(/@\w+/g, '1')}`).all()
  connection.close()
  expect(plan.map(({ detail }) => detail).join()).toContain('items_outside_feed (source=? AND hidden_reason=?)')
})
