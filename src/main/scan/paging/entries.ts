import { crc32 } from 'node:zlib'
import { countsOf } from '../../../shared/counts'
import { addressKey, anchorOf } from '../../extract/address'
import type { Link } from '../../extract/links'
import type { Reading } from '../../extract/reading'

/** A link or a message, as far as paging needs to know it. */
export interface Entry {
  /** Checksums of what it can be known by, the surest first. Any one is enough, so it may move to a new address. */
  signs: number[]
  dateMs: number | null
  /** Its article turned out to be an item of an earlier scan. */
  isStored?: boolean
}

const signsOf = (...names: (string | null | false)[]) => [
  ...new Set(names.flatMap((name) => (name ? crc32(name) : []))),
]

export const timeOf = (iso: string | null | undefined): number | null => (iso ? Date.parse(iso) : null)

export function entryOfLink({ headline, entry }: Link, key: string): Entry {
  return {
    signs: signsOf(key, headline),
    dateMs: timeOf((entry?.core.published ?? entry?.listed?.date)?.iso) ?? entry?.fed?.dateMs ?? null,
  }
}

export function entryOfMessage(
  { ownId, guid, values, date }: Reading,
  pageUrl: string,
  ignoreParams?: string[],
): Entry {
  const { link, title, text, published } = values
  const linkKey = link && addressKey(link, ignoreParams) + anchorOf(link)
  const ownLink = linkKey !== addressKey(pageUrl, ignoreParams) && linkKey
  const heading = title && `${title} ${date?.isRelative ? '' : (date?.printed ?? '')}`
  return {
    signs: signsOf(ownId && `id ${ownId}`, ownLink, guid ? `guid ${guid}` : null, text, heading),
    dateMs: timeOf(published),
  }
}

/** The order that a list's dates show clearly, allowing for an entry or two that are pinned. */
export function orderOf(entries: Entry[]): 'newest-first' | 'oldest-first' | undefined {
  const datesMs = entries.flatMap(({ dateMs }) => dateMs ?? [])
  const changes = datesMs.slice(1).map((dateMs, at) => Math.sign(dateMs - (datesMs[at] ?? dateMs)))
  const countOf = (sign: number) => changes.filter((each) => each === sign).length
  const runs = (sign: number) =>
    countOf(sign) >= Math.max(3, entries.length / 2) && countOf(-sign) <= 1 + entries.length / 50
  return runs(-1) ? 'newest-first' : runs(1) ? 'oldest-first' : undefined
}

/** Drops the signs that tell nothing apart, such as "Read more", and the entries that are left with none. */
export function withDistinctSigns(entries: Entry[]): Entry[] {
  const uses = countsOf(entries.flatMap(({ signs }) => signs))
  // Alone on its page, an entry cannot show which of its words all others share.
  for (const entry of entries)
    entry.signs = entry.signs.filter((sign, at) => (entries.length > 1 ? uses.get(sign) === 1 : at === 0))
  return entries.filter(({ signs }) => signs.length > 0)
}
