import { expect, test } from 'vitest'
import { serve } from '../../support/serve'
import {
  codeOf,
  downloadOf,
  echoHeaders,
  failureOf,
  hostsOf,
  html,
  redirect,
  reply,
  sentHeaders,
  servePages,
  testWeb,
  textOf,
} from './support'

const asBytes = (text) => Buffer.from(text).toString('latin1')

test('a page comes with what its headers say', async () => {
  const headers = { 'content-type': 'Text/HTML; Charset="KOI8-R"', 'content-language': 'ru', 'content-length': '5' }
  const { origin } = await serve(reply(200, { ...headers, etag: '"a"' }, 'hello'))
  const page = await testWeb().get(`${origin}/a?b#c`)
  expect(textOf(page)).toBe('hello')
  expect(downloadOf(page)).toMatchObject({
    url: `${origin}/a?b#c`,
    status: 200,
    mediaType: 'text/html',
    charset: 'KOI8-R',
    contentLanguage: 'ru',
    nature: 'text',
    length: 5,
    validators: { etag: '"a"', lastModified: null },
  })
})

test.each([404, 500, 503, 206, 302, 304])('status %i is a failure that names it', async (status) => {
  const { origin } = await serve(reply(status))
  expect(await testWeb().get(`${origin}/a`)).toMatchObject({
    problem: { code: 'http-status', message: expect.stringContaining(String(status)), url: `${origin}/a` },
    download: { status },
  })
})

test.each(['file:///tmp/page.html', 'ftp://files.test/', 'news.test/page', '', 'http://'])(
  '"%s" is not a web address',
  async (address) => expect(codeOf(await testWeb().get(address))).toBe('not-a-web-address'),
)

test.each([
  ['a relative path', '../c/d', '/c/d'],
  ['a query alone', '?page=2', '/a/b?page=2'],
  ['raw UTF-8', asBytes('/новости?q=é'), '/%D0%BD%D0%BE%D0%B2%D0%BE%D1%81%D1%82%D0%B8?q=%C3%A9'],
  ['raw Latin-1', '/caf\xe9', '/caf%E9'],
  ['what is encoded already', '/caf%C3%A9%20x', '/caf%C3%A9%20x'],
  ['a space', '/two words', '/two%20words'],
  ['a path with a doubled slash', '/.//x', '//x'],
])('Location may be %s', async (_name, location, path) => {
  const { origin, requests } = await serve((request, response) =>
    (request.url === '/a/b' ? redirect(location) : html('there'))(request, response),
  )
  expect(downloadOf(await testWeb().get(`${origin}/a/b`)).url).toBe(origin + path)
  expect(requests).toEqual(['/a/b', path])
})

test('a fragment outlives a redirect', async () => {
  const { origin } = await servePages({ '/a': redirect('/b'), '/b': html('b') })
  expect(downloadOf(await testWeb().get(`${origin}/a#post-3`)).url).toBe(`${origin}/b#post-3`)
})

test.each([
  [10, 'downloaded'],
  [11, 'too-many-redirects'],
])('%i redirects: %s', async (count, outcome) => {
  const { origin, requests } = await serve((request, response) => {
    const left = Number(request.url?.slice(1))
    return (left ? redirect(`/${left - 1}`) : html('end'))(request, response)
  })
  expect(codeOf(await testWeb().get(`${origin}/${count}`))).toBe(outcome)
  expect(requests).toHaveLength(11)
})

test('a redirect to another scheme is refused', async () => {
  const { origin } = await serve(redirect('mailto:desk@news.test'))
  expect(codeOf(await testWeb().get(origin))).toBe('not-a-web-address')
})

const meta = (content) => `<meta http-equiv="refresh" content="${content}">`

test.each([
  ['a prompt refresh', html(meta('0; url=/next')), '/next'],
  ['capitals and quotes', html(`<META HTTP-EQUIV=Refresh CONTENT="2;URL='/next?a=1&amp;b=2'">`), '/next?a=1&b=2'],
  ['no "url="', html(meta('0, /next')), '/next'],
  ['a base', html(`<base href="/in/">${meta('0;url=next')}`), '/in/next'],
  ['another script', html(meta('0;url=/é')), '/%C3%A9'],
  ['a Refresh header', html('', { refresh: '0; url=/next' }), '/next'],
  ['a refresh after noscript', html(`<noscript><img></noscript>${meta('0;url=/next')}`), '/next'],
  ['a slow refresh', html(meta('300; url=/next')), '/'],
  ['a reload', html(meta('1')), '/'],
  ['a reload by address', html(meta('0; url=/#top')), '/'],
  ['noscript', html(`<noscript>${meta('0;url=/next')}</noscript>`), '/'],
  ['a comment', html(`<!-- ${meta('0;url=/next')} -->`), '/'],
  ['a script', html(`<script>write('${meta('0;url=/next')}')</script>`), '/'],
  ["an app's scheme", html(meta('0;url=app://open')), '/'],
  ['plain text', reply(200, { 'content-type': 'text/plain' }, meta('0;url=/next')), '/'],
])('refresh: %s', async (_name, page, path) => {
  const { origin } = await servePages({ '/': page, '*': html('next') })
  expect(downloadOf(await testWeb().get(`${origin}/`)).url).toBe(origin + path)
})

