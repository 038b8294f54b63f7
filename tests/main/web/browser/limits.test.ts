import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { serve } from '../../../support/serve'
import { codeOf, downloadOf, failureOf, hostsOf, redirect, reply, servePages } from '../support'
import { CERTIFICATE, serveTls } from '../tls'
import { app, json, mainOf, renderingWeb, sharedWeb, sourceOf } from './support'

const { get } = sharedWeb()
const SECRET = 'tide-table-42'
const CORS = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' }

/** A second site, which notes all that it is told. */
async function otherSite() {
  const heard = []
  const served = await serve(async (request, response) => {
    heard.push(JSON.stringify([request.method, request.url, request.headers, await text(request)]))
    json('abroad', CORS)(request, response)
  }, '127.0.0.2')
  return { ...served, heard }
}

test('a host that the guard refuses is reached in no way', async () => {
  const other = await otherSite()
  const udp = createSocket('udp4').on('message', () => other.heard.push('a datagram'))
  await once(udp.bind(0, '127.0.0.2'), 'listening')
  onTestFinished(() => void udp.close())
  const body = `<main></main><script src="${other.origin}/script"></script><link rel="stylesheet" href="${other.origin}/style">
    <link rel="prefetch" href="${other.origin}/prefetch"><iframe src="${other.origin}/frame"></iframe><iframe src="/away"></iframe>`
  const site = await servePages({
    '/': app(
      `const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.2:${udp.address().port}' }] })
      peer.createDataChannel('')
      peer.setLocalDescription()
      navigator.serviceWorker.register('/worker.js')
      open('${other.origin}/pop-up')
      const socket = new WebSocket('${other.origin.replace('http', 'ws')}/socket')
      Promise.allSettled([fetch('${other.origin}/fetch'), fetch('/away'), new Promise((_, fail) => { socket.onclose = fail })])
        .then((all) => setTimeout(() => show('<p>' + all.map(({ status }) => status) + '</p>'), 1000))`,
      body,
    ),
    '/away': redirect(`${other.origin}/redirected`),
  })
  expect(mainOf(await get(site.origin, { waitFor: 'main p' }))).toBe('<p>rejected,rejected,rejected</p>')
  expect(other.heard).toEqual([])
  expect(site.requests).not.toContain('/worker.js')
})

test.each([
  ['a refused host', `location = '/away'`, 'private-address'],
  ['a page that robots.txt forbids', `location = '/to-private'`, 'robots'],
  ['an error page', `location = '/missing'`, 'http-status'],
  ['itself, for ever', `location.reload()`, 'too-many-redirects'],
])('a page that goes on to %s has failed', async (_name, script, code) => {
  const other = await otherSite()
  const site = await servePages({
    '/robots.txt': reply(200, {}, 'User-agent: *\nDisallow: /private'),
    '/': app(script),
    '/away': redirect(other.origin),
    '/to-private': redirect('/private'),
  })
  expect(codeOf(await get(site.origin, { obeysRobots: true }))).toBe(code)
  expect([...other.heard, ...site.requests.filter((path) => path === '/private')]).toEqual([])
})

test('robots.txt holds for a page’s data', async () => {
  const site = await servePages({
    '/robots.txt': reply(200, {}, 'User-agent: *\nDisallow: /api'),
    '/': app(`fetch('/api').then(() => show('<p>Tides</p>'))`),
  })
  expect(codeOf(await get(site.origin, { obeysRobots: true, waitFor: 'main p' }))).toBe('robots')
  expect(site.requests).toEqual(['/robots.txt', '/'])
})

test('a page’s data is paced, and the wait does not count towards its time', async () => {
  const site = await servePages({
    '/': app(`Promise.all([1, 2, 3, 4].map((n) => fetch('/api?' + n))).then(() => show('<p>Tides</p>'))`),
    '/api': json(0),
  })
  const startMs = performance.now()
  expect(mainOf(await get(site.origin, { delayMs: 6000, timeoutMs: 20_000, waitFor: 'main p' }))).toBe('<p>Tides</p>')
  expect(performance.now() - startMs).toBeGreaterThan(23_900)
})

test('a site that asks for a pause in reply to a page’s request is left alone', async () => {
  const site = await servePages({ '/': app(`fetch('/api')`), '/api': reply(429, { 'retry-after': '600' }) })
  expect([codeOf(await get(site.origin)), codeOf(await get(site.origin))]).toEqual(['throttled', 'throttled'])
  expect(site.requests).toEqual(['/', '/api'])
})

