import { expect, test } from 'vitest'
import { bindingOf } from '../../../src/main/scan/access'
import { workOutRepair } from '../../../src/main/scan/repair/propose'
import { sourceOrThrow } from '../../../src/shared/source/read'
import { article, listing, reply, savedSource } from '../../support/engine'

const PER_PAGE = 3
const json = (value) => reply(200, { 'content-type': 'application/json' }, JSON.stringify(value))
const postOf = (id) => ({ id, url: `/post/${id}`, title: `Post number ${id}`, date: 1_770_000_000 + id * 86_400 })
const titlesUpTo = (count) => Array.from({ length: count }, (_, at) => postOf(at + 1).title).sort()

/** An API of `site.count` posts, newest first, that pages by `page`, `offset` or `before`. */
function api(site, pastTheEnd = json({ posts: [] })) {
  const pages = {
    '/api'(request, response) {
      const query = new URL(request.url, 'http://site').searchParams
      const skipped = Number(query.get('offset') ?? (Number(query.get('page') ?? 1) - 1) * PER_PAGE)
      const newest = query.has('before') ? Number(query.get('before')) - 1 : site.count - skipped
      const posts = [0, 1, 2].flatMap((back) => (newest > back ? postOf(newest - back) : []))
      const answer = posts.length > 0 ? json({ posts, last: posts.at(-1).id }) : pastTheEnd
      answer(request, response)
    },
  }
  for (let id = 1; id < 40; id++) pages[`/post/${id}`] = article(postOf(id).title)
  return pages
}

const asMessages = (paging) => ({ path: ['/api'], structure: { items: { json: '$.posts' }, ...paging } })
const asLinks = (paging) => ({
  path: ['/api', { json: '$.posts', ...paging }],
  structure: { title: 'h1', content: '.story' },
})
const WAYS = [
  ['a cursor', { json: '$.last', param: 'before' }, undefined],
  ['a page number', { param: 'page' }, undefined],
  ['a page number that ends in an error', { param: 'page' }, reply(400)],
  ['an offset', { param: 'offset', by: PER_PAGE }, undefined],
]

for (const [kind, configuratorOf] of [
  ['messages', asMessages],
  ['links', asLinks],
]) {
  test.each(WAYS)(`JSON ${kind} are paged by %s, each once, and past a gap`, async (_name, next, pastTheEnd) => {
    const site = { count: 7 }
    const source = await savedSource(api(site, pastTheEnd), configuratorOf({ next }))
    expect(await source.scan()).toMatchObject({ state: 'ok', problems: [], added: 7 })
    expect(await source.scan()).toMatchObject({ state: 'ok', problems: [], added: 0 })
    site.count = 30
    expect(await source.scan()).toMatchObject({ state: 'ok', added: 23 })
    expect(source.titles()).toEqual(titlesUpTo(30))
    expect(source.items().filter(({ updated }) => updated)).toEqual([])
  })
}

test.each([
  ['messages', asMessages],
  ['links', asLinks],
])('a short list of %s with counted pages has no gap when one takes another’s place', async (_name, configuratorOf) => {
  let ids = [3, 2, 1]
  const answer = (request, response) =>
    json({ posts: request.url === '/api' ? ids.map(postOf) : [] })(request, response)
  const source = await savedSource({ ...api({}), '/api': answer }, configuratorOf({ next: { param: 'page' } }))
  await source.scan()
  ids = [4, 2, 1]
  expect(await source.scan()).toMatchObject({ state: 'ok', problems: [], added: 1 })
})

/** Gives its first page for any lower number, and its last for any higher. */
const clamping = (pages) => (request, response) => {
  const number = Number(new URL(request.url, 'http://site').searchParams.get('page'))
  json(pages[Math.min(Math.max(number, 1), pages.length) - 1])(request, response)
}

test.each(['/api', '/api?page=0'])('counting from %s ends where the last page comes again', async (start) => {
  const pages = [3, 2, 1].map((id) => ({ posts: [postOf(id)] }))
  const configurator = { ...asMessages({ next: { param: 'page' } }), path: [start] }
  const source = await savedSource({ '/api': clamping(pages) }, configurator)
  expect(await source.scan()).toMatchObject({ state: 'ok', problems: [], added: 3 })
  expect(source.requests.at(-1)).toBe('/api?page=4')
})

test('an article whose last page comes again has its comments once', async () => {
  const pages = ['First', 'Second'].map((comment) => ({ title: 'Ferry', body: 'It sails.', comments: [comment] }))
  const structure = { fields: { comments: { json: '$.comments', all: true } }, next: { param: 'page' } }
  const source = await savedSource({ '/api': clamping(pages) }, { path: ['/api'], structure })
  await source.scan()
  expect(source.items()).toMatchObject([{ fields: { comments: ['First', 'Second'] } }])
})

