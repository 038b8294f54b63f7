import fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { Jar, mergeCookies } from '../../../src/main/web/cookies'
import { serve } from '../../support/serve'
import { echoHeaders, redirect, sentHeaders, testWeb } from './support'

const HOME = new URL('https://www.news.example/')

afterEach(() => vi.useRealTimers())

/** The cookies kept after one reply, by way of JSON as in the database. */
function after(kept, headers, url = HOME) {
  const jar = new Jar(kept)
  jar.receive(url, headers)
  return JSON.parse(JSON.stringify(mergeCookies(kept, jar.changes)))
}

test.each([
  ['a session cookie is kept', [], 'a=1; b=2'],
  ['a new value replaces the old', ['a=3'], 'a=3; b=2'],
  ['Max-Age=0 deletes', ['a=; Max-Age=0'], 'b=2'],
  ['a past date deletes', ['a=; Expires=Thu, 01 Jan 1970 00:00:00 GMT'], 'b=2'],
  ['an absurd Max-Age is capped', [`c=3; Max-Age=${'9'.repeat(30)}`], 'a=1; b=2; c=3'],
  ["another site's cookie is ignored", ['c=3; Domain=other.example'], 'a=1; b=2'],
  ['nonsense is ignored', ['', ';;', `c=${'x'.repeat(5000)}`], 'a=1; b=2'],
])('%s', (_name, headers, expected) => {
  const header = new Jar(after(after([], ['a=1', 'b=2']), headers)).headerFor(HOME)
  expect(header.split('; ').sort().join('; ')).toBe(expected)
})

test.each(['http://localhost:81/', 'http://wiki/', 'http://127.0.0.1:81/', 'http://[::1]/', 'http://wiki.local/'])(
  'an intranet host such as %s keeps its cookies to itself',
  (address) => {
    const jar = new Jar(after([], ['a=1'], new URL(address)))
    expect([jar.headerFor(new URL(address)), jar.headerFor(HOME)]).toEqual(['a=1', ''])
  },
)

test('Max-Age runs from when the cookie was set', () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const kept = after([], ['a=1; Max-Age=60'])
  vi.advanceTimersByTime(59_000)
  expect(mergeCookies(kept, [])).toHaveLength(1)
  vi.advanceTimersByTime(2000)
  expect(mergeCookies(kept, [])).toEqual([])
})

test('past the limit the oldest go', () => {
  const headers = Array.from({ length: 400 }, (_, n) => `c${n}=1`)
  expect(after([], headers).map(({ key }) => `${key}=1`)).toEqual(headers.slice(100))
})

test('each name ends with the last value that it was given', () => {
  const setting = fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.nat(9))
  fc.assert(
    fc.property(fc.array(setting), (settings) => {
      const kept = settings.reduce((cookies, pair) => after(cookies, [pair.join('=')]), [])
      expect(kept.map(({ key, value }) => [key, Number(value)]).sort()).toEqual([...new Map(settings)].sort())
    }),
    { seed: 1 },
  )
})

test("a self-redirect's cookies are sent, returned, and merged under the source's own", async () => {
  const gate = redirect('/', { 'set-cookie': ['ok=1', 'session=anonymous'] })
  const { origin } = await serve((request, response) =>
    (request.headers.cookie?.includes('ok=1') ? echoHeaders : gate)(request, response),
  )
  const { get } = testWeb()
  const first = await get(origin, { headers: { Cookie: 'session=mine' } })
  expect(sentHeaders(first).cookie).toBe('session=mine; ok=1')
  const second = await get(origin, { cookies: mergeCookies([], first.cookies) })
  expect([sentHeaders(second).cookie, second.cookies]).toEqual(['ok=1; session=anonymous', []])
})
