import { addressKey, anchorOf, looksPermanent } from '../../extract/address'
import { digest } from '../../extract/digest'
import type { Reading } from '../../extract/reading'
import { isBareDay } from '../../extract/values'
import type { Items, StoredItem } from '../../store/items'
import { agrees, hasSameTitle, isNextIssue, isOnOtherDay, isWhollyDifferent } from './story'

/*
 * A feed's guid is evidence, and no proof as the value of an `id` rule is. Feeds change their scheme when they move,
 * make up new guids on every fetch, number their entries from the top, and give today's entry yesterday's guid.
 */

const keyOf = (guid: string) => `guid:${digest(guid)}`
export const guidKeysOf = ({ guid }: Reading): string[] => (guid ? [keyOf(guid)] : [])

export const hasOtherGuid = ({ notes }: StoredItem, { guid }: Reading): boolean =>
  !!notes.guid && !!guid && notes.guid !== guid

const placeOf = ({ values: { link } }: StoredItem | Reading) => link && addressKey(link) + anchorOf(link)

function isAtSameMoment({ values: old }: StoredItem, { values: now }: Reading): boolean {
  if (!old.published || !now.published || isBareDay(now.published)) return false
  return Date.parse(old.published) === Date.parse(now.published)
}

/** Whether an entry may be an edit of an item, by what the two say. */
export function mayBeEdit(item: StoredItem, reading: Reading): boolean {
  if (isWhollyDifferent(item, reading)) return isAtSameMoment(item, reading)
  if (!isOnOtherDay(item.notes, reading) || isAtSameMoment(item, reading)) return true
  const hasSameText = !!item.values.text && item.values.text === reading.values.text
  return hasSameText || (!!item.values.title && hasSameTitle(item, reading) && !isNextIssue(item, reading))
}

/** The item that has had an entry's guid, unless the entry is plainly another. */
export function itemWithGuid(items: Items, reading: Reading): StoredItem | undefined {
  const item = reading.guid ? items.byKey(keyOf(reading.guid)) : undefined
  if (!item) return undefined
  const [before, now] = [placeOf(item), placeOf(reading)]
  if (before && now && before !== now) {
    const isKin = isAtSameMoment(item, reading) && !isWhollyDifferent(item, reading)
    return isKin || agrees(item, reading) || (hasSameTitle(item, reading) && mayBeEdit(item, reading))
      ? item
      : undefined
  }
  const isPermalink = before === now && !!reading.values.link && looksPermanent(reading.values.link)
  // An edit moves the date on in a feed that has only that of the last change.
  const isBumped = isPermalink || !!reading.date?.isOfEdit
  const isIt = isWhollyDifferent(item, reading) ? isPermalink && !isOnOtherDay(item.notes, reading) : isBumped
  return isIt || mayBeEdit(item, reading) ? item : undefined
}

/** Whether the entries that have been recognised have kept their guids; undefined where none shows it. */
export function areGuidsKept(pairs: [Reading, StoredItem][]): boolean | undefined {
  const telling = pairs.filter(([{ guid }, { notes }]) => guid && notes.guid)
  const changedCount = telling.filter(([reading, item]) => hasOtherGuid(item, reading)).length
  return telling.length === 0 ? undefined : changedCount <= telling.length / 2
}

/** Guids that are new on every fetch would otherwise pile up. */
export function forgetOldGuids(items: Items, pairs: [Reading, StoredItem][]): void {
  for (const [reading, item] of pairs)
    if (item.notes.guid && hasOtherGuid(item, reading)) items.forgetKey(keyOf(item.notes.guid))
}
