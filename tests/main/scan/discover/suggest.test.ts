import { expect, onTestFinished, test } from 'vitest'
import { startDemoSite } from '../../../../src/main/demo/site'
import { browse } from '../../../../src/main/scan/browse'
import { suggest } from '../../../../src/main/scan/discover/suggest'
import { sourceOrThrow } from '../../../../src/shared/source/read'
import { reply, serveSite, testEngine } from '../../../support/engine'
import { entriesOf, layout, pagesOf, STORIES, suggested } from '../../learn/suggest/site'

const SECTIONS = ['town', 'sport', 'arts', 'boats', 'schools', 'letters']
const sectionCards = SECTIONS.map(
  (name) => `<div class="card"><h2><a href="/${name}/">All about ${name} on the quay this week</a></h2></div>`,
)
const LOGIN = layout('Log in', '<form><input name="user"><input type="password"></form>', {
  menu: '<a href="/news/">News</a>',
})

test.each([
  ['an error page', { '/list': reply(500) }, 'http-status', /500/],
  [
    'a page that scripts fill',
    { '/list': '<div id="root"></div><script src="/app.js"></script>' },
    'needs-scripts',
    /scripts/,
  ],
  ['a page with no list', { '/list': layout('Hours', '<p>We open at nine.</p>') }, 'no-list', /No list/],
  ['a login form', { '/list': LOGIN }, 'needs-login', /list asks for a login/],
  [
    'a page that sends guests to a login, even beside public news',
    { ...pagesOf({ at: '/news/' }), '/list': reply(302, { location: '/login' }), '/login': LOGIN },
    'needs-login',
    /list asks for a login/,
  ],
  ['a document', { '/list': reply(200, { 'content-type': 'application/pdf' }, '%PDF') }, 'not-a-page', /document/],
  [
    'links that all end at a wall',
    pagesOf({ at: '/list', article: () => layout('Consent', '<h1>We value your privacy</h1><p>Agree to go on.</p>') }),
    'no-articles',
    /privacy/,
  ],
])('there is no source for %s', async (_, pages, code, message) => {
  const { text, problem, asked } = await suggested(pages, '/list')
  expect({ text, problem }).toMatchObject({ text: null, problem: { code, message: expect.stringMatching(message) } })
  expect(asked.length).toBeLessThanOrEqual(15)
})

test('a front page that is a login still leads to its public news', async () => {
  expect(await suggested({ ...pagesOf({ at: '/news/' }), '/': LOGIN })).toMatchObject({ start: '/news/' })
})

test('a page of sections is not taken for a list of articles', async () => {
  const sections = SECTIONS.map((name, at) => [
    `/${name}/`,
    layout(name, `<h1>${name}</h1>${entriesOf(STORIES.slice(at))}`),
  ])
  const pages = { ...pagesOf(), ...Object.fromEntries(sections), '/list': layout('Sections', sectionCards.join('')) }
  expect(await suggested(pages, '/list')).toMatchObject({ start: '/town/', warnings: [{ code: 'list-elsewhere' }] })
})

test.each(['nothing', 'abc123@http://127.0.0.2:9/', 'abc123@file:///list'])('the list %s is unknown', async (list) => {
  const { ask } = await suggested(pagesOf())
  expect((await ask(list)).problem.code).toBe('unknown-list')
})

test('what is no address is refused', async () => {
  await expect(suggest(await testEngine(), 'ftp://quay.example')).rejects.toMatchObject({ kind: 'wrong-input' })
})

test('the site’s own feed is named, and its words stay words', async () => {
  const head = '<link rel="alternate" type="application/rss+xml" title="All" href="/rss?key=${KEY}&#10;every: 1m">'
  const listing = (entries) => `<title>Quay’s 'Post' #1 \${KEY}&#10;request: {}</title>${head}<main>${entries}</main>`
  const { text, source, feeds } = await suggested(pagesOf({ listing }))
  expect(feeds).toMatchObject([{ title: 'All', url: expect.stringContaining('/rss?key=') }])
  expect(text).toMatch(/^# The site has a feed of its own: http/m)
  expect(text).not.toContain('${')
  expect(Object.keys(source)).toEqual(['title', 'language', 'configurators'])
})

test('it tells its progress, and stops when cancelled', async () => {
  const [engine, site] = await Promise.all([testEngine(), serveSite(pagesOf())])
  const [cancel, steps] = [new AbortController(), []]
  const onProgress = (step) => steps.push(step) > 1 && cancel.abort()
  await expect(suggest(engine, site.origin, { signal: cancel.signal, onProgress })).rejects.toMatchObject({
    name: 'AbortError',
  })
  expect(steps[0]).toEqual({ message: 'Reading the page', url: `${site.origin}/`, pagesRead: 0, mostPages: 15 })
  expect(site.requests).toEqual(['/robots.txt', '/'])
})

test.each(['/', '/section/harbour/', '/notices.html'])('the demo newspaper’s %s gives a healthy feed', async (path) => {
  const [engine, demo] = await Promise.all([testEngine(), startDemoSite({ port: 0 })])
  onTestFinished(demo.close)
  const { text, list } = await suggest(engine, demo.origin + path)
  const { items, state } = await browse(engine, { id: 'demo', source: sourceOrThrow(text), limit: 100 })
  expect(state).toBe('ok')
  expect(items.length).toBeGreaterThanOrEqual(list.count)
  expect(items.filter(({ published, text }) => !published || !text)).toEqual([])
})
