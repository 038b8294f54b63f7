import { randomBytes } from 'node:crypto'
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib'
import { expect, test, vi } from 'vitest'
import { LIMITS } from '../../../src/shared/limits'
import { serve } from '../../support/serve'
import { codeOf, downloadOf, html, reply, testWeb, textOf } from './support'

const PAGE = '<p>The ferry is back.</p>'.repeat(100)
const HTML = { 'content-type': 'text/html' }
const NOISE = gzipSync(randomBytes(50_000).toString('hex'))

async function fetched(handler, asking = {}) {
  const { origin } = await serve(handler)
  return testWeb().get(origin, asking)
}

const endless = (headers) => (_, response) => {
  const pour = () => {
    while (!response.destroyed && response.write(PAGE.repeat(20)));
  }
  response.writeHead(200, headers).on('drain', pour)
  pour()
}

const stalled = (headers, start) => (_, response) => response.writeHead(200, headers).write(start)
const dropped = (headers, start) => (request, response) =>
  response.writeHead(200, headers).write(start, () => request.socket.end())

test.each([
  ['gzip', 'gzip', gzipSync(PAGE), PAGE],
  ['gzip with junk after it', 'gzip', Buffer.concat([gzipSync(PAGE), Buffer.alloc(4)]), PAGE],
  ['deflate', 'Deflate', deflateSync(PAGE), PAGE],
  ['raw deflate', 'deflate', deflateRawSync(PAGE), PAGE],
  ['brotli', 'br', brotliCompressSync(PAGE), PAGE],
  ['two codings', 'gzip, br', brotliCompressSync(gzipSync(PAGE)), PAGE],
  ['a label that is no coding', 'UTF-8', PAGE, PAGE],
  ['an empty compressed body', 'gzip', '', ''],
])('reads %s', async (_name, coding, body, text) => {
  expect(textOf(await fetched(html(body, { 'content-encoding': coding })))).toBe(text)
})

test('reads a large compressed page from a server that closes after it', async () => {
  const text = randomBytes(2_000_000).toString('hex')
  const body = gzipSync(text)
  const headers = { 'content-encoding': 'gzip', connection: 'close', 'content-length': body.length }
  expect(textOf(await fetched(html(body, headers))) === text).toBe(true)
})

test.each([
  ['a page of just the limit', html(Buffer.alloc(LIMITS.pageBytes, 'a')), 'downloaded'],
  ['a byte more', html(Buffer.alloc(LIMITS.pageBytes + 1, 'a')), 'too-large'],
  ['a declared length past the limit', stalled({ ...HTML, 'content-length': 1e9 }, '<p>'), 'too-large'],
  ['an endless page', endless(HTML), 'too-large'],
  ['a bomb', html(gzipSync(Buffer.alloc(LIMITS.pageBytes * 3)), { 'content-encoding': 'gzip' }), 'too-large'],
  ['a body short of its length', dropped({ ...HTML, 'content-length': 9000 }, PAGE), 'cut-off'],
  ['the same, on a closing socket', dropped({ ...HTML, 'content-length': 9000, connection: 'close' }, PAGE), 'cut-off'],
  ['chunks that stop', dropped(HTML, PAGE), 'cut-off'],
  ['chunks that stop on a closing socket', dropped({ ...HTML, connection: 'close' }, PAGE), 'cut-off'],
  ['half a gzip stream', html(NOISE.subarray(0, 9000), { 'content-encoding': 'gzip' }), 'cut-off'],
  ['gzip on a dropped socket', dropped({ ...HTML, 'content-encoding': 'gzip' }, NOISE.subarray(0, 9000)), 'cut-off'],
  ['half a brotli stream', html(brotliCompressSync(PAGE).subarray(0, 20), { 'content-encoding': 'br' }), 'cut-off'],
  ['a coding that we did not ask for', html('x', { 'content-encoding': 'zstd' }), 'unreadable'],
  ['a damaged error page', reply(500, { 'content-encoding': 'gzip' }, PAGE), 'http-status'],
])('%s', async (_name, handler, outcome) => {
  expect(codeOf(await fetched(handler))).toBe(outcome)
})

test.each([
  ['application/pdf', PAGE, 'document', 'application/pdf'],
  ['application/vnd.openxmlformats-officedocument.wordprocessingml.document', PAGE, 'document'],
  ['application/epub+zip', PAGE, 'document'],
  ['audio/mpeg', PAGE, 'document'],
  ['image/svg+xml', PAGE, 'picture'],
  ['application/rss+xml', PAGE, 'text'],
  ['application/json', '{}', 'text'],
  ['application/octet-stream', PAGE, 'text'],
  ['application/octet-stream', '%PDF-1.7', 'document', 'application/pdf'],
  ['application/force-download', 'PK\x03\x04', 'document'],
  ['', PAGE, 'text'],
  ['', '\xff\xfe<\0p\0', 'text'],
  ['', '\x89PNG\r\n', 'picture', 'image/png'],
])('type "%s", case %#', async (type, body, nature, mediaType = type) => {
  const download = downloadOf(
    await fetched(reply(200, type ? { 'content-type': type } : {}, Buffer.from(body, 'latin1'))),
  )
  expect(download).toMatchObject({ nature, mediaType })
  expect(download.body).toHaveLength(nature === 'text' ? body.length : 0)
})

test.each(['video/mp4', 'application/octet-stream'])('a huge %s is described, and its socket let go', async (type) => {
  const closed = vi.fn()
  const page = await fetched((request, response) => {
    request.socket.on('close', closed)
    stalled({ 'content-type': type, 'content-length': 1e9 }, Buffer.alloc(1024))(request, response)
  })
  expect(downloadOf(page)).toMatchObject({ nature: 'document', length: 1e9 })
  await vi.waitFor(() => expect(closed).toHaveBeenCalled(), 10_000)
})

test('an asset is read whatever it is, up to a smaller limit', async () => {
  const picture = (bytes) => reply(200, { 'content-type': 'image/png' }, Buffer.alloc(bytes))
  expect(downloadOf(await fetched(picture(900), { purpose: 'asset' })).body).toHaveLength(900)
  expect(codeOf(await fetched(picture(LIMITS.pageBytes), { purpose: 'asset' }))).toBe('too-large')
})
