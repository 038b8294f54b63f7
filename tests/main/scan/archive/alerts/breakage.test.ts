import { expect, test } from 'vitest'
import { composeBreakage, noteHealth } from '../../../../../src/main/scan/archive/alerts/breakage'
import { waitingNotices } from '../../../../../src/main/scan/archive/alerts/notices'
import { setBreakageAlerts } from '../../../../../src/main/scan/archive/alerts/settings'
import { HOUR_MS, MINUTE_MS } from '../../../../../src/shared/duration'
import { reply } from '../../../../support/engine'
import { startDesk } from './desk'

async function watchedBoard(digest = null) {
  const desk = await startDesk()
  setBreakageAlerts(desk.engine, { channels: [desk.webhook], digest })
  const board = await desk.board('quay', 'Ferry fares')
  const sound = desk.pages[board.path]
  async function scanAs(state, afterMs = MINUTE_MS) {
    desk.engine.clock.ms += afterMs
    desk.pages[board.path] = state === 'ok' ? sound : reply(state === 'gone' ? 404 : 500)
    await board.scan()
    return desk.alerts()
  }
  return { ...desk, scanAs }
}

test('a break and its mending are each told once, and enter no feed', async () => {
  const { scanAs, save, feed } = await watchedBoard()
  const search = save('')
  const told = []
  for (const state of ['gone', 'gone', 'ok', 'ok']) told.push(await scanAs(state))
  expect([told, feed(search)]).toEqual([[['quay is broken'], [], ['quay works again'], []], ['Ferry fares']])
})

test('a source whose filter has let nothing through yet is told of too, by cause and fix alone', async () => {
  const desk = await startDesk()
  setBreakageAlerts(desk.engine, { channels: [desk.webhook], digest: null })
  const board = await desk.board('quay')
  await board.save({ filter: { include: ['strike'] } })
  await board.post('Ferry fares')
  desk.pages[board.path] = reply(404)
  await board.scan()
  await desk.deliver()
  const told = desk.hook.taken.map(({ subject, sources }) => [subject, Object.keys(sources[0].problem)])
  expect(told).toEqual([['quay is broken', ['code', 'message', 'fix']]])
})

test('a source that flaps is told of again only when a state lasts', async () => {
  const { scanAs } = await watchedBoard()
  const told = []
  for (let round = 0; round < 6; round++)
    told.push(...(await scanAs('gone', HOUR_MS)), ...(await scanAs('ok', HOUR_MS)))
  expect(told).toEqual(['quay is broken', 'quay works again'])
  expect([await scanAs('gone'), await scanAs('gone'), await scanAs('gone', HOUR_MS)]).toEqual([
    [],
    [],
    ['quay is broken'],
  ])
})

test('an outage that passes is not told', async () => {
  const { scanAs } = await watchedBoard()
  expect([await scanAs('down'), await scanAs('ok')]).toEqual([[], []])
})

test('a digest tells only of what has stayed changed', async () => {
  const { scanAs } = await watchedBoard('1h')
  expect([await scanAs('gone'), await scanAs('ok', HOUR_MS)]).toEqual([[], []])
  expect([await scanAs('gone'), await scanAs('gone', HOUR_MS)]).toEqual([[], ['quay is broken']])
})

test('the desktop is told by default, but not of a source that has never worked', async () => {
  const desk = await startDesk()
  const board = await desk.board('quay', 'Ferry fares')
  await (await desk.source('draft', { path: ['/nowhere'] }))()
  desk.pages[board.path] = reply(404)
  await board.scan()
  await desk.deliver()
  expect(waitingNotices(desk.store)).toMatchObject([
    { title: 'quay is broken', body: expect.stringContaining('404'), opens: { source: 'quay' } },
  ])
})

test('300 sources that lose the network, each at its own scan, make one message, and one more when it is back', async () => {
  const { engine, store, webhook } = await startDesk()
  setBreakageAlerts(engine, { channels: [webhook], digest: null })
  const keys = Array.from({ length: 300 }, (_, at) => store.sources.create(`site-${at}`))
  const problems = [{ code: 'unreachable', message: 'The network is down.', fix: '' }]
  function scanAll(health) {
    for (const key of keys) {
      engine.clock.ms += 10_000
      store.sources.countScan(key, engine.now())
      noteHealth(engine, key, health, true)
      composeBreakage(engine, { isScanning: () => false })
    }
    return store.outbox.latest(9).map(({ subject }) => subject)
  }
  expect(scanAll({ state: 'ok', problems, isWaitingOut: true })).toEqual([])
  expect(scanAll({ state: 'broken', problems })).toEqual(['300 sources are broken'])
  expect(scanAll({ state: 'ok', problems: [] })).toEqual(['300 sources work again', '300 sources are broken'])
})
