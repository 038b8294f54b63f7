import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import { rootCertificates } from 'node:tls'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test, vi } from 'vitest'
import { serve } from '../../support/serve'
import { codeOf, failureOf, html, redirect, testWeb, textOf } from './support'
import { CERTIFICATE, CERTIFICATE_FILE, serveTls } from './tls'

test.each([
  ['a server that never answers', () => {}],
  [
    'a slow drip',
    (_, response) => {
      const timer = setInterval(() => response.write('a'), 20)
      response.on('close', () => clearInterval(timer))
    },
  ],
  ['hops that are each in time', (...exchange) => setTimeout(() => redirect('/again')(...exchange), 120)],
])('%s times out', async (_name, handler) => {
  const { origin } = await serve(handler)
  expect(failureOf(await testWeb().get(origin, { timeoutMs: 300 }))).toMatchObject({
    code: 'timed-out',
    message: expect.stringContaining('0.3 s'),
  })
})

test('a lookup that hangs times out', async () => {
  const { get } = testWeb({ resolve: () => new Promise(() => {}) })
  expect(codeOf(await get('http://news.test/', { timeoutMs: 50 }))).toBe('timed-out')
})

test('an unknown name and a closed port are told apart', async () => {
  const { origin, close } = await serve(html(''))
  await close()
  const { get } = testWeb()
  expect(failureOf(await get(origin))).toMatchObject({ code: 'unreachable', message: expect.stringMatching(/refused/) })
  expect(failureOf(await get('http://news.invalid/')).message).toMatch(/name was not found/)
})

test.each(['destroy', 'resetAndDestroy'])('a kept-alive socket lost by %s is tried once more', async (drop) => {
  const used = new WeakSet()
  const { origin, requests } = await serve((request, response) => {
    if (used.has(request.socket)) return request.socket[drop]()
    used.add(request.socket)
    response.end('ok')
  })
  const { get } = testWeb()
  await get(`${origin}/1`)
  expect(textOf(await get(`${origin}/2`, { delayMs: 100 }))).toBe('ok')
  expect(requests).toEqual(['/1', '/2', '/2'])
})

test('a server that hangs up on a new socket is not asked again', async () => {
  const { origin, requests } = await serve((request) => request.socket.destroy())
  expect([codeOf(await testWeb().get(origin)), requests]).toEqual(['unreachable', ['/']])
})

test('an abort rejects with its reason', async () => {
  const stop = new AbortController()
  const { origin } = await serve(() => stop.abort(new Error('enough')))
  await expect(testWeb().get(origin, { signal: stop.signal })).rejects.toThrow('enough')
})

test('closing ends running, queued and later requests', async () => {
  const { origin, requests } = await serve(() => {})
  const { web, get } = testWeb()
  const replies = [get(origin), get(origin), get(origin)]
  await vi.waitFor(() => expect(requests).toHaveLength(2), 10_000)
  await web.close()
  expect((await Promise.all([...replies, get(origin)])).map(codeOf)).toEqual(Array(4).fill('closed'))
})

test('a socket that has closed is not kept in memory', async () => {
  setFlagsFromString('--expose-gc')
  const collectGarbage = runInNewContext('gc')
  const sockets = []
  const note = ({ socket }) => sockets.push(new WeakRef(socket))
  subscribe('undici:client:connected', note)
  const { origin } = await serve((_, response) => response.writeHead(200, { connection: 'close' }).end('tides'))
  const { get } = testWeb()
  for (let count = 0; count < 10; count++) await get(origin)
  unsubscribe('undici:client:connected', note)
  await vi.waitFor(() => {
    collectGarbage()
    expect(sockets.filter((socket) => !socket.deref()).length).toBeGreaterThan(5)
  }, 10_000)
})

test('a private authority is trusted only once it is given, and only for its names', async () => {
  const { port } = await serveTls(html('safe'))
  expect(failureOf(await testWeb().get(`https://wiki.test:${port}/`))).toMatchObject({
    code: 'certificate',
    fix: expect.stringContaining('`certificates` folder'),
  })
  const { get } = testWeb({ extraCa: [CERTIFICATE] })
  expect(textOf(await get(`https://wiki.test:${port}/`))).toBe('safe')
  expect(codeOf(await get(`https://other.test:${port}/`))).toBe('certificate')
})

test('extra authorities add to those of NODE_EXTRA_CA_CERTS', async () => {
  const { port } = await serveTls(html('safe'))
  const { get } = testWeb({ extraCa: rootCertificates.slice(0, 1), env: { NODE_EXTRA_CA_CERTS: CERTIFICATE_FILE } })
  expect(textOf(await get(`https://wiki.test:${port}/`))).toBe('safe')
})
