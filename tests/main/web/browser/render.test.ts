import { describe, expect, test } from 'vitest'
import { decodePage } from '../../../../src/main/page/page'
import { mergeCookies } from '../../../../src/main/web/cookies'
import { downloadOf, failureOf, html, redirect, reply, servePages } from '../support'
import { app, json, mainOf, sharedWeb, sourceOf } from './support'

const { get } = sharedWeb()
const late = (ms, handler) => (request, response) => setTimeout(() => handler(request, response), ms)
const FROM_API = `fetch('/api').then((reply) => reply.json()).then((text) => show('<p>' + text + '</p>'))`

describe('a page is taken once it has settled', () => {
  test.each([
    ['drawn at once', `show('<p>Tides</p>')`],
    ['drawn from a slow API', FROM_API],
    ['drawn by a timer', `setTimeout(() => show('<p>Tides</p>'), 1500)`],
    ['drawn by a timer after a request', `fetch('/api').then(() => setTimeout(() => ${FROM_API}, 400))`],
    ['drawn bit by bit', `let n = 0; setInterval(() => show('<p>' + 'Tides'.slice(0, ++n) + '</p>'), 400)`],
    ['with a skeleton first', `show('<p>Loading</p><p>Loading</p>'); ${FROM_API}`],
    ['that polls for ever', `setInterval(() => fetch('/poll?t=' + Date.now()), 50); ${FROM_API}`],
    ['with a ticking clock', `setInterval(() => { $('footer').textContent = Date.now() }, 10); ${FROM_API}`],
    ['whose script has a URL of its own', `const URL = '/api', Set = 0; ${FROM_API}`],
    ['that opens dialogs', `alert('a'); confirm('b'); prompt('c'); onbeforeunload = () => 'stay'; ${FROM_API}`],
    ['that opens a pop-up', `open('/pop-up'); ${FROM_API}`],
    ['that starts a download', `location = '/file'; setTimeout(() => ${FROM_API}, 500)`],
    ['that sends its reader on', `location = '/moved'`],
    ['drawn by a worker', `new Worker('/worker.js').onmessage = ({ data }) => show('<p>' + data + '</p>')`, 'main p'],
    ['drawn later than any timer is waited for', `setTimeout(() => show('<p>Tides</p>'), 3500)`, 'main p'],
    ['with empty rows until then', `show('<p></p>'); setTimeout(() => show('<p>Tides</p>'), 3500)`, 'main p'],
    ['by a selector that only the scanner knows', FROM_API, 'p:contains(Tides)'],
  ])('%s', async (_name, script, waitFor = undefined) => {
    const site = await servePages({
      '/': app(script),
      '/api': late(400, json('Tides')),
      '/poll': json(0),
      '/file': reply(200, { 'content-type': 'text/csv', 'content-disposition': 'attachment' }, 'a,b'),
      '/moved': redirect('/there'),
      '/there': app(FROM_API),
      '/worker.js': reply(
        200,
        { 'content-type': 'text/javascript' },
        `fetch('/api').then((r) => r.json()).then(postMessage)`,
      ),
    })
    expect(mainOf(await get(site.origin, { waitFor }))).toBe('<p>Tides</p>')
    expect(site.requests).not.toContain('/pop-up')
  })
})

test('a page that never shows the selector is given as it is', async () => {
  const site = await servePages({ '/': app(`show('<p>Redesigned</p>')`) })
  expect(mainOf(await get(site.origin, { waitFor: '.post' }))).toBe('<p>Redesigned</p>')
})

test('a page that stays empty because its data failed has failed', async () => {
  const site = await servePages({ '/': app(FROM_API), '/api': reply(502) })
  expect(failureOf(await get(site.origin, { waitFor: 'main p' }))).toMatchObject({
    code: 'http-status',
    status: 502,
    message: `The page asked for ${site.origin}/api in vain. The site answered HTTP 502 Bad Gateway.`,
  })
})

test.each([
  ['JSON', 'application/json', '{"a":"<b>"}'],
  ['a feed', 'application/rss+xml', '<rss><channel/></rss>'],
  ['a feed that is served as HTML', 'text/html', '<?xml version="1.0"?>\n<rss><channel/></rss>'],
  ['plain text', 'text/plain', 'a <b> c'],
  ['a PDF', 'application/pdf', '%PDF-1.4'],
])('%s comes back as it does without a browser', async (_name, type, body) => {
  const site = await servePages({ '/': reply(200, { 'content-type': type }, body) })
  const [rendered, plain] = [await get(site.origin), await get(site.origin, { browser: false })].map(downloadOf)
  expect({ ...rendered, elapsedMs: 0 }).toEqual({ ...plain, elapsedMs: 0 })
})

