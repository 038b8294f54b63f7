import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { accessOf } from '../../../../src/main/scan/access'
import { readQueueAddress } from '../../../../src/main/scan/queue/address'
import { BorrowedPacer } from '../../../../src/main/scan/queue/borrowed-pacer'
import { Coordinator } from '../../../../src/main/scan/queue/coordinator'
import { Link } from '../../../../src/main/scan/queue/link'
import { Lost } from '../../../../src/main/scan/queue/peer'
import { cardOf, MOST_LOSSES } from '../../../../src/main/scan/queue/protocol'
import { Ticket } from '../../../../src/main/scan/queue/ticket'
import { serveSite, testEngine } from '../../../support/engine'
import { testRedis } from '../../../support/redis'
import { eventually } from './fleet'

test.each([
  ['redis://127.0.0.1', {}, { host: '127.0.0.1', port: 6379, db: 0, isLoopback: true, password: undefined }],
  [' REDIS://LocalHost:6380/2\n', {}, { host: 'localhost', port: 6380, db: 2, shown: 'redis://localhost:6380/2' }],
  ['redis://[::1]/', {}, { host: '::1', isLoopback: true }],
  [
    'rediss://ann:p%40ss@queue.example',
    {},
    { username: 'ann', password: 'p@ss', shown: 'rediss://queue.example:6379' },
  ],
  ['redis://queue.example', { FEEDWRIGHT_QUEUE_PASSWORD: 'a/b%' }, { password: 'a/b%', isLoopback: false }],
])('the address %j is read', (text, env, expected) => {
  expect(readQueueAddress(text, env)).toMatchObject(expected)
})

test.each([
  ['', 'queue-address'],
  ['queue.example:6379', 'queue-address'],
  ['http://:hunter2@queue.example', 'queue-address'],
  ['redis://:hunter2/x@queue.example', 'queue-address'],
  ['redis://:hunter2%@queue.example', 'queue-address'],
  ['redis://127.0.0.1/?password=hunter2', 'queue-address'],
  ['redis://queue.example', 'queue-password'],
  ['redis://ann@192.0.2.1', 'queue-password'],
  ['redis://127.0.0.1.queue.example', 'queue-password'],
])('the address %j is refused as %s', (text, code) => {
  const problem = { code, message: expect.not.stringContaining('hunter2'), fix: expect.any(String) }
  expect(() => readQueueAddress(text, {})).toThrow(expect.objectContaining({ kind: 'wrong-input', problem }))
})

test('any password can be written in the address, and is never shown', () => {
  const check = fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (password) => {
    const address = readQueueAddress(`redis://:${encodeURIComponent(password)}@queue.example`, {})
    expect(address).toMatchObject({ password, shown: 'redis://queue.example:6379' })
  })
  fc.assert(check, { seed: 8 })
})

test('a Redis beyond loopback must ask for its password', async () => {
  const [open, closed, engine] = await Promise.all([testRedis(), testRedis({ password: 'sesame' }), testEngine()])
  const start = ({ url }) =>
    Coordinator.start(engine, { ...readQueueAddress(url), password: 'sesame', isLoopback: false }, () => {})
  await expect(start(open)).rejects.toThrow('lets anyone in without a password')
  const coordinator = await start(closed)
  expect(coordinator.status().obstacle.code).toBe('no-worker')
  await coordinator.close()
})

test('a source on the coordinator’s own loopback is not handed to another machine', async () => {
  const [redis, engine, site] = await Promise.all([testRedis(), testEngine(), serveSite({ '/': 'Here' })])
  const address = readQueueAddress(redis.url)
  const asked = []
  const coordinator = await Coordinator.start(engine, address, () => {})
  const worker = new Link(
    address,
    { ...cardOf('worker'), machine: 'another' },
    { fetch: async ({ url }) => ({ outcome: 'not-modified', cookies: [asked.push(url)] }) },
  )
  onTestFinished(() => Promise.all([coordinator.close(), worker.close()]))
  await eventually(() => worker.members).toHaveLength(1)
  async function fetched(number, url, more = {}) {
    const source = { configurators: [{ path: [url] }] }
    const access = { ...accessOf(source, { [new URL(site.origin).host]: 'private' }, {}), ...more }
    const reply = coordinator.fetch({ url, access, cookies: [], purpose: 'page' })
    await worker.lineTo(worker.members[0].id).ask('take', number)
    return (await reply).outcome
  }
  expect(await fetched(1, site.origin)).toBe('downloaded')
  await fetched(2, 'http://proxied.example/', { proxy: '${PROXY}', secrets: { PROXY: site.origin } })
  await fetched(3, 'http://proxied.example/', { defaultProxy: site.origin })
  await fetched(4, 'http://public.example/')
  expect(asked).toEqual(['http://public.example/'])
})

