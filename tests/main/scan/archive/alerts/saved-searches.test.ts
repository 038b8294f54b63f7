import { expect, test } from 'vitest'
import { StoredFeed } from '../../../../../src/main/publish/stored-feed'
import { composeMatches, followArrivals } from '../../../../../src/main/scan/archive/alerts/follow'
import { listSavedSearches } from '../../../../../src/main/scan/archive/alerts/saved-searches'
import { catchUp } from '../../../../../src/main/scan/archive/curation/background'
import { addFilter, hideItem, removeFilter } from '../../../../../src/main/scan/archive/curation/filters'
import { judgeWaiting } from '../../../../../src/main/scan/archive/curation/judging'
import { removeRubric, saveRubric } from '../../../../../src/main/scan/archive/curation/rubrics'
import { takeIn } from '../../../../../src/main/scan/archive/intake'
import { removeSource, renameSource } from '../../../../../src/main/scan/sources/catalogue'
import { HOUR_MS, MINUTE_MS } from '../../../../../src/shared/duration'
import { startDesk } from './desk'

const WIRE = `The island crossing resumes on Monday after engineers replaced both propeller shafts in the dry dock at Kettle Point.
  The harbour board said that the work had taken eleven weeks, three more than planned, because a forging arrived with a flaw.
  Islanders have relied on a chartered launch since January, and shopkeepers say that deliveries have cost them twice as much.
  Fares will stay as they are until the autumn, when the board is to review the whole timetable with the island council.`
const listed = (desk) => listSavedSearches(desk.store, 'http://127.0.0.1')[0]

test('a new search has its matches in its feed, and alerts only for what arrives later', async () => {
  const desk = await startDesk()
  const board = await desk.board('quay', 'Ferry fares', 'Market hours')
  const search = desk.save('ferry')
  expect([desk.feed(search), await desk.alerts()]).toEqual([['Ferry fares'], []])
  await board.post('Ferries cancelled', 'Bridge vote', 'Ferry strike')
  expect(await desk.alerts()).toEqual([['Ferry strike', 'Ferries cancelled']])
  expect([desk.feed(search), await desk.alerts()]).toEqual([['Ferry strike', 'Ferries cancelled', 'Ferry fares'], []])
})

test('a changed search keeps its address, has the new matches, and loses no alert that was yet to be made', async () => {
  const desk = await startDesk()
  const board = await desk.board('quay', 'Ferry fares', 'Market hours')
  const search = desk.save('ferry')
  const { feeds } = listed(desk)
  await board.post('Market moves')
  desk.save('market', { id: search.key, name: 'Markets' })
  expect(await desk.alerts()).toEqual([['Market moves']])
  expect([desk.feed(search), listed(desk).feeds]).toEqual([['Market moves', 'Market hours'], feeds])
})

test('the feed pages by arrival, holds a whole scan, and changes its version only with its items', async () => {
  const desk = await startDesk()
  const [board, other] = [await desk.board('quay', 'Ferry first'), await desk.board('town', 'Market')]
  const search = desk.save('ferry')
  const version = () => new StoredFeed(desk.store, { search: search.key }, {}).version
  const before = version()
  await other.post('Bridge')
  await desk.deliver()
  expect(version()).toBe(before)

  await board.post(...Array.from({ length: 520 }, (_, at) => `Ferry ${at}`))
  await desk.deliver()
  expect(version()).not.toBe(before)
  const items = desk.items(search)
  expect([items.length, desk.feed(search, { after: items.at(-2).id, limit: 5 })]).toEqual([
    520,
    ['Ferry 0', 'Ferry first'],
  ])
  const [{ count, items: some, text }, ...more] = desk.hook.taken
  expect([count, some.length, more]).toEqual([520, 50, []])
  expect(text).toMatch(/And \d+ more: see the saved search “Ferries”/)
})

test.each([
  ['the original matches too', 'propeller', ['Crossing resumes']],
  ['only the copies match', 'ferry', ['Ferry is back']],
])('a text in three sources shows and alerts once where %s', async (_, text, expected) => {
  const desk = await startDesk()
  const boards = [await desk.board('a', 'One'), await desk.board('b', 'Two'), await desk.board('c', 'Three')]
  const search = desk.save(text)
  const alerts = []
  for (const [at, title] of ['Crossing resumes', 'Ferry is back', 'Ferry sails again'].entries()) {
    await boards[at].post([title, WIRE])
    alerts.push(...(await desk.alerts()))
  }
  expect([desk.feed(search), alerts]).toEqual([expected, [expected]])
})