test('the shell’s validators are neither sent nor kept', async () => {
  const shell = app(FROM_API, undefined, { etag: '"shell"' })
  const site = await servePages({
    '/': (request, response) => (request.headers['if-none-match'] ? reply(304) : shell)(request, response),
    '/api': json('Tides'),
  })
  const { validators } = downloadOf(await get(site.origin, { validators: { etag: '"shell"', lastModified: null } }))
  expect(validators).toEqual({ etag: null, lastModified: null })
})

test('images, fonts and media are not asked for, and keep their addresses', async () => {
  const body = `<style>@font-face { font-family: a; src: url(/a.woff2) } body { font-family: a; background: url(/b.png) }</style>
    <main><img src="/c.png" onerror="this.src = '/fallback.png'"></main><video src="/d.mp4" autoplay></video>`
  const site = await servePages({ '/': app(`navigator.sendBeacon('/e'); new EventSource('/f')`, body) })
  expect(mainOf(await get(site.origin))).toContain('<img src="/c.png"')
  expect(site.requests).toEqual(['/'])
})

test('shadow roots, open or closed, are written out with their slots filled', async () => {
  const script = `for (const mode of ['open', 'closed'])
    $(mode + '-card').attachShadow({ mode }).innerHTML = '<style>p { color: red }</style><h2><slot></slot></h2>'`
  const declared = '<div><template shadowrootmode="open"><h2>C</h2></template></div>'
  const site = await servePages({
    '/': app(script, `<main><open-card>A</open-card><closed-card>B</closed-card>${declared}</main>`),
  })
  expect(mainOf(await get(site.origin, { waitFor: 'closed-card > h2' }))).toBe(
    '<open-card><h2>A</h2></open-card><closed-card><h2>B</h2></closed-card><div><h2>C</h2></div>',
  )
})

const CP1251 = '\xcf\xee\xf0\xf2'
test.each([
  ['declared in the page', `<meta charset="windows-1251">`, CP1251, undefined, '%CF%EE%F0%F2'],
  ['named by the source', `<meta charset="utf-8">`, CP1251, 'windows-1251', '%CF%EE%F0%F2'],
  ['not declared', '', Buffer.from('Порт').toString('latin1'), undefined, '%D0%9F%D0%BE%D1%80%D1%82'],
])('an encoding that is %s survives, in text and in queries', async (_name, head, word, encoding, query) => {
  const site = await servePages({ '/': html(Buffer.from(`${head}<a href="/?q=${word}">${word}</a>`, 'latin1')) })
  const page = decodePage(downloadOf(await get(site.origin, { encoding, waitFor: 'a' })), encoding)
  const link = page.tree.elements.find(({ name }) => name === 'a')
  expect(page.source).toContain('>Порт</a>')
  expect(page.webAddress(link.attribs.href)).toBe(`${site.origin}/?q=${query}`)
})

test('rules that a script put into a style sheet are written down', async () => {
  const script = `document.head.appendChild(document.createElement('style')).sheet.insertRule('p { color: red }')`
  const site = await servePages({ '/': app(script) })
  expect(sourceOf(downloadOf(await get(site.origin)))).toContain('<style>p { color: red; }</style>')
})

test('cookies pass between plain requests and the browser, both ways', async () => {
  const echo = (request, response) => json(request.headers.cookie?.split('; ').sort().join(' '))(request, response)
  const site = await servePages({
    '/plain': html('', { 'set-cookie': ['plain=1; HttpOnly', 'stale=1'] }),
    '/': app(
      `document.cookie = 'script=1'; document.cookie = 'stale=; max-age=0'; fetch('/set').then(() => ${FROM_API})`,
      undefined,
      { 'set-cookie': 'shell=1' },
    ),
    '/set': redirect('/api', { 'set-cookie': 'hop=1; Max-Age=600' }),
    '/api': echo,
  })
  const first = await get(`${site.origin}/plain`, { browser: false })
  const rendered = await get(site.origin, { cookies: first.cookies })
  const cookies = mergeCookies(first.cookies, rendered.cookies)
  expect(mainOf(rendered)).toBe('<p>hop=1 plain=1 script=1 shell=1</p>')
  expect(sourceOf(downloadOf(await get(`${site.origin}/api`, { cookies, browser: false })))).toBe(
    '"hop=1 plain=1 script=1 shell=1"',
  )
})

test('one source’s pages share a tab and their scripts, and another source has nothing of them', async () => {
  const site = await servePages({
    '/': app(
      `show([localStorage.n ?? 0, document.cookie].join()); localStorage.n = 1; document.cookie = 'a=1'`,
      '<script src="/app.js"></script><main></main>',
    ),
    '/app.js': reply(200, { 'content-type': 'text/javascript', 'cache-control': 'max-age=60' }),
  })
  const seen = []
  for (const tabKey of ['one', 'one', 'other']) seen.push(mainOf(await get(site.origin, { tabKey })))
  expect(seen).toEqual(['0,', '1,', '0,'])
  expect(site.requests.filter((path) => path === '/app.js')).toHaveLength(2)
})