test('headers and secrets stay with the start’s origin, while the page gets real replies', async () => {
  const other = await otherSite()
  const site = await servePages({
    '/': app(`(async () => {
      const token = await (await fetch('/token')).json()
      await Promise.allSettled([
        fetch('${other.origin}/plain', { method: 'POST', headers: { 'x-own': '1' }, body: 'hello', referrerPolicy: 'unsafe-url' }),
        fetch('${other.origin}/body', { method: 'POST', body: token }),
        fetch('${other.origin}/query?' + token),
        fetch('/away'),
      ])
      show('<p>' + token + ' has ' + token.length + '</p>')
    })()`),
    '/token': (request, response) => json(request.headers['x-token'])(request, response),
    '/away': redirect(`${other.origin}/redirected?${SECRET}`),
  })
  const access = { headers: { 'x-token': '${TOKEN}' }, secrets: { TOKEN: SECRET }, privateHosts: hostsOf(site, other) }
  const rendered = await get(`${site.origin}/?key=\${TOKEN}`, { ...access, expandsSecrets: true, waitFor: 'main p' })
  expect(mainOf(rendered)).toBe(`<p>\${TOKEN} has ${SECRET.length}</p>`)
  expect(downloadOf(rendered).url).toBe(`${site.origin}/?key=\${TOKEN}`)
  expect(other.heard.join()).not.toMatch(new RegExp(`${SECRET}|x-token`))
  expect(other.heard.filter((each) => /^\["POST","\/plain".*"hello"|redirected/.test(each))).toHaveLength(2)
})

test('another site’s page cannot read the source’s with its headers', async () => {
  const site = await servePages({
    '/': (request, response) => json(request.headers['x-token'] ?? 'none', CORS)(request, response),
  })
  const script = `fetch('${site.origin}').then((reply) => reply.json()).catch(() => 'none').then((text) => show('<p>' + text + '</p>'))`
  const other = await serve(app(script), '127.0.0.2')
  const access = { startOrigins: [site.origin], privateHosts: hostsOf(site, other), headers: { 'x-token': 'mine' } }
  expect(mainOf(await get(other.origin, { ...access, waitFor: 'main p' }))).toBe('<p>none</p>')
})

test('nor can it write there as it sends the tab back', async () => {
  const tokens = []
  const site = await servePages({
    '/': app(`show('<p>Home</p>')`),
    '/write': (request, response) => json(tokens.push(request.headers['x-token']))(request, response),
  })
  const script = `const write = () => fetch('${site.origin}/write', { method: 'POST', mode: 'no-cors', keepalive: true })
    onpagehide = write
    setInterval(write, 20)
    location = '${site.origin}'`
  const other = await serve(app(script), '127.0.0.2')
  const access = { startOrigins: [site.origin], privateHosts: hostsOf(site, other), headers: { 'x-token': 'mine' } }
  expect(mainOf(await get(other.origin, { ...access, waitFor: 'main p' }))).toBe('<p>Home</p>')
  expect(tokens).not.toContain('mine')
})

test('every request goes through the source’s proxy, under its User-Agent', async () => {
  const proxy = await serve((request, response) => {
    const page = app(
      `fetch('/api').then((reply) => reply.json()).then((agent) => show(agent + ' ' + navigator.userAgent))`,
    )
    ;(request.url.endsWith('/api') ? json(request.headers['user-agent']) : page)(request, response)
  })
  const site = await servePages({})
  expect(mainOf(await get(site.origin, { proxy: proxy.origin, userAgent: 'Tides/1' }))).toBe('Tides/1 Tides/1')
  expect(site.requests).toEqual([])
})

test.each([
  ['asks for too many files', `for (let n = 0; n < 520; n++) fetch('/api?' + n)`],
  ['asks for too many bytes at once', `for (let n = 0; n < 6; n++) fetch('/large?' + n)`],
  ['grows too large', `$('main').hidden = true; $('main').title = 'a'.repeat(21 * 2 ** 20)`],
])('a page that %s is refused', { timeout: 180_000 }, async (_name, script) => {
  const site = await servePages({ '/': app(script), '/api': json(0), '/large': json('a'.repeat(18 * 2 ** 20)) })
  expect(failureOf(await get(site.origin, { timeoutMs: 120_000, waitFor: 'main p, footer' })).code).toBe('too-large')
  expect(site.requests.length).toBeLessThanOrEqual(501)
})

test('a page that is caught in a loop times out, and the next one is read', async () => {
  const site = await servePages({ '/loop': app('for (;;);'), '/': app(`show('Tides')`) })
  expect(codeOf(await get(`${site.origin}/loop`, { timeoutMs: 1000, tabKey: 'one' }))).toBe('timed-out')
  expect(sourceOf(downloadOf(await get(site.origin, { tabKey: 'one' })))).toContain('<main>Tides</main>')
})

test('a private authority holds for a page and its data, and secure cookies are kept', async () => {
  const page = app(`fetch('/api').then((reply) => reply.json()).then(show)`, undefined, { 'set-cookie': 'a=1; Secure' })
  const { port } = await serveTls((request, response) =>
    (request.url === '/' ? page : json(request.headers.cookie, { 'set-cookie': '__Host-b=2; Secure; Path=/' }))(
      request,
      response,
    ),
  )
  const own = renderingWeb({ extraCa: [CERTIFICATE], env: { ...process.env, FEEDWRIGHT_LOOPBACK_ONLY: '' } })
  onTestFinished(() => own.web.close())
  const first = await own.get(`https://wiki.test:${port}/`)
  const second = await own.get(`https://wiki.test:${port}/`, { cookies: first.cookies })
  expect([mainOf(first), mainOf(second).split('; ').sort()]).toEqual(['a=1', ['__Host-b=2', 'a=1']])
})
