import { expect, onTestFinished, test, vi } from 'vitest'
import { startDemoSite } from '../../../../src/main/demo/site'
import { suggest } from '../../../../src/main/scan/discover/suggest'
import { sourceOrThrow } from '../../../../src/shared/source/read'
import { reply, testEngine } from '../../../support/engine'
import { daysOf, entriesOf, layout, pagesOf, STORIES, storyMarkup, suggested, titlesOf } from '../../learn/suggest/site'

const SIX = STORIES.slice(0, 6)
const pathOf = ({ slug }) => `/${slug}/`
const json = (value) => reply(200, { 'content-type': 'application/json' }, JSON.stringify(value))
const inScript = (value) => JSON.stringify(value).replaceAll('<', '\\u003c')
const shell = (title, scripts, head = '') => layout(title, '', { head }) + scripts
const drawn = (title, markup, head = '') =>
  shell(title, `<script>document.querySelector('main').innerHTML = ${inScript(markup)}</script>`, head)
const withData = (title, data) =>
  shell(title, `<script id="page-data" type="application/json">${inScript(data)}</script><script></script>`)
const stub = (story) => ({ headline: story.title, url: pathOf(story), publishedAt: story.day })
const MENU = ['Home', 'About', 'Contact', 'Jobs'].map((title) => ({ title, url: `/${title}` }))
const FEED_LINK = '<link rel="alternate" type="application/rss+xml" href="/rss">'

const usesBrowser = ({ source }) => !!(source.request?.browser || source.configurators[0].script)

function expectWhole({ items, problem }, stories = SIX) {
  expect(problem).toBeNull()
  expect(titlesOf(items)).toEqual(titlesOf(stories))
  expect(daysOf(items).sort()).toEqual(stories.map(({ day }) => day).sort())
  for (const { text, title } of items) expect(text).toContain(`price on the ${title.split(' ')[4]}`)
}

test.each([
  [
    'whole records beside a menu',
    { menu: MENU, queries: [{ other: 1 }, { posts: SIX.map((each) => ({ ...stub(each), body: each.body })) }] },
    '$.queries[*].posts',
  ],
  [
    'records under names that say nothing',
    { d: SIX.map((each) => ({ nr: each.slug, zagolovok: each.title, kogda: each.day, tekst: each.body })) },
    '$.d',
  ],
  [
    'a store of records by type',
    Object.fromEntries([
      ...SIX.map((each, at) => [`Post:${at}`, { __typename: 'Post', ...stub(each), html: each.body }]),
      ...MENU.map((each, at) => [`Link:${at}`, { __typename: 'Link', ...each }]),
    ]),
    '$[?@.__typename == "Post"]',
  ],
])('an empty page is read from its JSON: %s', async (_name, data, path) => {
  const found = await suggested({ '/news/': withData('', data) }, '/news/')
  expect(found.structure.items).toEqual({ css: 'script#page-data', json: path })
  expect(usesBrowser(found)).toBe(false)
  expectWhole(found)
})

test.each([
  ['plain', undefined],
  [
    'JSON too',
    (story) =>
      withData(story.title, { related: [stub(STORIES[9])], post: { title: story.title, content: story.body } }),
  ],
])('stubs in a page’s JSON are followed to articles that are %s', async (_name, article) => {
  const found = await suggested(
    pagesOf({ at: '/news/', article, listing: () => withData('', { posts: SIX.map(stub) }) }),
    '/news/',
  )
  expect(found.step).toMatchObject({ json: '$.posts' })
  expect(usesBrowser(found)).toBe(false)
  expectWhole(found)
})

test.each([
  ['an address', (at) => ({ links: { next: `/api?from=${at}` } }), { json: '$.links.next' }],
  ['a cursor', (at) => ({ next_from: String(at) }), { json: '$.next_from', param: 'from' }],
  ['a number', () => ({}), { param: 'page' }],
])('an API is paged by %s', async (_name, onwardFrom, next) => {
  const api = (request, response) => {
    const query = new URL(request.url, 'http://site').searchParams
    const at = Number(query.get('from') ?? (Number(query.get('page') ?? 1) - 1) * 4)
    const posts = STORIES.slice(at, at + 4).map((each) => ({ ...stub(each), body: each.body }))
    json({ posts, ...onwardFrom(at + 4) })(request, response)
  }
  const found = await suggested({ '/api': api }, '/api')
  expect(found.structure.next).toEqual(next)
  expectWhole(found, STORIES)
})

test('an API that ignores a page number gets no paging, and one with no list says so', async () => {
  expect((await suggested({ '/api': json(SIX.map(stub)) }, '/api')).structure.next).toBeUndefined()
  expect((await suggested({ '/api': json({ menu: MENU }) }, '/api')).problem.message).toMatch(/No list .* JSON/)
})

