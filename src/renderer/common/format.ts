import type { FeedFormat } from '../../shared/item'

export const FORMAT_NAMES: Record<FeedFormat, string> = {
  rss: 'RSS',
  atom: 'Atom',
  json: 'JSON Feed',
  jsonl: 'JSON Lines',
  csv: 'CSV',
  xml: 'XML',
}

/** For a name within a sentence, where there can be no `<bdi>`: it keeps its own direction. */
export const isolated = (name: string): string => `\u2068${name}\u2069`

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} kB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`
}

export const formatMs = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`)

const relative = new Intl.RelativeTimeFormat('en', { style: 'short' })
const UNITS_MS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const

export function formatRelative(iso: string, nowMs: number): string {
  const aheadMs = Date.parse(iso) - nowMs
  const fitting = UNITS_MS.find(([, unitMs]) => Math.abs(aheadMs) >= unitMs)
  if (!fitting) return aheadMs > 0 ? 'in a moment' : 'just now'
  return relative.format(Math.round(aheadMs / fitting[1]), fitting[0])
}

/** Keeps the date's own offset, so that it can be compared with what the site prints. */
export const formatPublished = (iso: string): string =>
  iso.replace(/T(\d\d:\d\d)[\d:.]*(.*)/, (_, time, offset) => ` ${time} ${offset === 'Z' ? 'UTC' : offset}`)

const moments = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' })

export const formatMoment = (iso: string): string => moments.format(new Date(iso))

export const formatSpan = (fromIso: string, toIso: string): string =>
  moments.formatRange(new Date(fromIso), new Date(toIso))

const ESCAPED_CHARACTER = /%[c-f][\da-f](%[89ab][\da-f])+/gi

/** Unescapes the visible characters beyond ASCII and no others, so that it is still the same address. */
export const readableAddress = (address: string): string =>
  address.replace(ESCAPED_CHARACTER, (escaped) => {
    try {
      const character = decodeURI(escaped)
      return /[\p{C}\p{Z}]/u.test(character) ? escaped : character
    } catch {
      return escaped
    }
  })

/** An address for people to read: letters of other scripts unescaped, and no origin where it is `base`'s. */
export function shortAddress(address: string, base?: string): string {
  const url = URL.parse(address)
  const isLocal = url && base && url.origin === URL.parse(base)?.origin
  const short = isLocal ? url.pathname + url.search + url.hash : address.replace(/^https?:\/\//, '')
  try {
    return decodeURI(short)
  } catch {
    return short
  }
}
