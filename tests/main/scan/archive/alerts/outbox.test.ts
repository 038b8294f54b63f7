import { expect, onTestFinished, test } from 'vitest'
import { Alerter, deliverNow } from '../../../../../src/main/scan/archive/alerts/alerter'
import { digestDueMs } from '../../../../../src/main/scan/archive/alerts/digest'
import { markShown, waitingNotices } from '../../../../../src/main/scan/archive/alerts/notices'
import { enqueue, listDeliveries, receiversDue } from '../../../../../src/main/scan/archive/alerts/outbox'
import { alertSettings, sendTestAlert, setMailServer } from '../../../../../src/main/scan/archive/alerts/settings'
import { hideItem } from '../../../../../src/main/scan/archive/curation/filters'
import { databaseFile } from '../../../../../src/main/store/folder'
import { connect } from '../../../../../src/main/store/sqlite'
import { testEngine } from '../../../../support/engine'
import { startMailServer, startWebhook } from '../../../../support/receivers'
import { startDesk } from './desk'

const patiently = (read) => expect.poll(read, { timeout: 20_000 })
const DESKTOP = { kind: 'desktop' }

async function following(more = () => ({})) {
  const desk = await startDesk()
  const board = await desk.board('quay', 'Market')
  const search = desk.save('ferry', more(desk))
  async function post(...titles) {
    for (const title of titles) {
      await board.post(title)
      await desk.deliver()
    }
  }
  return { ...desk, board, search, post }
}

function startAlerter(engine, notify?) {
  const alerter = new Alerter(engine, { notify, isScanning: () => false, onFailure() {} })
  onTestFinished(() => alerter.close())
  alerter.start()
}

test('alerts outlast a receiver’s outage, and arrive in order under the keys of their first tries', async () => {
  const { hook, post, alerts, store } = await following()
  hook.answer = 503
  await post('Ferry one', 'Ferry two', 'Ferry three')
  const waiting = listDeliveries(store).reverse()
  expect(waiting[0]).toMatchObject({ state: 'waiting', tries: 3, problem: { status: 503 } })
  hook.answer = 200
  expect(await alerts()).toEqual([['Ferry one'], ['Ferry two'], ['Ferry three']])
  const keys = hook.tries.map(({ headers }) => headers['idempotency-key'])
  expect([new Set(keys).size, keys.slice(-3)]).toEqual([3, waiting.map(({ key }) => key)])
  expect(listDeliveries(store).map(({ state, problem }) => [state, problem])).toEqual(Array(3).fill(['sent', null]))
})

test('the wait between tries doubles, up to half an hour', async () => {
  const { hook, post, deliver, engine } = await following()
  hook.answer = 'drop'
  await post('Ferry one')
  for (const waitS of [5, 10, 20, 40, 80, 160, 320, 640, 1280, 1800, 1800]) {
    engine.clock.ms += waitS * 1000 - 1
    expect(receiversDue(engine)).toEqual([])
    engine.clock.ms += 1
    expect(receiversDue(engine)).toHaveLength(1)
    await deliver()
  }
})

test('messages that are always refused hold up no other', async () => {
  const { hook, post } = await following()
  hook.answer = ({ subject }) => (subject.includes('odd') ? 500 : 200)
  await post('Ferry odd one', 'Ferry odd two', 'Ferry odd three', 'Ferry fine')
  expect(hook.taken.map(({ subject }) => subject)).toEqual(['Ferries: Ferry fine'])
})

test('a receiver that hangs holds up no other', async () => {
  const silent = await startWebhook()
  silent.answer = 'hang'
  const { hook, board, engine } = await following(({ webhook }) => ({
    channels: [{ ...webhook, url: silent.url }, webhook],
  }))
  startAlerter(engine)
  for (const count of [1, 2]) {
    await board.post(`Ferry ${count}`)
    await patiently(() => hook.taken.length).toBe(count)
  }
})

test('a second process sends nothing that the first has in hand', async () => {
  const { hook, board, deliver, engine } = await following()
  const other = await testEngine({ folder: engine.folder })
  let answerCount = 0
  hook.answer = async () => {
    if (answerCount++ === 0) await deliverNow(other, () => {})
    return 200
  }
  await board.post('Ferry one')
  await deliver()
  await deliverNow(other, () => {})
  expect(hook.tries).toHaveLength(1)
})

test('nothing is sent, again and again, while the database could not note it', async () => {
  const { hook, post, deliver, alerts, engine } = await following()
  hook.answer = 503
  await post('Ferry one')
  hook.answer = 200
  const database = connect(databaseFile(engine.folder))
  onTestFinished(() => void database.close())
  database.exec("CREATE TRIGGER full BEFORE UPDATE OF tries ON deliveries BEGIN SELECT raise(ABORT, 'full'); END")
  await deliver()
  await deliver()
  database.exec('DROP TRIGGER full')
  expect(await alerts()).toEqual([['Ferry one']])
})

test('an item that is hidden while its receiver is down is not sent', async () => {
  const { hook, post, alerts, engine, items, search } = await following()
  hook.answer = 503
  await post('Ferry one', 'Ferry two')
  hideItem(engine, items(search)[0].id, true)
  hook.answer = 200
  expect([await alerts(), listDeliveries(engine.store).length]).toEqual([[['Ferry one']], 1])
})

