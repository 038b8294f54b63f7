import { chooseFirst } from './choose'
import { AT, DATE_GLUE, LABELS } from './common-words'
import { Cursor, type Passage } from './cursor'
import { findDates, type Sighting } from './find'
import { readFormatted } from './format'
import { localesWriting } from './languages'
import { type Lexicon, lexiconFor } from './lexicon'
import { knownLocale } from './locale'
import { readMachineDate } from './machine'
import { normalize, tokenize } from './tokens'
import { type DateContext, type DateResult, NOT_A_DATE } from './types'

export type { DateContext, DateResult } from './types'

/** A date is sought in this much of a text. */
const SEARCHED_CHARS = 4000
/** Read past that limit, so that a date which crosses it is not cut into another. */
const LONGEST_DATE_CHARS = 200

/** The texts of two elements often meet with no space: "05.03.202614:30". */
const DATE_TOUCHING_TIME = /(?<!\d)20\d\d(?:[./-]\d\d[./-]\d\d)?(?=\d\d?:\d\d)/g

function ownLocales({ language }: DateContext): string[] {
  return [...new Set([knownLocale(language)?.baseName ?? 'en', 'en'])]
}

function* allLexicons(text: string, context: DateContext): Iterable<Lexicon> {
  for (const locale of ownLocales(context)) yield lexiconFor(locale)
  for (const locale of localesWriting(text)) yield lexiconFor(locale)
}

/** The words that might give a date, or a better one, in some other language. */
function unexplainedWords({ tokens, context }: Passage, found: Sighting | undefined): string {
  const words = tokens
    .filter((_, index) => !found || index < found.start || index >= found.end)
    .filter(({ kind, key }) => kind === 'word' && ![LABELS, AT, DATE_GLUE].some((table) => table.word(key)))
    .map(({ text }) => text)
    .join(' ')
  // A foreign weekday may stand between a numeric date and its time.
  const missedTime = tokens
    .slice(found?.end)
    .some(({ text }, index, rest) => text === ':' && rest[index - 1]?.kind === 'number')
  if (found?.strength !== 'full' || missedTime) return words
  // Otherwise a complete date is doubted only beside a script that the page's language does not explain.
  const isLatin = (knownLocale(context.language)?.maximize().script ?? 'Latn') === 'Latn'
  return isLatin ? words.replace(/\p{sc=Latin}/gu, '') : ''
}

function hasDateWords({ tokens }: Passage, words: Lexicon): boolean {
  const tables = [words.months, words.days, words.ages, words.units, words.weekdays, words.dayPeriods]
  return tokens.some((_, index) => tables.some((table) => table.at(tokens, index)))
}

function readPrinted(passage: Passage): Sighting | undefined {
  const own = ownLocales(passage.context)
  const sightings = own.flatMap((locale) => findDates(new Cursor(passage, lexiconFor(locale))))
  const found = chooseFirst(sightings)
  const scripts = own.map((locale) => lexiconFor(locale).script)
  const others = localesWriting(unexplainedWords(passage, found))
    .filter((locale) => !own.includes(locale))
    .map(lexiconFor)
    .filter((words) => hasDateWords(passage, words))
    .flatMap((words) => findDates(new Cursor(passage, words, scripts.includes(words.script))))
  return others.length > 0 ? chooseFirst([...sightings, ...others]) : found
}

/** Reads the first date in a text, as a site printed it. See docs/dates.md. */
export function readDate(text: string, context: DateContext): DateResult {
  const machineDate = context.format ? undefined : readMachineDate(text.trim(), context)
  if (machineDate) return machineDate
  const original = text.replace(/\s{2,}/g, ' ').slice(0, SEARCHED_CHARS + LONGEST_DATE_CHARS)
  const head = normalize(original)
  if (context.format) return readFormatted(head, context.format, context, () => allLexicons(head, context))
  const normalizedDate = readMachineDate(head, context)
  if (normalizedDate) return normalizedDate
  const spaced = head.replace(DATE_TOUCHING_TIME, '$& ')
  const tokens = tokenize(spaced)
  const found = readPrinted({ original, text: spaced, tokens, context })
  return found && (tokens[found.start]?.start ?? 0) < SEARCHED_CHARS ? found.result : NOT_A_DATE
}