test('a password is typed once, though the worker that typed it is lost', async () => {
  const [redis, engine] = await Promise.all([testRedis(), testEngine()])
  const address = readQueueAddress(redis.url)
  const coordinator = await Coordinator.start(engine, address, () => {})
  const logIn = (_, { callBack, peer }) => callBack().then(() => peer.end())
  const worker = new Link(address, cardOf('worker', true), { logIn })
  onTestFinished(() => Promise.all([coordinator.close(), worker.close()]))
  await eventually(() => worker.members).toHaveLength(1)
  const take = () => worker.lineTo(worker.members[0].id).ask('take', 1)
  const access = accessOf({ configurators: [{ path: ['http://club.example/'] }] }, {}, {})
  let typedCount = 0
  const outcome = coordinator.logIn({ request: { access } }, () => typedCount++)
  await expect(take()).rejects.toThrow(Lost)
  await take()
  expect([await outcome, typedCount]).toMatchObject([{ problem: { code: 'worker-lost' } }, 1])
})

test('a large message leaves Redis when it is read, and its cancellation does not overtake it', async () => {
  const redis = await testRedis()
  const address = readQueueAddress(redis.url)
  const calls = []
  const robots = ({ origin }, { signal }) => new Promise(() => calls.push({ length: origin.length, signal }))
  const links = [new Link(address, cardOf('coordinator'), { robots }), new Link(address, cardOf('worker'), {})]
  onTestFinished(() => Promise.all(links.map((link) => link.close())))
  await eventually(() => links.map(({ members }) => members.length)).toEqual([1, 1])
  const stop = new AbortController()
  const asking = links[1].lineTo(links[0].id).ask('robots', { origin: 'swordfish'.repeat(5_000_000) }, stop.signal)
  stop.abort()
  await expect(asking).rejects.toThrow()
  await eventually(() => calls.map(({ length, signal }) => [length, signal.aborted])).toEqual([[45_000_000, true]])
  expect(await redis.contents()).not.toContain('swordfish')
})

test('two workers ask for six of a site’s static files at once between them, and for none after its pause', async () => {
  const [redis, engine] = await Promise.all([testRedis(), testEngine()])
  const address = readQueueAddress(redis.url)
  const coordinator = await Coordinator.start(engine, address, () => {})
  const links = [1, 2].map(() => new Link(address, cardOf('worker'), {}))
  onTestFinished(() => Promise.all([coordinator, ...links].map((each) => each.close())))
  await eventually(() => [links.flatMap(({ members }) => members), coordinator.status().workers].flat()).toHaveLength(4)
  const pacers = links.map((link) => new BorrowedPacer(link.lineTo(link.members[0].id)))
  const turn = { site: 'files.example', purpose: 'code', gapMs: 0, crawlDelayMs: 0, continuesVisit: true }
  const run = (pacer, work) => pacer.run(turn, new AbortController().signal, work)
  let [count, mostCount] = [0, 0]
  async function download() {
    mostCount = Math.max(mostCount, ++count)
    await sleep(10)
    count--
  }
  await Promise.all(Array.from({ length: 80 }, (_, at) => run(pacers[at % 2], download)))
  expect(mostCount).toBeGreaterThan(0)
  expect(mostCount).toBeLessThanOrEqual(6)
  await run(pacers[0], () => pacers[0].hold(turn.site, 60_000))
  await expect(run(pacers[0], download)).rejects.toThrow('has asked for a pause')
})

test('a page with which worker after worker is lost is put off', async () => {
  const ticket = new Ticket(1, 'plain', false)
  const [places, failures] = [[], []]
  ticket.add({
    runAt: async (place) => places.push(place) && Promise.reject(new Lost()),
    fail: (error) => failures.push(error),
  })
  for (let take = 0; take <= MOST_LOSSES; take++) await ticket.serve(take, new AbortController().signal)
  expect(places).toHaveLength(MOST_LOSSES)
  expect(failures).toMatchObject([{ problem: { code: 'worker-lost' } }])
})