test('records with no link keep their ids and are not updated as they slide to later pages', async () => {
  const site = { count: 4 }
  const structure = { id: { json: '$.id' }, next: { param: 'page' } }
  const pages = api(site)
  const withoutLinks = (request, response) => {
    const end = response.end.bind(response)
    response.end = (body) => end(body.replaceAll('"url"', '"other"'))
    pages['/api'](request, response)
  }
  const source = await savedSource({ '/api': withoutLinks }, asMessages(structure))
  await source.scan()
  site.count = 6
  expect(await source.scan()).toMatchObject({ state: 'ok', added: 2 })
  expect(source.items().filter(({ updated }) => updated)).toEqual([])
})

test('a key in the start’s query goes to its later pages, and nowhere else', async () => {
  const pages = {
    '/api': (request, response) =>
      json({
        posts: [{ title: request.url.includes('page') ? 'Second' : 'First' }],
        next: request.url.includes('page') ? '/other?key=${KEY}' : '/api?key=hunter2000&page=2&leak=${KEY}',
      })(request, response),
    '/other': json({ posts: [] }),
  }
  const source = await savedSource(pages, { ...asMessages({ next: { json: '$.next' } }), path: ['/api?key=${KEY}'] })
  source.engine.store.secrets.set('site', bindingOf(sourceOrThrow(source.stored().text)), 'KEY', 'hunter2000')
  await source.scan()
  expect(source.requests.filter((path) => path !== '/robots.txt')).toEqual([
    '/api?key=hunter2000',
    '/api?key=hunter2000&page=2&leak=${KEY}',
    '/other?key=${KEY}',
  ])
  expect(JSON.stringify(source.items())).not.toContain('hunter2000')
})

test('a changed API says so, and stores nothing wrong', async () => {
  const source = await savedSource(api({ count: 3 }), asMessages({}))
  await source.scan()
  const result = await source.scan({ '/api': json({ message: 'This version is retired.' }) })
  expect(result.state).toBe('broken')
  expect(source.titles()).toEqual(titlesUpTo(3))
})

const PLACES = 'ferry bridge market harbour school church library railway bakery lantern'.split(' ')
const stories = (count) =>
  PLACES.slice(0, count)
    .map((place, at) => ({ ...postOf(at + 1), title: `News of the ${place}`, body: `All is well at the ${place}.` }))
    .reverse()
const STORY_PAGES = Object.fromEntries(stories(10).map(({ url, title, body }) => [url, article(title, body)]))

/** Scans a source, and scans it again an hour later, when its start page has changed. */
async function afterChange(configurator, before, after) {
  const source = await savedSource({ ...STORY_PAGES, '/api': before }, configurator)
  await source.scan()
  source.engine.clock.ms += 3_600_000
  return { source, ...(await source.scan({ '/api': after })) }
}

test('a json step that misses is named', async () => {
  const { problems } = await afterChange(asLinks({}), json({ posts: stories(8) }), json({ rows: stories(8) }))
  expect(problems[0].message).toContain('“json: $.posts”')
})

test('a json step is repaired when its page has links in the place of its data', async () => {
  const data = `<script id="data">${JSON.stringify({ posts: stories(8) })}</script>`
  const links = `<ul>${listing(...stories(10).map(({ url, title }) => [url, title]))}</ul>`
  const { source } = await afterChange(asLinks({ css: '#data' }), data, links)
  const { after, preview } = await workOutRepair(source.engine, source.stored())
  expect(after).not.toContain('$.posts')
  expect(preview.after[0].title).toBe('News of the lantern')
})

test('no rules for a page are proposed for a JSON reply', async () => {
  const renamed = stories(10).map(({ title, body, ...rest }) => ({ ...rest, t: title, b: body }))
  const rules = { title: { json: '$.title' }, content: { json: '$.body' } }
  const { source, problems } = await afterChange(
    asMessages(rules),
    json({ posts: stories(8) }),
    json({ posts: renamed }),
  )
  expect(problems.map(({ code }) => code)).toEqual(['no-items'])
  await expect(workOutRepair(source.engine, source.stored())).rejects.toThrow('is JSON')
})

test('links that only the old json step gave are not read after it is mended', async () => {
  const pages = { ...STORY_PAGES, '/api': json({ posts: stories(1), adverts: ['/advert'] }), '/advert': reply(500) }
  const source = await savedSource(pages, asLinks({ json: '$.adverts' }))
  await source.scan()
  await source.save(asLinks({}))
  await source.scan({ '/advert': article('Buy rope') })
  expect(source.titles()).toEqual(['News of the ferry'])
})
