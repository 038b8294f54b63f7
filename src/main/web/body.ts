import { pipeline, type Transform } from 'node:stream'
import {
  brotliDecompressSync,
  constants,
  createBrotliDecompress,
  createGunzip,
  createInflate,
  createInflateRaw,
  gunzipSync,
} from 'node:zlib'
import { LIMITS } from '../../shared/limits'
import { ProblemError } from '../../shared/problem'
import { declaredMedia, type Media, SNIFFED_BYTES, sniffedMedia } from './media'

type Chunks = AsyncIterable<Buffer>

export const ACCEPT_ENCODING = 'gzip, deflate, br'

const MB = 1024 * 1024
/** A rendered page asks for `data`, and for `code`: its scripts and styles. */
const MAX_BYTES = { page: LIMITS.pageBytes, data: LIMITS.pageBytes, code: 20 * MB, asset: 10 * MB, robots: MB / 2 }
const MAX_CODINGS = 3
/** Most pages are smaller, and setting up streams for one costs more than unpacking it. */
const AT_ONCE_BYTES = MAX_BYTES.robots

export type Purpose = keyof typeof MAX_BYTES

const hasZlibHeader = (head: Buffer): boolean =>
  head.length >= 2 && (head.readUInt8(0) & 0x0f) === 8 && head.readUInt16BE(0) % 31 === 0

const DECODERS = new Map<string, (head: Buffer) => Transform>([
  ['gzip', () => createGunzip()],
  ['x-gzip', () => createGunzip()],
  ['br', () => createBrotliDecompress()],
  ['deflate', (head) => (hasZlibHeader(head) ? createInflate() : createInflateRaw())],
])

const isGzip = (head: Buffer): boolean => head[0] === 0x1f && head[1] === 0x8b

/** Whether a gzip file begins as XML, a JSON Feed or a list of addresses does. Any other is a document. */
function holdsFeed(head: Buffer): boolean {
  try {
    const start = gunzipSync(head.subarray(0, SNIFFED_BYTES), { finishFlush: constants.Z_SYNC_FLUSH })
    const text = start.toString('latin1').replaceAll('\0', '')
    return /^[\s\x80-\xff]*(?:https?:\/\/|<[?!]|<(?:\w+:)?(?:urlset|sitemapindex|rss|feed|rdf)|\{.*jsonfeed)/is.test(
      text,
    )
  } catch {
    return false
  }
}

const tooLarge = (purpose: Purpose) =>
  new ProblemError({
    code: 'too-large',
    message: `The ${purpose} is larger than the limit of ${MAX_BYTES[purpose] / MB} MB.`,
    fix: "Use an address that gives less at a time, or narrow the source's path to leave this one out.",
  })

/** Looks at the first bytes of a stream and leaves them in it. A `head` shorter than was asked for is all of it. */
async function peek(chunks: Chunks, leastBytes: number): Promise<{ head: Buffer; whole: Chunks }> {
  const iterator = chunks[Symbol.asyncIterator]()
  const parts: Buffer[] = []
  for (let size = 0; size < leastBytes; ) {
    const next = await iterator.next()
    if (next.done) break
    parts.push(next.value)
    size += next.value.length
  }
  const head = Buffer.concat(parts)
  return { head, whole: joined(head, iterator) }
}

async function* joined(head: Buffer, rest: AsyncIterator<Buffer>): Chunks {
  yield head
  yield* { [Symbol.asyncIterator]: () => rest }
}

/** Undefined for whatever is unusual, faulty or large, which is left to the streams. */
function decompressedAtOnce(raw: Buffer, contentEncoding: string): Buffer | undefined {
  if (contentEncoding === '') return raw
  const decompress = contentEncoding === 'gzip' ? gunzipSync : contentEncoding === 'br' ? brotliDecompressSync : null
  try {
    return decompress?.(raw, { maxOutputLength: AT_ONCE_BYTES, chunkSize: 128 * 1024 })
  } catch {
    return undefined
  }
}

async function decompressed(raw: Chunks, contentEncoding: string): Promise<Chunks> {
  const codings: string[] = contentEncoding.toLowerCase().match(/[\w-]+/g) ?? []
  if (codings.length > MAX_CODINGS || codings.includes('zstd')) {
    throw new ProblemError({
      code: 'unreadable',
      message: `The reply is compressed as "${contentEncoding}", which was not asked for and cannot be read.`,
      fix: "Tell the site's owner that the server ignores Accept-Encoding.",
    })
  }
  let chunks = raw
  // Other labels, such as "none" or "utf-8", are mistakes that browsers pass over too.
  for (const decoderFor of codings.reverse().flatMap((coding) => DECODERS.get(coding) ?? [])) {
    const { head, whole } = await peek(chunks, 2)
    // An error reaches whoever reads the decoder, so the callback has nothing to do.
    chunks = head.length === 0 ? whole : pipeline(whole, decoderFor(head), () => {})
  }
  return chunks
}

async function collect(chunks: Chunks, purpose: Purpose): Promise<Buffer> {
  const parts: Buffer[] = []
  let size = 0
  for await (const chunk of chunks) {
    parts.push(chunk)
    size += chunk.length
    if (size <= MAX_BYTES[purpose]) continue
    if (purpose !== 'robots') throw tooLarge(purpose)
    // RFC 9309 has the start of a long file obeyed. Half a line would be another rule.
    const start = Buffer.concat(parts, MAX_BYTES.robots)
    return start.subarray(0, start.lastIndexOf('\n') + 1)
  }
  return Buffer.concat(parts)
}

export interface Declared {
  mediaType: string
  contentEncoding: string
  length: number | null
}

/** Reads as much of a body as its purpose needs. The caller closes the stream. */
export async function readBody(
  raw: Chunks,
  declared: Declared,
  purpose: Purpose,
): Promise<Media & { body: Uint8Array }> {
  const isUnwanted = ({ nature }: Media) => purpose === 'page' && nature !== 'text'
  const isTooLong = purpose !== 'robots' && (declared.length ?? 0) > MAX_BYTES[purpose]

  // A sitemap may come as a gzip file, or be called one and not be.
  const known = purpose === 'page' && /gzip$/.test(declared.mediaType) ? undefined : declaredMedia(declared.mediaType)
  if (known && isUnwanted(known)) return { ...known, body: new Uint8Array() }
  if (known && isTooLong) throw tooLarge(purpose)

  const start = await peek(raw, known ? AT_ONCE_BYTES : 1)
  const body = known && start.head.length < AT_ONCE_BYTES && decompressedAtOnce(start.head, declared.contentEncoding)
  if (body && !isGzip(body)) return { ...known, body }

  const { head, whole } = await peek(await decompressed(start.whole, declared.contentEncoding), SNIFFED_BYTES)
  if (purpose === 'page' && isGzip(head) && holdsFeed(head)) {
    if (isTooLong) throw tooLarge(purpose)
    return { mediaType: 'text/plain', nature: 'text', body: await collect(await decompressed(whole, 'gzip'), purpose) }
  }
  const media = known ?? sniffedMedia(declared.mediaType, head)
  if (isUnwanted(media)) return { ...media, body: new Uint8Array() }
  if (isTooLong) throw tooLarge(purpose)
  return { ...media, body: await collect(whole, purpose) }
}