test('the text of a hidden item neither comes back in the feed nor alerts again', async () => {
  const desk = await startDesk()
  const [one, other] = [await desk.board('a', 'One'), await desk.board('b', 'Two')]
  const search = desk.save('propeller')
  await one.post(['Crossing resumes', WIRE])
  await desk.alerts()
  hideItem(desk.engine, desk.items(search)[0].id, true)
  await other.post(['Ferry is back', WIRE])
  expect([await desk.alerts(), desk.feed(search)]).toEqual([[], []])
})

test('a copy does not enter the feed when its original is purged', async () => {
  const desk = await startDesk()
  const [one, other] = [await desk.board('a', 'One'), await desk.board('b', 'Two')]
  const search = desk.save('propeller')
  await one.post(['Crossing resumes', WIRE])
  await other.post(['Ferry is back', WIRE])
  await desk.alerts()
  const { store } = desk.engine
  const original = store.itemsOf(store.sources.byId('a').key).latest(0, 1)[0]
  expect(original.values.title).toBe('Crossing resumes')
  store.retention.purge([original.seq], desk.engine.now())
  expect(desk.feed(search)).toEqual([])
})

test('an edit alerts no one, and one that makes an old item match puts it in the feed', async () => {
  const desk = await startDesk()
  const board = await desk.board('quay', ['Timetable', 'The winter timetable starts on Monday for every boat.'])
  const search = desk.save('ferry')
  await board.post('Ferry strike')
  await desk.alerts()
  board.notices[0][1] = 'The winter timetable starts on Monday for every boat and ferry.'
  board.notices[1][1] = 'Ferry strike, it says, ends.'
  await board.scan()
  expect([await desk.alerts(), desk.feed(search)]).toEqual([[], ['Ferry strike', 'Timetable']])
})

test('an item leaves the feed, and the digest to come, when a narrowed rubric or an edit ends its match', async () => {
  const desk = await startDesk()
  const board = await desk.board('quay', [
    'Timetable',
    'The winter timetable starts on Monday for every boat and ferry.',
  ])
  saveRubric(desk.store, { name: 'Boats', query: 'ferry OR market', examples: [] })
  await catchUp(desk.engine)
  const search = desk.save('rubric:Boats', { digest: '1h' })
  await board.post('Market hours', 'Ferry strike')
  await desk.deliver()
  saveRubric(desk.store, { oldName: 'Boats', name: 'Boats', query: 'ferry', examples: [] })
  await catchUp(desk.engine)
  board.notices[0][1] = 'The winter timetable starts on Monday for every boat.'
  await board.scan()
  desk.engine.clock.ms += HOUR_MS
  expect([await desk.alerts(), desk.feed(search)]).toEqual([[['Ferry strike']], ['Ferry strike']])
})

test('a purged source takes its matches and their alerts with it', async () => {
  const desk = await startDesk()
  const boards = [await desk.board('quay', 'Market'), await desk.board('town', 'Bridge')]
  saveRubric(desk.store, { name: 'Boats', query: 'ferry', examples: [] })
  const search = desk.save('rubric:Boats')
  await boards[0].post('Ferry strike')
  await boards[1].post('Ferry fares')
  await followArrivals(desk.engine)
  removeSource(desk.store, 'quay', true)
  expect([await desk.alerts(), desk.feed(search)]).toEqual([[['Ferry fares']], ['Ferry fares']])
})

test('a reader pages on from an item that has been hidden since', async () => {
  const desk = await startDesk()
  await desk.board('quay', 'Ferry one', 'Ferry two', 'Ferry three')
  const search = desk.save('ferry')
  const { id } = desk.items(search)[1]
  hideItem(desk.engine, id, true)
  expect(desk.feed(search, { after: id })).toEqual(['Ferry one'])
})

test('a filtered item never alerts, and enters the feed quietly when its filter is removed', async () => {
  const desk = await startDesk()
  const board = await desk.board('quay', 'Market')
  const search = desk.save('ferry')
  const filter = addFilter(desk.store, { source: null, kind: 'word', value: 'sponsored' })
  await board.post('Sponsored ferry trip', 'Ferry strike')
  expect(await desk.alerts()).toEqual([['Ferry strike']])
  removeFilter(desk.store, filter)
  await judgeWaiting(desk.engine)
  await board.scan()
  expect([await desk.alerts(), desk.feed(search)]).toEqual([[], ['Ferry strike', 'Sponsored ferry trip']])
})

test('a refresh without the source’s old filter alerts only for what is new', async () => {
  const desk = await startDesk()
  const board = await desk.board('quay', 'Market')
  desk.save('ferry')
  await board.save({ filter: { exclude: ['sponsored'] } })
  await board.post('Sponsored ferry trip', 'Ferry fares')
  await desk.alerts()
  await board.save({})
  board.notices.push(['Ferry strike'])
  await board.scan({ refresh: true })
  expect(await desk.alerts()).toEqual([['Ferry strike']])
})

