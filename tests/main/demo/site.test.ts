import { selectAll, selectOne } from 'css-select'
import { textContent } from 'domutils'
import { parseDocument } from 'htmlparser2'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { parse } from 'yaml'
import { startDemoSite } from '../../../src/main/demo/site'
import { demoSourceText } from '../../../src/main/demo/source'

let site
beforeAll(async () => {
  site = await startDemoSite({ port: 0 })
})
afterAll(() => site.close())

const get = (path, headers = {}) => fetch(new URL(path, site.origin), { headers })
const read = async (path) => (await get(path)).text()
const ARTICLE = '/2025/10/herring-return'

test.each([
  ['the front page', '/', 200, 'text/html', 'A fictional newspaper'],
  ['the last page of a section', '/section/town/?page=2', 200, 'text/html', 'Page 2 of 2'],
  ['a page past the last', '/section/town/?page=3', 404, 'text/html', 'Lost at sea'],
  ['a page that is no number', '/section/town/?page=x', 404, 'text/html', 'Lost at sea'],
  ['a tracked link', `${ARTICLE}?utm_source=gazette`, 200, 'text/html', '"@type":"NewsArticle"'],
  ['the notices', '/notices.html', 200, 'text/html', '<B>Foghorn test</B>'],
  ['a picture', '/pictures/herring-return.svg', 200, 'image/svg+xml', '</svg>'],
  ['the styles', '/gazette.css', 200, 'text/css', '.masthead'],
  ['the tide table', '/files/tide-table.pdf', 200, 'application/pdf', '%%EOF'],
  ['robots.txt', '/robots.txt', 200, 'text/plain', 'User-agent: *'],
])('serves %s', async (_name, path, status, type, text) => {
  const reply = await get(path)
  expect(reply.status).toBe(status)
  expect(reply.headers.get('content-type')).toContain(type)
  expect(await reply.text()).toContain(text)
})

test('answers a known ETag with 304', async () => {
  const first = await get(ARTICLE)
  const second = await get(ARTICLE, { 'If-None-Match': first.headers.get('etag') })
  expect(second.status).toBe(304)
})

test('rejects a port that is taken', async () => {
  await expect(startDemoSite({ port: Number(new URL(site.origin).port) })).rejects.toMatchObject({ code: 'EADDRINUSE' })
})

test("the clock moves the masthead and leaves an article's date alone", async () => {
  const later = await startDemoSite({ port: 0, now: () => Date.UTC(2040, 0, 2) })
  const page = await read(later.origin + ARTICLE).finally(later.close)
  expect(page).toContain('2 January 2040')
  expect(page).toContain('<time datetime="2025-10-30T06:30:00+00:00">')
})

test("the demo source's selectors fit 30 distinct articles", async () => {
  const [{ path, structure }] = parse(demoSourceText(site.origin)).configurators
  const [start, mask, step] = path
  const listings = [...(await read(start)).matchAll(new RegExp(mask, 'g'))].map((match) => match[1])
  const titles = []
  for (const listing of listings) {
    const tree = parseDocument(await read(listing))
    listings.push(...selectAll(step.next, tree).map((link) => link.attribs.href))
    for (const link of selectAll(`${step.css} a`, tree)) {
      const article = parseDocument(await read(link.attribs.href))
      for (const selector of [
        structure.author,
        structure.published.css,
        structure.content.css,
        structure.categories.css,
      ])
        expect(selectOne(selector, article), `${selector} in ${link.attribs.href}`).not.toBeNull()
      titles.push(textContent(selectOne(structure.title, article)))
    }
  }
  expect(listings).toHaveLength(8)
  expect(titles).toHaveLength(30)
  expect(new Set(titles).size).toBe(30)
})

test('the second design has the same stories and two more, under other markup and addresses', async () => {
  const relaunched = await startDemoSite({ port: 0 })
  onTestFinished(relaunched.close)
  const at = (path) => fetch(relaunched.origin + path, { redirect: 'manual' })
  const linksOn = async (path, selector) =>
    selectAll(selector, parseDocument(await (await at(path)).text())).map((link) => link.attribs.href)
  relaunched.setDesign('modern')

  const listings = await linksOn('/', '.topbar a[href^="/topics/"]')
  const stories = []
  for (const listing of listings) {
    listings.push(...(await linksOn(listing, '.load-more')))
    stories.push(...(await linksOn(listing, '.card__headline')))
  }
  expect(new Set(stories).size).toBe(32)
  expect(await linksOn('/', 'li.teaser a, a[href^="/section/"]')).toEqual([])
  expect(await (await at('/stories/herring-return')).text()).toContain('The shoals that built Port Ellery are back.')
  expect((await at(ARTICLE)).headers.get('location')).toBe('/stories/herring-return')
  expect((await at('/2025/10/seal-on-slipway')).status).toBe(404)

  relaunched.setDesign('classic')
  expect((await at(ARTICLE)).status).toBe(200)
})