test('what waits goes to a corrected address, and ends with its channel', async () => {
  const wrong = await startWebhook()
  wrong.answer = 404
  const { post, save, search, alerts, hook, store } = await following(() => ({
    channels: [{ kind: 'webhook', url: wrong.url }],
  }))
  await post('Ferry one')
  save('ferry', { id: search.key })
  expect(await alerts()).toEqual([['Ferry one']])
  hook.answer = 503
  await post('Ferry two')
  save('ferry', { id: search.key, channels: [] })
  expect(listDeliveries(store).map(({ state }) => state)).toEqual(['sent'])
})

test('only the latest 200 that were sent are kept', async () => {
  const engine = await testEngine()
  const { store } = engine
  for (let count = 0; count < 210; count++) enqueue(store, [DESKTOP], { kind: 'test' }, engine.now())
  markShown(engine, [waitingNotices(store)[0].key])
  expect(store.outbox.latest(1000).map(({ sentMs }) => sentMs)).toEqual(Array(200).fill(engine.now()))
})

test('notices wait until they are shown, and a pile of them is one', async () => {
  const { post, board, deliver, store, engine, items, search } = await following(() => ({ channels: [DESKTOP] }))
  await post('Ferry one')
  await board.post('Ferry two', 'Ferry three')
  await deliver()
  expect(waitingNotices(store)).toMatchObject([
    { title: 'Ferries: Ferry one', opens: { item: items(search)[2].id } },
    { title: 'Ferries: 2 new items', body: 'Ferry three\nFerry two', opens: { search: search.key } },
  ])
  await post('Ferry four', 'Ferry five')
  const [pile, ...others] = waitingNotices(store)
  expect([pile.title, others]).toEqual(['4 alerts from Feedwright', []])
  await post('Ferry six')
  markShown(engine, [pile.key])

  const shown = []
  startAlerter(engine, ({ title }) => shown.push(title))
  await patiently(() => shown).toEqual(['Ferries: Ferry six'])
  expect(waitingNotices(store)).toEqual([])
})

test('an e-mail waits for a mail server, and its Message-ID is its key', async () => {
  const [{ post, deliver, store }, smtp] = await Promise.all([
    following(() => ({ channels: [{ kind: 'email', to: 'ann@gazette.test' }] })),
    startMailServer(),
  ])
  await post('Ferry one')
  const [{ key, problem }] = listDeliveries(store)
  expect(problem.message).toBe('No mail server is set.')
  setMailServer(store, smtp.server)
  await deliver()
  expect(smtp.mails).toMatchObject([{ subject: 'Ferries: Ferry one', messageId: `<${key}@feedwright.invalid>` }])
})

test.each([
  ['the sender', { from: 'other@gazette.test' }, true],
  ['the host', { host: 'localhost' }, false],
  ['the user', { user: 'other' }, false],
  ['the security', { security: 'starttls' }, false],
])('the password after a change of %s', async (_, change, hasPassword) => {
  const [engine, smtp] = await Promise.all([testEngine(), startMailServer()])
  const server = { ...smtp.server, user: 'desk' }
  setMailServer(engine.store, server, 'pa55-word')
  setMailServer(engine.store, { ...server, ...change })
  expect(alertSettings(engine.store).mail).toEqual({ ...server, ...change, hasPassword })
  const sent = sendTestAlert(engine, { kind: 'email', to: 'ann@gazette.test' }, new AbortController().signal)
  await (hasPassword ? sent : expect(sent).rejects.toThrow('There is no password'))
  expect(smtp.logins).toHaveLength(Number(hasPassword))
})

test('another port of the same host does not get the password', async () => {
  const [{ store }, smtp, other] = await Promise.all([testEngine(), startMailServer(), startMailServer()])
  setMailServer(store, { ...smtp.server, user: 'desk' }, 'pa55-word')
  setMailServer(store, { ...other.server, user: 'desk' })
  expect(alertSettings(store).mail.hasPassword).toBe(false)
})

test.each([
  [{ host: 'smtp://mail.test' }, /not the name/],
  [{ host: 'mail.test:25' }, /not the name/],
  [{ host: '' }, /not the name/],
  [{ port: 0 }, /not a port/],
  [{ security: 'none' }, /in the clear/],
  [{ from: 'Desk <desk@mail.test>' }, /not an e-mail address/],
])('a mail server with %j is refused', async (wrong, message) => {
  const { store } = await testEngine()
  const server = { host: 'mail.test', port: 587, security: 'starttls', user: 'desk', from: 'desk@mail.test' }
  expect(() => setMailServer(store, { ...server, ...wrong }, 'secret')).toThrow(message)
})

test.each([
  ['4h', [15, 7, 30], [15, 10, 0]],
  ['4h', [16, 2, 0], [16, 6, 0]],
  ['0 8 * * *', [15, 7, 30], [15, 8, 0]],
  ['0 8 * * *', [15, 8, 0], [16, 8, 0]],
])('the digest “%s” that was set at 6:00 on the 15th, with a match at %j, is due at %j', (digest, matched, due) => {
  const timeMs = (parts) => new Date(2026, 0, ...parts).getTime()
  expect(digestDueMs(digest, timeMs([15, 6, 0]), timeMs(matched))).toBe(timeMs(due))
})
