import { pino } from 'pino'
import { expect, test } from 'vitest'
import { healthRoute } from '../../../src/main/api/health-route'
import { Scanner } from '../../../src/main/scan/scanner'
import { following, savedSource } from '../../support/engine'

const wait = ({ clock }) => {
  clock.ms += 120_000
}

test.each([
  ['all is well', () => {}, 200, { status: 'pass', database: 'pass', schedule: 'pass' }],
  ['a due source is left waiting', wait, 503, { status: 'fail', database: 'pass', schedule: 'fail' }],
  [
    'it waits because the schedule is paused',
    (engine, scanner) => [wait(engine), scanner.setPaused(true)],
    200,
    { status: 'pass', database: 'pass', schedule: 'pass' },
  ],
  [
    'the database cannot be written',
    ({ store }) => store.sql.connection.pragma('query_only = ON'),
    503,
    { status: 'fail', database: 'fail', schedule: 'pass' },
  ],
])('the health address when %s', async (_name, arrange, status, body) => {
  const { engine } = await savedSource({}, following())
  const scanner = new Scanner(engine)
  arrange(engine, scanner)
  const reply = await healthRoute(engine, scanner, pino({ enabled: false })).request('/')
  expect([reply.status, await reply.json()]).toEqual([status, body])
})
