import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseRobots } from '../../../src/main/web/robots'
import { serve } from '../../support/serve'
import { codeOf, failureOf, hostsOf, html, redirect, reply, servePages, testWeb } from './support'

const OBEY = { obeysRobots: true }
const RULES = 'User-agent: *\nDisallow: /private'
const DAY_MS = 86_400_000
const allows = (text, path) => parseRobots('https://news.test', text).allows(new URL(`https://news.test${path}`))

test.each([
  ['the longest rule wins', 'Disallow: /a\nAllow: /a/b', '/a/b/c', true],
  ['wildcards', 'Disallow: /*.pdf$', '/x/y.pdf', false],
  ['a query', 'Disallow: /*?print', '/a?print=1', false],
  ['our own group wins', 'Disallow: /\n\nUser-agent: feedwright\nDisallow:', '/a', true],
  ['a rule in another script', 'Disallow: /новости', '/%d0%bd%d0%be%d0%b2%d0%be%d1%81%d1%82%d0%b8/1', false],
  ['an encoded rule', 'Disallow: /%7Eann', '/~ann', false],
  ['an encoded path', 'Disallow: /private', '/%70rivate', false],
  ['an encoded slash is no slash', 'Disallow: /a/b', '/a%2Fb', true],
  ['brackets', 'Disallow: /*?tag[]=', '/a?tag[]=x', false],
  ['robots.txt itself', 'Disallow: /', '/robots.txt', true],
])('rules: %s', (_name, rules, path, expected) => expect(allows(`User-agent: *\n${rules}`, path)).toBe(expected))

test('a rule forbids the address that it spells', () => {
  const word = fc.string({ unit: fc.constantFrom(...'aZ9~-_!&()+,;=:@\'"<>[]{}|^`éж新 '), minLength: 1 })
  fc.assert(
    fc.property(word, word, (path, query) => {
      expect(allows(`User-agent: *\nDisallow: /${path}?${query}x`, `/${path}?${query}x`)).toBe(false)
    }),
    { seed: 1 },
  )
})

test.each([
  ['a BOM and CRLF', html(`\uFEFF${RULES.replace('\n', '\r\n')}`), 'robots'],
  ['any media type', reply(200, { 'content-type': 'application/pdf' }, RULES), 'robots'],
  ['a redirect', redirect('/rules'), 'robots'],
  ['a rule before the size limit', html(`${RULES}\n${'# filler\n'.repeat(100_000)}`), 'robots'],
  ['a rule past it', html(`${'# filler\n'.repeat(100_000)}${RULES}`), 'downloaded'],
  ['a redirect loop', redirect('/robots.txt'), 'downloaded'],
  ['404', reply(404, {}, RULES), 'downloaded'],
  ['403', reply(403), 'downloaded'],
  ['429', reply(429), 'throttled'],
  ['500', reply(500), 'robots-unavailable'],
  ['no reply', (request) => request.socket.destroy(), 'unreachable'],
])('robots.txt with %s', async (_name, robots, outcome) => {
  const { origin, requests } = await servePages({ '/robots.txt': robots, '/rules': html(RULES), '/private': html('') })
  expect(codeOf(await testWeb().get(`${origin}/private`, OBEY))).toBe(outcome)
  expect(requests.includes('/private')).toBe(outcome === 'downloaded')
})

test('a refusal says how to opt out, and assets need no leave', async () => {
  const { origin } = await serve(html(RULES))
  const { get } = testWeb()
  expect(failureOf(await get(`${origin}/private`, OBEY)).fix).toContain('request: { robots: false }')
  expect(codeOf(await get(`${origin}/private`))).toBe('downloaded')
  expect(codeOf(await get(`${origin}/private`, { ...OBEY, purpose: 'asset' }))).toBe('downloaded')
})

test("a redirect's target answers to its own robots.txt", async () => {
  const other = await serve(html(RULES))
  const home = await servePages({ '/': redirect(`${other.origin}/private`) })
  expect(codeOf(await testWeb().get(home.origin, { ...OBEY, privateHosts: hostsOf(home, other) }))).toBe('robots')
  expect(other.requests).toEqual(['/robots.txt'])
})

test('it is fetched once a day, across callers and processes, and an old copy outlasts an outage', async () => {
  let nowMs = 0
  let robots = html(RULES)
  const { origin, requests } = await serve((...exchange) => robots(...exchange))
  const first = testWeb({ now: () => nowMs })
  const second = testWeb({ now: () => nowMs, state: first.state })
  const ask = async ({ get }) => codeOf(await get(`${origin}/private`, OBEY))

  expect([...(await Promise.all([first, first, first].map(ask))), await ask(second)]).toEqual(Array(4).fill('robots'))
  expect(requests).toHaveLength(1)

  nowMs += DAY_MS
  robots = reply(500)
  expect([await ask(first), await ask(first), requests.length]).toEqual(['robots', 'robots', 2])

  nowMs += DAY_MS
  robots = html('')
  expect(await ask(first)).toBe('downloaded')
})

test("one caller's abort or refusal does not spoil the file for another", async () => {
  const stop = new AbortController()
  const server = await serve((...exchange) => {
    stop.abort('enough')
    html(RULES)(...exchange)
  })
  const url = `${server.origin.replace('127.0.0.1', 'wiki.test')}/private`
  const { get } = testWeb()
  const askings = [{ privateHosts: [] }, { signal: stop.signal }, {}]
  const outcomes = await Promise.all(askings.map((asking) => get(url, { ...OBEY, ...asking }).then(codeOf, String)))
  expect(outcomes).toEqual(['private-address', 'enough', 'robots'])
})
