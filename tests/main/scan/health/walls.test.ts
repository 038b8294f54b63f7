import { expect, test } from 'vitest'
import { suggestsRedesign } from '../../../../src/main/scan/health'
import { following, listing, reply, savedSource } from '../../../support/engine'
import { HOUR_MS, paper, storyPage } from './paper'

const CONSENT =
  '<h1>Your privacy</h1><p>We use cookies.</p><button>Accept</button><ul class="news"><li><a href="/terms">Terms</a></li></ul>'
const LOGIN = '<h1>Sign in</h1><form><input name="user"><input type="password"></form>'
const CHALLENGE = '<title>Just a moment...</title><p>Checking your browser.</p>'
const WORDLESS = '<h1>Aue</h1><div class="story">Kāore i kitea te whārangi.</div>'
const html = { 'content-type': 'text/html' }

test.each([
  ['a consent form', CONSENT, 'consent-wall'],
  ['a redirect to a login', reply(302, { location: '/account' }), 'login-wall'],
  ['a challenge', CHALLENGE, 'bot-challenge'],
  ['a challenge with an error status', reply(403, html, CHALLENGE), 'bot-challenge'],
  ['a soft 404 that the rules fit', '<h1>Page not found</h1><div class="story">Try the front page.</div>', 'soft-404'],
  ['a page unlike any of the source’s', '<h1>Taihoa</h1><p>Tēnā koa, tatari mai.</p>', 'wall'],
])('%s that one link meets is reported, not stored, and tried again', async (_, page, code) => {
  const site = await paper()
  site.pages['/account'] = LOGIN
  expect(await site.days(1, { page })).toEqual([`degraded ${code}`])
  expect([site.items().length, suggestsRedesign(site.stored().problems)]).toEqual([12, false])
  expect(await site.verdict({ '/n/13': storyPage(site.stories[0]) })).toBe('ok')
  expect(site.items()).toHaveLength(13)
})

test.each([
  ['is a wall if an address that cannot exist gives it too', { '/feedwright-no-such-page': WORDLESS }, []],
  ['is an article otherwise', {}, ['Aue']],
])('a short page with nothing of its headline %s', async (_, pages, titles) => {
  const site = await savedSource(
    { '/': listing(['/n/1', 'Ferry returns to the island']), '/n/1': WORDLESS, ...pages },
    following(),
  )
  await site.scan()
  expect(site.titles()).toEqual(titles)
})

test.each([
  ['a listing', undefined],
  ['a page of messages', { path: ['/'], structure: { items: 'li', title: 'a' } }],
])('a wall on %s is reported as one, though the rules match a link on it', async (_, rules) => {
  const site = await paper(rules)
  expect(await site.verdict({ '/': CONSENT })).toBe('broken consent-wall')
  expect([site.items().length, site.timesAsked('/terms')]).toEqual([12, 0])
})

test.each([
  '<title>403 Forbidden</title><h1>403 Forbidden</h1>',
  '<h1>403</h1>',
  '<title>Forbidden</title><h1>Error 403: Forbidden</h1><p>Access denied.</p>',
])('the bare refusal %s stays an error status', async (page) => {
  const site = await paper()
  expect(await site.verdict({ '/': reply(403, html, page) })).toBe('broken http-status')
})

test('a notice in place of a listing is quoted, as it may be for an hour or for good', async () => {
  const site = await paper()
  await site.verdict({ '/': '<h1>This domain is for sale</h1><p>Make an offer today.</p>' })
  expect(site.stored().problems).toMatchObject([
    { code: 'error-page', message: expect.stringContaining('(“This domain is for sale”)') },
  ])
})

test('the schedule tries a walled article ever more rarely and keeps reporting it; a scan by hand tries at once', async () => {
  const site = await paper(undefined, { every: '30m' })
  await site.days(1, { page: LOGIN })
  for (let hour = 1; hour <= 20; hour++) {
    site.clock.ms += HOUR_MS
    expect(await site.verdict({}, { onlyIfDue: true })).toBe('degraded login-wall')
  }
  expect(site.timesAsked('/n/13')).toBe(6)
  await site.scan()
  expect(site.timesAsked('/n/13')).toBe(7)
})

test('a site that has always kept some articles for subscribers is ok', async () => {
  const site = await paper()
  const seen = await site.days(30, (n) => (n % 5 === 0 ? { page: LOGIN } : {}))
  expect(new Set(seen.slice(-10))).toEqual(new Set(['ok login-wall']))
})
