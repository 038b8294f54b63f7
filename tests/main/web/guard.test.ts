import { describe, expect, test, vi } from 'vitest'
import { Guard, kindOfAddress } from '../../../src/main/web/guard'
import { serve } from '../../support/serve'
import { codeOf, html, redirect, resolveLocally, testWeb } from './support'

// These judge text: a Guard alone has no means to connect.
describe('addresses', () => {
  test.each([
    ...['1.2.3.4', '2a00::1', '::ffff:1.2.3.4', '64:ff9b::102:304'].map((address) => [address, 'public']),
    ...[
      ...['127.0.0.2', '10.0.0.1', '172.16.0.1', '192.168.1.1', '100.64.0.1', '0.0.0.0', '224.0.0.1', '::', '::1'],
      ...['fd12::1', '::ffff:10.0.0.1', '::a00:1', '64:ff9b::7f00:1', '64:ff9b:1::102:304', '2002:a00:1::'],
    ].map((address) => [address, 'private']),
    ...['169.254.1.1', 'fe80::1%eth0', '::ffff:169.254.1.1', '64:ff9b::a9fe:101', 'fd00:ec2:0::254'].map((address) => [
      address,
      'forbidden',
    ]),
  ])('%s is %s', (address, kind) => expect(kindOfAddress(address)).toBe(kind))

  test.each(['2130706433', '0x7f.1', '127.1', '[::ffff:127.0.0.1]'])('%s is a private literal', (host) => {
    expect(() => new Guard(resolveLocally, false).checkWritten(new URL(`http://${host}/`), false)).toThrow(/private/)
  })

  test.each([
    ['public answers', ['1.2.3.4', '2a00::1'], false, null],
    ['one private answer among them', ['1.2.3.4', '10.0.0.1'], false, /private/],
    ['a private answer for a start host', ['10.0.0.1'], true, null],
    ['a link-local answer, even for a start host', ['169.254.1.1'], true, /link-local/],
  ])('a lookup with %s', async (_name, addresses, allowsPrivate, refusal) => {
    const lookup = new Guard(async () => addresses, false).lookup(allowsPrivate)
    const [error, answers] = await new Promise((done) =>
      lookup('news.test', { all: true }, (...result) => done(result)),
    )
    expect(error?.message ?? null).toEqual(refusal && expect.stringMatching(refusal))
    expect(answers.map(({ address }) => address)).toEqual(refusal ? [] : addresses)
  })

  test.each([
    [['1.2.3.4'], 'public'],
    [['1.2.3.4', '10.0.0.1'], 'private'],
    [[], 'unknown'],
  ])('a host at %j is %s', async (addresses, kind) => {
    expect(await new Guard(async () => addresses, false).kindOfHost(new URL('http://news.test/'))).toBe(kind)
  })
})

const named = (origin) => origin.replace('127.0.0.1', 'wiki.test')

test.each([
  ['a literal', (origin) => origin, 'page'],
  ['a name', named, 'page'],
  ['an asset', named, 'asset'],
])('a redirect to %s on another private host is refused', async (_name, spell, purpose) => {
  const inner = await serve(html('inner'))
  const { origin } = await serve(redirect(spell(inner.origin)))
  expect(codeOf(await testWeb().get(origin, { purpose }))).toBe('private-address')
  expect(inner.requests).toEqual([])
})

test("one source's socket does not serve another", async () => {
  const { origin, requests } = await serve(html('inner'))
  const { get } = testWeb()
  expect(codeOf(await get(named(origin)))).toBe('downloaded')
  expect(codeOf(await get(named(origin), { privateHosts: [], delayMs: 50 }))).toBe('private-address')
  expect(requests).toHaveLength(1)
})

test('a name is looked up once, for the check and the connection both', async () => {
  const { origin } = await serve(html(''))
  const resolve = vi.fn(resolveLocally)
  await testWeb({ resolve }).get(named(origin))
  expect(resolve.mock.calls).toEqual([['wiki.test']])
})

test('FEEDWRIGHT_LOOPBACK_ONLY refuses a name before any lookup', async () => {
  const server = await serve(html(''))
  const resolve = vi.fn(resolveLocally)
  const { web, get } = testWeb({ resolve, env: { FEEDWRIGHT_LOOPBACK_ONLY: '1' } })
  expect(codeOf(await get(named(server.origin), { obeysRobots: true }))).toBe('private-address')
  expect(codeOf(await get(server.origin, { proxy: named(server.origin) }))).toBe('private-address')
  expect(await web.kindOfHost(named(server.origin))).toBe('unknown')
  expect([resolve.mock.calls, server.requests]).toEqual([[], []])

  expect(await web.kindOfHost(server.origin)).toBe('private')
  expect(codeOf(await get(server.origin))).toBe('downloaded')
  expect(codeOf(await get(server.origin.replace('127.0.0.1', 'localhost')))).toBe('downloaded')
})
