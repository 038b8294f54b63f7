import { DAY_MS } from '../../../shared/duration'
import { givesMessages, type Source } from '../../../shared/source/types'
import { digest } from '../../extract/digest'
import { isSameHeadline } from '../../extract/likeness'
import { passageShare } from '../../extract/passages'
import type { Reading } from '../../extract/reading'
import { slugOf } from '../../extract/slug'
import { isBareDay } from '../../extract/values'
import { squeezed } from '../../page/text'
import type { Items, StoredItem } from '../../store/items'
import type { Article } from './articles'
import { hasNewRules, hasOtherSerial, type Provenance } from './story'

const LEAST_LINE_LENGTH = 60
const LEAST_TITLE_LENGTH = 15
const OPENING_LENGTH = 50
/** A move may change the zone that dates are shown in, and with it the day. */
const SAME_DAY_MS = DAY_MS
/** No notice from a form is this long. */
const LONG_TEXT = 1000
const FULL_TEXT = 200
const MOST_WORDED = 300

export const nameKeyOf = (title: string | null): string[] => (title ? [`named:${digest(squeezed(title))}`] : [])

/** The openings of a text's two longest paragraphs, which a new design's trimmings leave alone. */
function passageKeysOf(text: string | null): string[] {
  const lines = (text ?? '').split('\n').filter(({ length }) => length >= LEAST_LINE_LENGTH)
  return lines
    .sort((a, b) => b.length - a.length)
    .slice(0, 2)
    .map((line) => `says:${digest(squeezed(line.slice(0, OPENING_LENGTH * 2)).slice(0, OPENING_LENGTH))}`)
}

/** The keys by which an article is found again at another address. */
export const wordingKeysOf = ({ title, text }: StoredItem['values']): string[] => [
  ...nameKeyOf(title),
  ...passageKeysOf(text),
]

/** Gives those keys, once, to the latest articles of a database of the first format. */
export function addWordingKeys(items: Items, { configurators }: Source): void {
  if (!items.takeUnworded()) return
  for (const [configurator, { structure }] of configurators.entries()) {
    if (givesMessages(structure)) continue
    for (const { seq, values } of items.latest(configurator, MOST_WORDED)) items.addKeys(seq, wordingKeysOf(values))
  }
}

function daysOf(item: StoredItem, reading: Reading): 'same' | 'other' | 'unknown' {
  const [old, now] = [item.values.published, reading.values.published]
  if (!old || !now) return 'unknown'
  const isOneBare = isBareDay(old) !== isBareDay(now)
  return Math.abs(Date.parse(old) - Date.parse(now)) < SAME_DAY_MS * (isOneBare ? 1.5 : 1) ? 'same' : 'other'
}

/**
 * Whether a page at a new address is an item that has left its old one. A repeat is a lesser harm than a loss, so the
 * less that title, day and slug agree, the more of the text must.
 */
export function hasMovedHere(
  items: Items,
  item: StoredItem,
  { reading, headline }: Article,
  provenance: Provenance,
): boolean {
  const [old, now] = [item.values, reading.values]
  const days = daysOf(item, reading)
  const hasSameSlug = slugOf(old.link) !== '' && slugOf(old.link) === slugOf(now.link)
  const isNamedAlike = [now.title, headline].some((name) => !!name && squeezed(name) === squeezed(old.title))
  if (!isNamedAlike && hasOtherSerial(item, reading)) return false
  if (item.isPurged) return isNamedAlike && (days === 'same' || (days === 'unknown' && hasSameSlug))
  const length = Math.min(old.text?.length ?? 0, now.text?.length ?? 0)
  const overlap = Math.max(passageShare(old.text, now.text), passageShare(now.text, old.text))

  // The rules may be missing the text, on either side of the move.
  if (isNamedAlike && days === 'same' && (hasSameSlug || (!old.text && !now.text))) return true
  if (isNamedAlike || (hasSameSlug && isSameHeadline(old.title, now.title))) {
    if (length >= LONG_TEXT) return overlap >= { same: 0.6, unknown: 0.85, other: hasSameSlug ? 0.93 : 0.98 }[days]
    const mayHaveTrimmings = hasSameSlug || (length >= FULL_TEXT && (days === 'same' || hasNewRules(item, provenance)))
    return days !== 'other' && overlap >= (mayHaveTrimmings ? 0.8 : 0.99)
  }
  // A text that several items have is the site's own, such as a paywall's or a podcast's.
  if (days === 'other' || passageKeysOf(old.text).every((key) => items.isShared(key))) return false
  if (length >= LONG_TEXT) return overlap >= (hasSameSlug && days === 'same' ? 0.6 : 0.9)
  return length >= FULL_TEXT && (hasSameSlug ? overlap >= 0.8 : days === 'same' && overlap >= 0.99)
}

/** Whether a page that says just what a stored item does is that item after a move, and no wall that both links met. */
export function isTwinsNewAddress(twin: StoredItem, { url, headline, isListed }: Article): boolean {
  const [slug, title] = [slugOf(url), squeezed(twin.values.title)]
  const isNamed = title.length >= LEAST_TITLE_LENGTH && squeezed(headline).includes(title)
  return twin.hasArrived && !isListed(twin.pageKey) && (isNamed || (slug !== '' && slug === slugOf(twin.values.link)))
}
