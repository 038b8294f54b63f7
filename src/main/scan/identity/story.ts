import { looksPermanent } from '../../extract/address'
import { likeness, shareIn, wordsOf } from '../../extract/likeness'
import type { Reading } from '../../extract/reading'
import { fold } from '../../page/text'
import type { ItemNotes, StoredItem } from '../../store/items'

/** Where a reading was made, and with which rules. */
export interface Origin extends Pick<ItemNotes, 'rules' | 'idRule' | 'encoding'> {
  configurator: number
  pageKey: string
}

type Dated = Pick<Reading, 'date'>

export const hasNewRules = (item: StoredItem, origin: Origin): boolean =>
  item.configurator === origin.configurator && item.notes.rules !== origin.rules

/** The same `id` rule gave them different values, so they are two items whatever else they share. */
export const hasOtherId = ({ notes }: StoredItem, { ownId }: Reading, { idRule }: Origin): boolean =>
  notes.idRule === idRule && notes.ownId !== null && ownId !== null && notes.ownId !== ownId

export function isOnOtherDay({ date: a }: Dated, { date: b }: Dated): boolean {
  if (!a || !b || a.isRelative || b.isRelative || a.printed === b.printed) return false
  return !a.iso || !b.iso || a.iso.slice(0, 10) !== b.iso.slice(0, 10)
}

/** Whether what an item says still stands on the page, though the rules now cut it differently. */
export function isStillThere({ values }: StoredItem, { surroundings }: Reading): boolean {
  return shareIn(wordsOf(values.text ?? values.title), wordsOf(surroundings)) >= 0.9
}

const hasSameTitle = ({ values }: StoredItem, reading: Reading) =>
  fold(values.title ?? '') === fold(reading.values.title ?? '')

/** The strict test, for joining two addresses. */
export function agrees(item: StoredItem, reading: Reading): boolean {
  const [a, b] = [item.values.text, reading.values.text]
  if (isOnOtherDay(item.notes, reading)) return false
  if (!a || !b) return hasSameTitle(item, reading)
  return hasSameTitle(item, reading) ? likeness(wordsOf(a), wordsOf(b)) >= 0.6 : a === b && a.length >= 200
}

/** The lenient test, for what one address shows now and showed before: an edit, or the next story in its place? */
export function isSameStory(item: StoredItem, reading: Reading, origin: Origin, address: string): boolean {
  const [old, now] = [item.values, reading.values]
  const isPermanent = looksPermanent(address)
  if (hasOtherId(item, reading, origin)) return false
  // Another configurator, or another listing, may well word it differently.
  if (item.configurator !== origin.configurator || (isPermanent && item.pageKey !== origin.pageKey)) return true
  if (hasNewRules(item, origin) && (item.notes.encoding !== origin.encoding || isStillThere(item, reading))) return true

  const isNewIssue = !isPermanent && isOnOtherDay(item.notes, reading)
  if (isNewIssue && !hasSameTitle(item, reading)) return false
  const [oldWords, newWords] = [wordsOf(old.text), wordsOf(now.text)]
  const overlap = Math.max(shareIn(oldWords, newWords), shareIn(newWords, oldWords))
  if (likeness(oldWords, newWords) >= 0.5 || overlap >= 0.8) return true
  const hasTexts = !!old.text && !!now.text
  const hasLikeTitle = likeness(wordsOf(old.title), wordsOf(now.title)) >= 0.5
  if (isPermanent) return hasLikeTitle || !hasTexts
  return !isNewIssue && (hasTexts ? !!now.title && hasSameTitle(item, reading) : hasLikeTitle)
}
