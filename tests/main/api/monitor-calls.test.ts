import { expect, test } from 'vitest'
import { monitorCalls } from '../../../src/main/api/monitor-calls'
import { Scanner } from '../../../src/main/scan/scanner'
import { removeSource, renameSource, saveDraft } from '../../../src/main/scan/sources/catalogue'
import { article, following, listing, reply, savedSource, sourceText, testEngine } from '../../support/engine'

const DAY_MS = 86_400_000

async function monitored() {
  const site = await savedSource({ '/': listing('/a', '/b'), '/a': article('A'), '/b': article('B') }, following())
  const { engine } = site
  await saveDraft(engine, { id: 'other', text: sourceText(site.origin, following()), baseRevision: null })
  const alerter = { hasNotifier: false }
  const calls = monitorCalls({ engine, scanner: new Scanner(engine), alerter, demo: null })
  return { ...site, alerter, calls, row: () => calls.getMonitor({}).sources.find(({ id }) => id === 'site') }
}

test('items are counted on the day that they arrive', async () => {
  const { engine, scan, row, calls } = await monitored()
  await scan()
  engine.clock.ms += 2 * DAY_MS
  await scan({ '/': listing('/c', '/a', '/b'), '/c': article('C') })
  expect(row().arrivals).toEqual([...Array(27).fill(0), 2, 0, 1])
  expect(calls.getMonitor({}).days.at(-1)).toBe(new Date(engine.now()).toLocaleDateString('sv'))
  engine.clock.ms += 29 * DAY_MS
  expect(row()).toMatchObject({ items: 3, arrivals: [1, ...Array(29).fill(0)] })
})

const BARE = '<h1>Welcome</h1><p>Nothing is listed on this page.</p>'

test('a repair is the remedy once there are items to learn from', async () => {
  const { scan, row } = await monitored()
  await scan()
  await scan({ '/': BARE })
  expect(row()).toMatchObject({ state: 'broken', remedy: 'repair' })
})

test.each([
  ['an outage', reply(500), 'scan'],
  ['a page that never had the links', BARE, 'edit'],
  ['a login', reply(401), 'edit'],
])('%s is dated from its first scan, and has its remedy', async (_name, page, remedy) => {
  const { engine, scan, row } = await monitored()
  await scan({ '/': page })
  engine.clock.ms += DAY_MS
  await scan()
  expect(row()).toMatchObject({ state: 'broken', since: '2026-03-15T12:00:00Z', remedy })
})

test.each([
  ['nothing', () => {}, []],
  ['a draft', ({ store }) => store.drafts.keep({ id: 'site', text: '#', baseRevision: 1 }), []],
  ['cookies', ({ store }, key) => store.sources.setCookies(key, []), []],
  ['a pause', ({ store }, key) => store.sources.setPaused(key, true), ['site']],
  ['a new due time', ({ store }, key) => store.sources.setNextScan(key, 5), ['site']],
  ['a repair', ({ store }, key) => store.repairs.keep(key, { status: 'proposed', baseRevision: 1 }), ['site']],
  ['a rename', ({ store }) => renameSource(store, 'site', 'SITE'), null],
  ['a removal', ({ store }) => removeSource(store, 'site', false), null],
  ['a purge', ({ store }) => removeSource(store, 'site', true), null],
  ['a secret', ({ store }) => store.secrets.set('site', '', 'A', 'b'), null],
])('after another process has written %s, the pulse names what to fetch again', async (_name, write, changed) => {
  const { engine, stored, calls } = await monitored()
  const since = calls.pulse({}).stamp
  write(await testEngine({ folder: engine.folder }), stored().key)
  const pulse = calls.pulse({ since })
  expect([pulse.changed, pulse.stamp === since]).toEqual([changed, changed?.length === 0])
})

test('the pulse counts failing alerts, and tells of notices that no shell will show', async () => {
  const { engine, alerter, calls } = await monitored()
  const { outbox } = engine.store
  const hook = { kind: 'webhook', url: 'https://chat.example/hook' }
  for (const channel of [hook, hook]) outbox.add(channel, 'A test', { kind: 'test' }, 0)
  expect(calls.pulse({})).toMatchObject({ failingAlerts: 0, hasNotices: false })

  outbox.add({ kind: 'desktop' }, 'A test', { kind: 'test' }, 0)
  outbox.markFailed(outbox.waitingFor(hook)[0].key, { code: 'unexpected', message: 'Down.', fix: 'Wait.' })
  expect(calls.pulse({})).toMatchObject({ failingAlerts: 1, hasNotices: true })
  alerter.hasNotifier = true
  expect(calls.pulse({}).hasNotices).toBe(false)
})

test('only the rows that changed are sent, until the day or the launch is another', async () => {
  const { engine, scan, calls } = await monitored()
  const since = calls.getMonitor({}).stamp
  await scan()
  expect(calls.getMonitor({ since })).toMatchObject({ isWhole: false, sources: [{ id: 'site', items: 2 }] })
  expect(monitorCalls({ engine, demo: null }).getMonitor({ since }).isWhole).toBe(true)
  engine.clock.ms += DAY_MS
  expect(calls.getMonitor({ since })).toMatchObject({ isWhole: true, sources: [{}, {}] })
})

test.each([
  ['pauseSources', { paused: true }],
  ['removeSources', { purge: true }],
])('%s touches no source if one is unknown', async (name, input) => {
  const { calls, row } = await monitored()
  await expect(calls[name]({ ids: ['site', 'gone'], ...input })).rejects.toThrow('There is no source “gone”.')
  expect(row().state).toBe('new')
})
