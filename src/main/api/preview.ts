import { randomBytes } from 'node:crypto'
import { decodeBuffer } from 'encoding-sniffer'
import { Hono } from 'hono'
import { LRUCache } from 'lru-cache'
import { isWebAddress } from '../../shared/address'
import { rewriteCss } from '../page/preview'
import type { Download, Reply } from '../web/types'

type Build = (assetPrefix: string) => Promise<string>
type FetchAsset = (url: string, signal: AbortSignal) => Promise<Reply>

export interface Previews {
  /** Returns the path of a new preview, which is built each time that path is asked for. */
  add(build: Build, fetchAsset: FetchAsset): string
  /** To be mounted at `/preview`. A preview's key is its only credential. */
  routes: Hono
}

const PREVIEWS_KEPT = 300
const EXPIRED = 'This preview has expired. Open the page again.'
/** For an asset opened by itself, such as an SVG picture with a script in it. */
const ASSET_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"
const ASSET_TYPE = /^(?:image|font)\/[\w.+-]+$/
/** Servers often send fonts and pictures under a generic type. These match the first bytes, in hexadecimal. */
const SIGNATURES = Object.entries({
  'image/png': /^89504e47/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^47494638/,
  'image/webp': /^52494646.{8}57454250/,
  'image/avif': /^.{8}66747970617669/,
  'image/x-icon': /^00000100/,
  'font/woff': /^774f4646/,
  'font/woff2': /^774f4632/,
  'font/ttf': /^00010000/,
  'font/otf': /^4f54544f/,
})

const assetPrefixOf = (key: string) => `/preview/${key}/asset/`

/** `assets` is an absolute address, because `'self'` would let the page reach the API. */
const pagePolicy = (assets: string) =>
  [
    'sandbox allow-same-origin',
    "default-src 'none'",
    `img-src ${assets} data:`,
    `style-src ${assets} 'unsafe-inline'`,
    `font-src ${assets} data:`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'self'",
  ].join('; ')

export function createPreviews(): Previews {
  const previews = new LRUCache<string, { build: Build; fetchAsset: FetchAsset }>({ max: PREVIEWS_KEPT })
  const routes = new Hono()

  routes.use(async (c, next) => {
    c.header('Content-Security-Policy', ASSET_POLICY)
    c.header('X-Content-Type-Options', 'nosniff')
    c.header('Referrer-Policy', 'no-referrer')
    c.header('X-DNS-Prefetch-Control', 'off')
    c.header('Cache-Control', 'no-store')
    await next()
  })

  routes.get('/:key/', async (c) => {
    const key = c.req.param('key')
    const preview = previews.get(key)
    if (!preview) return c.text(EXPIRED, 404)
    const html = await preview.build(assetPrefixOf(key))
    c.header('Content-Security-Policy', pagePolicy(new URL(assetPrefixOf(key), c.req.url).href))
    return c.html(html)
  })

  routes.get('/:key/asset/:address', async (c) => {
    const { key, address } = c.req.param()
    const preview = previews.get(key)
    if (!preview) return c.text(EXPIRED, 404)
    const url = URL.parse(address)
    if (!url || !isWebAddress(url)) return c.text('An asset needs an http(s) address.', 400)
    const { signal } = c.req.raw
    // The browser drops its requests whenever the operator moves on, which is no fault to report.
    const reply = await preview.fetchAsset(address, signal).catch((error: unknown) => {
      if (!signal.aborted) throw error
    })
    if (reply?.outcome !== 'downloaded') {
      return c.text(reply?.outcome === 'failed' ? reply.problem.message : 'The asset was not downloaded.', 502)
    }
    const asset = assetOf(reply.download, assetPrefixOf(key))
    if (!asset) return c.text('A preview loads only pictures, styles and fonts.', 415)
    return c.body(asset.body, 200, { 'Content-Type': asset.type, 'Cache-Control': 'private, max-age=3600' })
  })

  return {
    routes,
    add(build, fetchAsset) {
      const key = randomBytes(18).toString('base64url')
      previews.set(key, { build, fetchAsset })
      return `/preview/${key}/`
    },
  }
}

function assetOf({ url, body, mediaType, charset }: Download, assetPrefix: string) {
  const bytes = Buffer.from(body)
  if (mediaType === 'text/css') {
    const label = charset ?? /^@charset "([\w-]+)"/.exec(bytes.toString('latin1', 0, 64))?.[1]
    const css = decodeBuffer(bytes, { transportLayerEncodingLabel: label, defaultEncoding: 'utf-8' })
    return { type: 'text/css; charset=utf-8', body: rewriteCss(css, url, assetPrefix) }
  }
  const opening = bytes.toString('hex', 0, 12)
  const type = ASSET_TYPE.test(mediaType) ? mediaType : SIGNATURES.find(([, signature]) => signature.test(opening))?.[0]
  return type ? { type, body: bytes } : null
}
