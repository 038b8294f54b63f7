import { likeness, shareIn, wordsOf } from '../../extract/likeness'
import type { Reading } from '../../extract/reading'
import { fold } from '../../page/text'
import type { ItemNotes, Items, StoredItem } from '../../store/items'

/** Where a reading was made, and with which rules. */
export interface Provenance extends Pick<ItemNotes, 'rules' | 'idRule' | 'encoding'> {
  configurator: number
  pageKey: string
  /** The core fields that those rules turn off, and the custom fields that they name. */
  fieldsOff: string[]
  customFields: string[]
  /** Whether a new item with that date is part of its source's backlog. */
  isBacklog?(published: string | null): boolean
}

type Dated = Pick<Reading, 'date'>
type Valued = Pick<Reading, 'values'>

const ALIKE = 0.5

export const hasNewRules = (item: StoredItem, provenance: Provenance): boolean =>
  item.configurator === provenance.configurator && item.notes.rules !== provenance.rules

/** The same `id` rule gave them different values, so they are two items whatever else they share. */
export const hasOtherId = ({ notes }: StoredItem, { ownId }: Reading, { idRule }: Provenance): boolean =>
  notes.idRule === idRule && notes.ownId !== null && ownId !== null && notes.ownId !== ownId

export function isOnOtherDay({ date: a }: Dated, { date: b }: Dated): boolean {
  if (!a || !b || a.isRelative || b.isRelative || a.printed === b.printed) return false
  return !a.iso || !b.iso || a.iso.slice(0, 10) !== b.iso.slice(0, 10)
}

/** Both titles hold a version, a reference or a date, such as 1.3, 2026/14 or #7, and not the same one. */
export function hasOtherSerial(a: Valued, b: Valued): boolean {
  const [first, second] = [a, b].map(({ values }) => values.title?.match(/\d+(?:[./-]\d+)+|[#№]\s?\d+/g)?.join())
  return !!first && !!second && first !== second
}

/** Whether what an item says still stands on the page, though the rules now cut it differently. */
export function isStillThere({ values }: StoredItem, { surroundings }: Reading): boolean {
  return shareIn(wordsOf(values.text ?? values.title), wordsOf(surroundings)) >= 0.9
}

export const hasSameTitle = (a: Valued, b: Valued) => fold(a.values.title ?? '') === fold(b.values.title ?? '')
const titleLikeness = (a: Valued, b: Valued) => likeness(wordsOf(a.values.title), wordsOf(b.values.title))

/** A text that has only grown or shrunk counts as wholly alike. */
function textLikeness(a: Valued, b: Valued): number {
  const [first, second] = [wordsOf(a.values.text), wordsOf(b.values.text)]
  return Math.max(shareIn(first, second), shareIn(second, first)) >= 0.9 ? 1 : likeness(first, second)
}

export const isWhollyDifferent = (a: Valued, b: Valued): boolean =>
  titleLikeness(a, b) < ALIKE && textLikeness(a, b) < ALIKE

/** A daily notice keeps its title and prints "today", so only its day and its text show that it is the next one. */
export function isNextIssue(item: StoredItem, reading: Reading): boolean {
  const [before, now] = [item.values.published, reading.values.published]
  return (
    !!before &&
    !!now &&
    now.slice(0, 10) > before.slice(0, 10) &&
    textLikeness(item, reading) < ALIKE &&
    !!reading.values.text
  )
}

/** The strict test, for joining two addresses. */
export function agrees(item: StoredItem, reading: Reading): boolean {
  const [a, b] = [item.values.text, reading.values.text]
  if (isOnOtherDay(item.notes, reading)) return false
  if (!a || !b) return hasSameTitle(item, reading)
  if (hasSameTitle(item, reading)) return likeness(wordsOf(a), wordsOf(b)) >= 0.6
  return a === b && (a.length >= 200 || (a.length >= 60 && titleLikeness(item, reading) > ALIKE))
}

/**
 * The item that has a reading's `id` value. Sites number threads and sections apart, and print 0 for "none", so the
 * value is no proof where something wholly different has it at the same time.
 */
export function itemWithId(
  items: Items,
  reading: Reading,
  provenance: Provenance,
  isMessage: boolean,
): StoredItem | undefined {
  const key = `id:${reading.ownId}`
  const item = reading.ownId === null ? undefined : items.byKey(key)
  if (item?.notes.ownId !== reading.ownId) return undefined
  const isAtHome = item.configurator === provenance.configurator && item.pageKey === provenance.pageKey
  const standsElsewhere =
    item.configurator !== provenance.configurator || !item.hasArrived || (isMessage && item.place > 0)
  const isDoubtful = !isAtHome && (standsElsewhere || items.isShared(key))
  return isDoubtful && !agrees(item, reading) && titleLikeness(item, reading) < ALIKE ? undefined : item
}

/**
 * The lenient test, for what one address shows now and showed before: an edit, or the next story in its place?
 * `isPermanent` tells an address that names one story from one such as `/latest`.
 */
export function isSameStory(item: StoredItem, reading: Reading, provenance: Provenance, isPermanent: boolean): boolean {
  if (hasOtherId(item, reading, provenance)) return false
  // Another configurator, or another listing, may well word it differently.
  if (item.configurator !== provenance.configurator || (isPermanent && item.pageKey !== provenance.pageKey)) return true
  const [titles, texts] = [titleLikeness(item, reading), textLikeness(item, reading)]
  const isReread = hasNewRules(item, provenance)
  if (isReread && (item.notes.encoding !== provenance.encoding || titles >= ALIKE || isStillThere(item, reading)))
    return true

  const [old, now] = [item.values, reading.values]
  const hasTexts = !!old.text && !!now.text
  // The rule finds a text at last, so what was stored was a page that stood in for it.
  const wasStandIn = !item.notes.byRule.includes('content') && reading.byRule.includes('content')
  if (isPermanent) return titles >= ALIKE || texts >= ALIKE || !hasTexts || wasStandIn

  const isSameTitle = !!now.title && hasSameTitle(item, reading)
  const isNewIssue = isOnOtherDay(item.notes, reading) || old.enclosure?.length !== now.enclosure?.length
  if (!isSameTitle && (isNewIssue || hasOtherSerial(item, reading))) return false
  if (!hasTexts)
    return !isOnOtherDay(item.notes, reading) && titles >= ALIKE && numbersOf(old.title) === numbersOf(now.title)
  // A short story may be half footer, so under a wholly new title more of the text must stay.
  return texts >= (titles > 0 || !now.title ? ALIKE : 0.8) || (isSameTitle && !isNewIssue)
}

const numbersOf = (text: string | null) => text?.match(/\d+/g)?.join()