test('we say who we are, unless the source says otherwise', async () => {
  const { origin } = await serve(echoHeaders)
  const { get } = testWeb()
  expect(sentHeaders(await get(origin))['user-agent']).toBe('Feedwright/1.2.3 (makes feeds from web pages)')
  expect(sentHeaders(await get(origin, { userAgent: 'Desk/1' }))['user-agent']).toBe('Desk/1')
})

test('headers pasted from a browser work', async () => {
  const { origin } = await serve(echoHeaders)
  const headers = { Accept: 'a/b', 'Accept-Encoding': 'zstd', 'Keep-Alive': '5', 'X-Name': 'Жук\n' }
  expect(sentHeaders(await testWeb().get(origin, { headers }))).toMatchObject({
    accept: 'a/b',
    'accept-encoding': 'gzip, deflate, br',
    'x-name': asBytes('Жук'),
  })
})

test.each([
  ['a line break', { headers: { 'X-A': 'a\r\nX-B: b' } }],
  ['a line break in a secret', { headers: { 'X-A': '${A}' }, secrets: { A: 'a\nb' } }],
  ['a line break in the user agent', { userAgent: 'a\nb' }],
  ['a space in its name', { headers: { 'X A': 'a' } }],
])('a header with %s makes no request', async (_name, access) => {
  const { origin, requests } = await serve(echoHeaders)
  expect([codeOf(await testWeb().get(origin, { ...access, obeysRobots: true })), requests]).toEqual(['bad-header', []])
})

test('headers and a login stay with their origin, and apply again on return', async () => {
  const seen = []
  const other = await serve((request, response) => {
    seen.push(request.headers)
    redirect(`${home.origin}/back`)(request, response)
  })
  const home = await servePages({ '/': redirect(other.origin), '/back': echoHeaders })
  const page = await testWeb().get(home.origin.replace('//', '//ann:p%40ss@'), {
    headers: { 'X-Key': 'k', Cookie: 'own=1' },
    privateHosts: hostsOf(home, other),
  })
  expect(Object.keys(seen[0]).sort()).toEqual(['accept', 'accept-encoding', 'connection', 'host', 'user-agent'])
  expect(sentHeaders(page)).toMatchObject({ 'x-key': 'k', cookie: 'own=1', authorization: `Basic ${btoa('ann:p@ss')}` })
  expect(downloadOf(page).url).toBe(`${home.origin}/back`)
})

test("a start address's login serves the other pages of its origin", async () => {
  const { origin } = await serve(echoHeaders)
  const access = { logins: [origin.replace('//', '//ann:${PASS}@')], secrets: { PASS: 'p@ss' } }
  expect(sentHeaders(await testWeb().get(`${origin}/story`, access)).authorization).toBe(`Basic ${btoa('ann:p@ss')}`)
})

test('a password is in no problem', async () => {
  const { origin } = await serve(reply(401))
  for (const address of [
    origin.replace('//', '//ann:hunter2@'),
    'ftp://ann:hunter2@a.test',
    'http://ann:hunter2@a b',
  ]) {
    expect(JSON.stringify(failureOf(await testWeb().get(address)))).not.toContain('hunter2')
  }
})

const unchangedIfAsked = (request, response) =>
  (request.headers['if-none-match'] ? reply(304) : html(request.url, { etag: '"1"' }))(request, response)

test('validators make a request conditional', async () => {
  const { origin } = await servePages({ '/': unchangedIfAsked, '/echo': echoHeaders })
  const { get } = testWeb()
  const { validators } = downloadOf(await get(origin))
  expect(codeOf(await get(origin, { validators }))).toBe('not-modified')
  const dated = { etag: null, lastModified: 'Thu, 05 Mar 2026 07:00:00 GMT' }
  expect(sentHeaders(await get(`${origin}/echo`, { validators: dated }))['if-modified-since']).toBe(dated.lastModified)
})

test('validators go only to the address that gave them', async () => {
  let latest = '/1'
  const { origin } = await servePages({
    '/latest': (...exchange) => redirect(latest)(...exchange),
    '*': unchangedIfAsked,
  })
  const { get } = testWeb()
  const { validators } = downloadOf(await get(`${origin}/latest`))
  expect(codeOf(await get(`${origin}/latest`, { validators }))).toBe('not-modified')
  latest = '/2'
  expect(textOf(await get(`${origin}/latest`, { validators }))).toBe('/2')
})
