import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { accessOf } from '../../../../src/main/scan/access'
import { readQueueAddress } from '../../../../src/main/scan/queue/address'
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
  await eventually(() => worker.peers).toHaveLength(1)
  async function fetched(number, url, more = {}) {
    const source = { configurators: [{ path: [url] }] }
    const access = { ...accessOf(source, { [new URL(site.origin).host]: 'private' }, {}), ...more }
    const reply = coordinator.fetch({ url, access, cookies: [], purpose: 'page' })
    await worker.peers[0].ask('take', number)
    return (await reply).outcome
  }
  expect(await fetched(1, site.origin)).toBe('downloaded')
  await fetched(2, 'http://proxied.example/', { proxy: '${PROXY}', secrets: { PROXY: site.origin } })
  await fetched(3, 'http://proxied.example/', { defaultProxy: site.origin })
  await fetched(4, 'http://public.example/')
  expect(asked).toEqual(['http://public.example/'])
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
