import { once } from 'node:events'
import { createServer } from 'node:http'
import { connect, createServer as createTcpServer } from 'node:net'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { proxyFor } from '../../../src/main/web/proxy'
import { serve } from '../../support/serve'
import { codeOf, echoHeaders, failureOf, html, reply, sentHeaders, testWeb, textOf } from './support'
import { CERTIFICATE, serveTls } from './tls'

afterEach(() => vi.unstubAllEnvs())

async function listening(server) {
  const sockets = []
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.close()
    for (const socket of sockets) socket.destroy()
  })
  return `127.0.0.1:${server.address().port}`
}

const splice = (socket, port) => socket.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(socket)

/** Leads every tunnel to one local port, whatever was asked for. */
const tunnelling = (port) => (request, socket) => {
  const isKnown = request.headers['proxy-authorization'] === `Basic ${btoa('ann:pw')}`
  if (!isKnown) return socket.end('HTTP/1.1 407 Who\r\n\r\n')
  socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n')
  splice(socket, port)
}

const tunnelTo = (port) => listening(createServer().on('connect', tunnelling(port)))

async function tlsTunnelTo(port) {
  const proxy = await serveTls(reply(405))
  proxy.server.on('connect', tunnelling(port))
  return `wiki.test:${proxy.port}`
}

const socksTo = (port) =>
  listening(
    createTcpServer(async (socket) => {
      await once(socket, 'data')
      socket.write(Buffer.from([5, 0]))
      await once(socket, 'data')
      socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]))
      splice(socket, port)
    }),
  )

function setProxyVariables(variables) {
  for (const name of ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY', 'NO_PROXY']) {
    vi.stubEnv(name.toLowerCase(), undefined)
    vi.stubEnv(name, variables[name])
  }
}

test.each([
  ['HTTP_PROXY', 'http://a.test/', null, { HTTP_PROXY: 'http://p.test:1' }, 'http://p.test:1/'],
  ['a bare HTTPS_PROXY', 'https://a.test/', null, { HTTPS_PROXY: 'p.test:1' }, 'http://p.test:1/'],
  ['a proxy reached by TLS', 'https://a.test/', null, { HTTPS_PROXY: 'https://p.test:1' }, 'https://p.test:1/'],
  ['ALL_PROXY', 'https://a.test/', null, { ALL_PROXY: 'socks5h://p.test:1' }, 'socks5://p.test:1'],
  ['NO_PROXY', 'http://a.test/', null, { HTTP_PROXY: 'p.test:1', NO_PROXY: 'a.test' }, undefined],
  ['loopback', 'http://127.0.0.1:2/', null, { HTTP_PROXY: 'p.test:1' }, undefined],
  ['`false`', 'http://a.test/', false, { HTTP_PROXY: 'p.test:1' }, undefined],
  ["the source's own", 'http://a.test/', 'own.test:2', { HTTP_PROXY: 'p.test:1' }, 'http://own.test:2/'],
])('choosing a proxy: %s', (_name, url, setting, variables, expected) => {
  setProxyVariables(variables)
  expect(proxyFor(new URL(url), setting)?.href).toBe(expected)
})

test('plain HTTP is forwarded with a login, for a name that only the proxy knows', async () => {
  const proxy = await serve(echoHeaders)
  const access = { proxy: proxy.origin.replace('//', '//ann:${PASS}@'), secrets: { PASS: 'p@/#' } }
  expect(sentHeaders(await testWeb().get('http://news.invalid/a?b', access))).toMatchObject({
    host: 'news.invalid',
    'proxy-authorization': `Basic ${btoa('ann:p@/#')}`,
  })
  expect(proxy.requests).toEqual(['http://news.invalid/a?b'])
})

test("the environment's proxy is used", async () => {
  const proxy = await serve(html('proxied'))
  setProxyVariables({ HTTP_PROXY: proxy.origin })
  expect(textOf(await testWeb().get('http://news.invalid/', { proxy: null }))).toBe('proxied')
})

test('the guard holds through a proxy', async () => {
  const proxy = await serve(html(''))
  for (const url of [proxy.origin, 'http://wiki.test/']) {
    expect(codeOf(await testWeb().get(url, { proxy: proxy.origin, privateHosts: [] }))).toBe('private-address')
  }
  expect(proxy.requests).toEqual([])
})

test.each([
  ['a tunnel', async (port) => `http://ann:pw@${await tunnelTo(port)}`],
  ['a tunnel inside TLS', async (port) => `https://ann:pw@${await tlsTunnelTo(port)}`],
  ['SOCKS5', async (port) => `socks5://${await socksTo(port)}`],
])('TLS through %s is checked against the extra authorities', async (_name, proxyTo) => {
  const proxy = await proxyTo((await serveTls(html('safe'))).port)
  const { get } = testWeb({ extraCa: [CERTIFICATE] })
  expect(textOf(await get('https://wiki.test/', { proxy }))).toBe('safe')
  expect(codeOf(await get('https://other.test/', { proxy }))).toBe('certificate')
  expect(codeOf(await testWeb().get('https://wiki.test/', { proxy }))).toBe('certificate')
})

test("a proxy's failures are named as its own", async () => {
  const refusing = await serve(reply(407, {}, 'Who are you?'))
  const gone = await serve(html(''))
  const tunnel = await tunnelTo((await serveTls(html(''))).port)
  await gone.close()
  for (const [url, proxy, words] of [
    ['http://wiki.test/', refusing.origin, /407/],
    ['https://wiki.test/', `ann:wrong@${tunnel}`, /407/],
    ['http://wiki.test/', gone.origin, /refused/],
    ['https://wiki.test/', gone.origin, /refused/],
    ['http://wiki.test/', gone.origin.replace('http', 'socks5'), /refused/],
    ['http://wiki.test/', gone.origin.replace('http', 'socks4'), /SOCKS5/],
  ]) {
    const problem = failureOf(await testWeb().get(url, { proxy }))
    expect(problem).toMatchObject({ code: 'proxy', message: expect.stringMatching(words) })
  }
})
