import { ANY_NUMBER, keysOf, Phrases } from './phrases'
import type { Synonyms, Unit } from './synonyms'

/** Largest first. */
export const UNITS: Unit[] = ['year', 'month', 'week', 'day', 'hour', 'minute', 'second']

export interface UnitWord {
  unit: Unit
  /** The count that it means with no number: 1 in "час назад", 2 for a dual. */
  impliedCount?: number
  isAbbreviated?: boolean
}

/** A whole phrase. Its count is the number in it, if it has one. */
interface Age {
  unit: Unit
  count: number
  /** "Now" and "last week" are common in prose, unlike "5 minutes ago". */
  isHint: boolean
}

/** A language's words for times relative to now. */
export interface AgeWords {
  /** Days before today. */
  days: Phrases<number>
  ages: Phrases<Age>
  agoBefore: Phrases<true>
  agoAfter: Phrases<true>
  units: Phrases<UnitWord>
  counts: Phrases<number>
}

const STYLES = ['long', 'short', 'narrow'] as const
// One count from each plural class that any language has.
const PLURAL_COUNTS = [1, 2, 3, 4, 5, 7, 11, 20, 21]
const SYMBOLS: Partial<Record<Unit, string>> = { day: 'd', hour: 'h', minute: 'min,m', second: 's' }
const FEW = 3

interface Printed {
  keys: string[]
  unit: Unit
  count: number
  isAbbreviated: boolean
  /** Narrow forms such as "-5 min" have a unit to offer, but do not say "ago". */
  isSigned: boolean
}

function printAges(locale: string): Printed[] {
  const seen = new Set<string>()
  return STYLES.flatMap((style) => {
    const format = new Intl.RelativeTimeFormat(locale, { style })
    return UNITS.flatMap((unit) =>
      PLURAL_COUNTS.flatMap((count) => {
        const text = withAnyNumber(format.format(-count, unit))
        if (seen.has(text)) return []
        seen.add(text)
        return { keys: keysOf(text), unit, count, isAbbreviated: style !== 'long', isSigned: /^[-−]#/.test(text) }
      }),
    )
  })
}

const withAnyNumber = (text: string) => text.replace(/\p{Nd}+/u, ANY_NUMBER)

function sharedStart(lists: string[][]): string[] {
  const [first = []] = lists
  const length = first.findIndex((key, index) => key === ANY_NUMBER || lists.some((list) => list[index] !== key))
  return first.slice(0, Math.max(length, 0))
}

/** The words for "ago" are those that the phrases of different units share. */
function findAgo(printed: Printed[]): { before: string[]; after: string[] } {
  const samples = (['hour', 'minute', 'day'] as const).map(
    (unit) => printed.find((age) => age.unit === unit && age.keys.includes(ANY_NUMBER))?.keys ?? [],
  )
  return { before: sharedStart(samples), after: sharedStart(samples.map((keys) => keys.toReversed())).reverse() }
}

function without(keys: string[], before: string[], after: string[]): string[] {
  const start = before.every((key, index) => keys[index] === key) ? before.length : 0
  const hasAfter = after.every((key, index) => keys.at(index - after.length) === key)
  return keys.slice(start, hasAfter ? keys.length - after.length : undefined)
}

function addPrinted(words: AgeWords, locale: string): void {
  const printed = printAges(locale)
  const { before, after } = findAgo(printed)
  // In "för 5 minuter sedan" only the last word says that it is past.
  if (after.length > 0) words.agoAfter.add(after, true)
  else words.agoBefore.add(before, true)
  for (const { keys, unit, count, isAbbreviated, isSigned } of printed) {
    const name = without(keys, before, after)
    const hasNumber = keys.includes(ANY_NUMBER)
    if (!isSigned) words.ages.add(keys, { unit, count: hasNumber ? 1 : count, isHint: false })
    // Only a singular that differs from the plural says "one" by itself.
    const isSingular = count === 1 && printed.some((age) => age.unit === unit && age.count > 1 && !age.isAbbreviated)
    const impliedCount = !isAbbreviated && (isSingular || !hasNumber) ? count : undefined
    if (name.lastIndexOf(ANY_NUMBER) > 0) continue
    words.units.add(name[0] === ANY_NUMBER ? name.slice(1) : name, { unit, impliedCount, isAbbreviated })
  }
}

function addIdioms(words: AgeWords, locale: string): void {
  const format = new Intl.RelativeTimeFormat(locale, { numeric: 'auto' })
  // The past goes first: Hindi has one word for yesterday and tomorrow.
  for (const daysAgo of [0, 1, 2, -1]) {
    const text = format.format(-daysAgo, 'day')
    if (!/\p{Nd}/u.test(text)) words.days.add(keysOf(text), daysAgo)
  }
  const addHint = (text: string, unit: Unit, count: number) =>
    words.ages.add(keysOf(withAnyNumber(text)), { unit, count, isHint: true })
  addHint(format.format(0, 'second'), 'second', 0)
  for (const unit of ['year', 'month', 'week'] as const) addHint(format.format(-1, unit), unit, 1)
}

function addSynonyms(words: AgeWords, synonyms: Synonyms): void {
  for (const [daysAgo, list] of synonyms.days?.split(';').entries() ?? []) words.days.addList(list, daysAgo)
  for (const [index, list] of synonyms.counts?.split(';').entries() ?? []) words.counts.addList(list, index + 1)
  words.counts.addList(synonyms.half, 0.5).addList(synonyms.few, FEW)
  words.ages.addList(synonyms.now, { unit: 'second', count: 0, isHint: true })
  words.agoBefore.addList(synonyms.agoBefore, true)
  words.agoAfter.addList(synonyms.agoAfter, true)
  for (const unit of UNITS) {
    words.ages.addList(synonyms.ages?.[unit], { unit, count: 1, isHint: false })
    words.units.addList(synonyms.units?.[unit], { unit, isAbbreviated: true })
    words.units.addList(synonyms.singulars?.[unit], { unit, impliedCount: 1 })
    words.units.addList(synonyms.duals?.[unit], { unit, impliedCount: 2 })
  }
}

export function buildAgeWords(locale: string, synonyms: Synonyms): AgeWords {
  const words: AgeWords = {
    days: new Phrases(),
    ages: new Phrases(),
    agoBefore: new Phrases(),
    agoAfter: new Phrases(),
    units: new Phrases(),
    counts: new Phrases(),
  }
  addSynonyms(words, synonyms)
  addPrinted(words, locale)
  addIdioms(words, locale)
  for (const unit of UNITS) words.units.addList(SYMBOLS[unit], { unit, isAbbreviated: true })
  return words
}