test('a redone analysis alerts no one, and loses no alert', async () => {
  const desk = await startDesk()
  const board = await desk.board('quay', 'Ferry fares')
  const search = desk.save('ferry')
  await board.post('Ferry strike')
  desk.store.unstudied.redoAll()
  expect(await desk.alerts()).toEqual([['Ferry strike']])
  desk.store.unstudied.redoAll()
  await takeIn(desk.engine)
  expect([await desk.alerts(), desk.feed(search)]).toEqual([[], ['Ferry strike', 'Ferry fares']])
})

test('a digest gathers a round’s matches, leaves out the hidden, and is not sent empty', async () => {
  const desk = await startDesk()
  const { clock } = desk.engine
  const board = await desk.board('quay', 'Market')
  const search = desk.save('ferry', { digest: '1h' })
  for (const title of ['Ferry one', 'Ferry two', 'Ferry spam', 'Ferry three']) {
    clock.ms += 10 * MINUTE_MS
    await board.post(title)
    expect(await desk.alerts()).toEqual([])
  }
  hideItem(desk.engine, desk.items(search)[0].id, true)
  addFilter(desk.store, { source: null, kind: 'word', value: 'spam' })
  clock.ms += 20 * MINUTE_MS
  expect(await desk.alerts()).toEqual([['Ferry two', 'Ferry one']])

  await board.post('Ferry four')
  await desk.deliver()
  hideItem(desk.engine, desk.items(search)[0].id, true)
  clock.ms += 2 * HOUR_MS
  expect(await desk.alerts()).toEqual([])
})

test('a server makes one message of the scans under way, and waits for them a minute at most', async () => {
  const desk = await startDesk()
  const boards = [await desk.board('a', 'One'), await desk.board('b', 'Two')]
  desk.save('ferry')
  const subjectsAfter = async (waitMs) => {
    desk.engine.clock.ms += waitMs
    await followArrivals(desk.engine)
    await composeMatches(desk.engine, { isScanning: () => true })
    return desk.store.outbox.latest(9).map(({ subject }) => subject)
  }
  await boards[0].post('Ferry strike')
  expect(await subjectsAfter(0)).toEqual([])
  await boards[1].post('Ferry fares')
  expect(await subjectsAfter(MINUTE_MS)).toEqual(['Ferries: 2 new items'])
})

test.each([
  [
    { text: 'ferry', sources: ['quay'], rubrics: ['Boats'] },
    { text: 'ferry', sources: ['pier'], rubrics: ['At sea'] },
  ],
  [{ text: 'source:quay rubric:"boats" -"source:quay"' }, { text: 'source:pier rubric:"At sea" -"source:quay"' }],
])('%j follows a renamed source and rubric', async (query, renamed) => {
  const desk = await startDesk()
  const board = await desk.board('quay', 'Market')
  saveRubric(desk.store, { name: 'Boats', query: 'ferry', examples: [] })
  desk.save('', { query })
  renameSource(desk.store, 'quay', 'pier')
  saveRubric(desk.store, { oldName: 'Boats', name: 'At sea', query: 'ferry', examples: [] })
  await board.post('Ferry strike')
  expect([await desk.alerts(), listed(desk).query, listed(desk).problem]).toEqual([[['Ferry strike']], renamed, null])
  removeRubric(desk.store, 'At sea')
  expect(listed(desk).problem.message).toMatch(/names the rubric “boats”/i)
})

test.each([
  ['no name', { name: ' \n' }, /has no name/],
  ['a name that is taken', { name: 'FERRIES' }, /already a saved search/],
  ['a wrong query', { query: { text: 'ferry OR' } }, /Nothing follows/],
  ['filtered items', { query: { text: '', standing: 'filtered' } }, /no feed and no alert/],
  ['a story', { query: { text: '', story: 4 } }, /story cannot be saved/],
  ['a search that is gone', { id: 99 }, /has been removed/],
  ['a digest with no unit', { digest: '15' }, /"digest: 15" has no unit/],
  ['a webhook that is a file', { channels: [{ kind: 'webhook', url: 'file:///notes' }] }, /not a web address/],
  ['two lines for a mailbox', { channels: [{ kind: 'email', to: 'a@b.test\nBcc: c@d.test' }] }, /not an e-mail/],
])('%s is refused', async (_, wrong, message) => {
  const desk = await startDesk()
  desk.save('ferry')
  expect(() => desk.save('ferry', { name: 'Other', ...wrong })).toThrow(message)
  expect(desk.store.savedSearches.all()).toHaveLength(1)
})