test('the site’s feed goes before the browser, which can still be asked for', async () => {
  const entries = SIX.map((each) => `<item><title>${each.title}</title><link>${pathOf(each)}</link></item>`)
  const rss = reply(200, { 'content-type': 'application/rss+xml' }, `<rss><channel>${entries.join('')}</channel></rss>`)
  const found = await suggested(
    { ...pagesOf({ at: '/news/', listing: (list) => drawn('', list, FEED_LINK) }), '/rss': rss },
    '/news/',
  )
  expect(found).toMatchObject({ start: '/rss', step: { feed: true } })
  expectWhole(found)
  const rendered = await found.ask(found.otherLists[0].id)
  expect(usesBrowser(rendered)).toBe(true)
  expectWhole(rendered)
})

test('only the list is rendered where the articles are plain', async () => {
  const found = await suggested(pagesOf({ at: '/news/', listing: (list) => drawn('', list) }), '/news/')
  expect(found.source.request).toBeUndefined()
  expect(usesBrowser(found)).toBe(true)
  expectWhole(found)
})

test.each([
  ['drawn', (list) => drawn('', list)],
  ['plain', undefined],
])('every page is rendered where the articles are drawn, and their list is %s', async (_name, listing) => {
  const found = await suggested(
    pagesOf({ at: '/news/', listing, article: (story) => drawn(story.title, storyMarkup(story)) }),
    '/news/',
  )
  expect(found.source.request).toEqual({ browser: true })
  expectWhole(found)
})

test('a drawn front page that leads to a plain list needs no browser', async () => {
  const front = drawn('', '<h1>Welcome</h1><a href="/news/">News</a>')
  const found = await suggested({ ...pagesOf({ at: '/news/' }), '/': front })
  expect({ start: found.start, usesBrowser: usesBrowser(found) }).toEqual({ start: '/news/', usesBrowser: false })
})

test('short posts with a script on them are no empty pages', async () => {
  const article = ({ title, day }) =>
    `${layout(title, `<h1>${title}</h1><time>${day}</time><p>Soon.</p>`)}<script></script>`
  const found = await suggested(pagesOf({ article, listing: () => `${layout('', entriesOf(SIX))}<script></script>` }))
  expect(usesBrowser(found)).toBe(false)
})

test('the pictures in JSON-LD are no list', async () => {
  const image = SIX.map((each) => ({ '@type': 'ImageObject', ...stub(each) }))
  expect((await suggested({ '/api': json({ image }) }, '/api')).problem.code).toBe('no-list')
})

test('short messages are cut from their timeline, not from a page each', async () => {
  const site = await startDemoSite({ port: 0 })
  onTestFinished(site.close)
  const { text, warnings } = await suggest(await testEngine(), `${site.origin}/microblog/`)
  const { request, configurators } = sourceOrThrow(text)
  expect({ request, warnings }).toEqual({ request: undefined, warnings: [] })
  expect(configurators).toMatchObject([
    { script: [{ do: 'scroll' }], structure: { title: false, author: 'b.account', content: 'p.text' } },
  ])
})

test('with no browser, a full page that has no list is not said to need one', async () => {
  vi.stubEnv('FEEDWRIGHT_CHROMIUM', '/no/such/browser')
  onTestFinished(vi.unstubAllEnvs)
  const { problem } = await suggested({ '/hours': `${layout('', STORIES[0].body)}<script></script>` }, '/hours')
  expect(problem).toMatchObject({ code: 'no-list', fix: expect.stringContaining('Install Chrome') })
})

test.each([
  ['a lasting address', '/api?size=6', false],
  ['an address with today’s date', '/api?until=2026-03-15', true],
  ['an address with a build number', '/data/k3J9x0Qw7LmN2/api', true],
])('a list that is drawn from an API at %s', async (_name, address, needsBrowser) => {
  const script = `<script>fetch('/teasers'); fetch('${address}').then((reply) => reply.json()).then(() => {
    document.querySelector('main').innerHTML = ${inScript(entriesOf(SIX))} })</script>`
  const pages = {
    ...pagesOf({ at: '/news/', listing: () => shell('', script) }),
    '/teasers': json(STORIES.slice(6).map((each) => ({ ...stub(each), headline: `Most read: ${each.subject}` }))),
    [address]: json(SIX.map(stub)),
  }
  const found = await suggested(pages, '/news/')
  expect({ start: found.start, usesBrowser: usesBrowser(found) }).toEqual({
    start: needsBrowser ? '/news/' : address,
    usesBrowser: needsBrowser,
  })
  expectWhole(found)
})
