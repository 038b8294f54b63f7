import { DAY_MS } from '../../../shared/duration'
import { type AgeWords, buildAgeWords } from './ages'
import type { Calendar } from './calendars'
import { cached } from './locale'
import { keysOf, Phrases } from './phrases'
import { SYNONYMS } from './synonyms'

export interface MonthName {
  month: number
  calendar: Calendar
  isAbbreviated: boolean
}

/** One language's words for dates. */
export interface Lexicon extends AgeWords {
  language: string
  script: string
  months: Phrases<MonthName>
  /** Sunday is 0. */
  weekdays: Phrases<{ weekday: number; isAbbreviated: boolean }>
  dayPeriods: Phrases<number>
  /** The words that its patterns put between the parts. */
  glue: Phrases<true>
  isYearFirst: boolean
  /** It writes "5. listopada", not "5 listopada". */
  hasDottedDay: boolean
}

// Twelve moments, a month apart, that fall on every weekday, in the morning and in the afternoon.
const SAMPLES = Array.from({ length: 12 }, (_, month) => new Date(Date.UTC(2024, month, 15, month % 2 ? 15 : 9)))
const OTHER_CALENDARS = [
  { calendar: 'persian', newYearMs: Date.UTC(2024, 2, 20), languages: ['fa', 'ps'] },
  { calendar: 'islamic-umalqura', newYearMs: Date.UTC(2024, 6, 7), languages: ['ar', 'fa', 'ur', 'en', 'id', 'ms'] },
] as const
const SHORTEST_ABBREVIATION = 3

const formatter = (locale: string, options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat(locale, { calendar: 'gregory', numberingSystem: 'latn', timeZone: 'UTC', ...options })

/** The month as Intl names it, and with the letters that its pattern joins to it (Hebrew "in", Basque "of"). */
function monthNames(parts: Intl.DateTimeFormatPart[]): string[] {
  const index = parts.findIndex(({ type }) => type === 'month')
  const literal = (part?: Intl.DateTimeFormatPart) => (part?.type === 'literal' ? part.value : '')
  const name = parts[index]?.value ?? ''
  // East Asian months are numbers, which need no table.
  if (!/\p{L}/u.test(name) || /[月월]$/.test(name)) return []
  const prefix = /[\p{L}\p{M}]*$/u.exec(literal(parts[index - 1]))
  const suffix = /^[\p{L}\p{M}]*/u.exec(literal(parts[index + 1]))
  return [name, `${prefix}${name}${suffix}`]
}

/** Sites cut names where they like ("Sept", "Febr"), so every start that only one month has is that month. */
function addAbbreviations(months: Phrases<MonthName>, names: [string, number][]): void {
  const words = names.flatMap(([name, month]) => {
    const word = keysOf(name).filter((key) => key.length >= SHORTEST_ABBREVIATION)
    return word.length === 1 && !/\d/.test(name) ? [{ word: word.join(''), month }] : []
  })
  for (const { word, month } of words) {
    for (let length = SHORTEST_ABBREVIATION; length <= word.length; length++) {
      const start = word.slice(0, length)
      const isShared = words.some((other) => other.month !== month && other.word.startsWith(start))
      if (!isShared) months.add([start], { month, calendar: 'gregory', isAbbreviated: true })
    }
  }
}

function addOtherCalendars(months: Phrases<MonthName>, language: string): void {
  for (const { calendar, newYearMs, languages } of OTHER_CALENDARS) {
    if (!languages.some((user) => user === language)) continue
    for (const locale of language === 'fa' ? ['fa', 'fa-AF'] : [language]) {
      const format = formatter(locale, { calendar, month: 'long', day: 'numeric' })
      for (let month = 1; month <= 12; month++) {
        for (const name of monthNames(format.formatToParts(newYearMs + (month * 30 - 15) * DAY_MS))) {
          const spellings = [
            name,
            name.replace('الآخر', 'الثاني').replace('الثانية', 'الآخرة'),
            name.replace('ذو', 'ذي'),
          ]
          months.addList(spellings.join(), { month, calendar, isAbbreviated: false })
        }
      }
    }
  }
}

function addPatternWords(lexicon: Lexicon, parts: Intl.DateTimeFormatPart[], date: Date, isAbbreviated: boolean): void {
  for (const { type, value } of parts) {
    if (type === 'weekday') {
      const weekday = { weekday: date.getUTCDay(), isAbbreviated }
      // Portuguese "segunda-feira" is often just "segunda".
      lexicon.weekdays.addList(`${value},${value.replace('-feira', '')}`, weekday)
    }
    if (type === 'dayPeriod') lexicon.dayPeriods.add(keysOf(value), date.getUTCHours() < 12 ? 5.5 : 17.5)
    if (type === 'era' || (type === 'literal' && date.getUTCMonth() < 2)) {
      for (const word of value.match(/[\p{L}\p{M}]+/gu) ?? []) lexicon.glue.add(keysOf(word), true)
    }
  }
}

function buildLexicon(locale: string): Lexicon {
  const { language, script = 'Latn' } = new Intl.Locale(locale).maximize()
  const synonyms = SYNONYMS[language] ?? {}
  const full = formatter(locale, { dateStyle: 'full', timeStyle: 'short', hour12: true })
  const short = formatter(locale, { weekday: 'short', year: 'numeric', month: 'short', day: 'numeric' })
  const alone = formatter(locale, { month: 'long' })
  const order = full.formatToParts(0).map(({ type }) => type)
  const lexicon: Lexicon = {
    ...buildAgeWords(locale, synonyms),
    language,
    script,
    months: new Phrases(),
    weekdays: new Phrases(),
    dayPeriods: new Phrases(),
    glue: new Phrases(),
    isYearFirst: order.indexOf('year') < order.indexOf('day'),
    hasDottedDay: /\b15\./.test(full.format(SAMPLES[0])),
  }
  const fullNames: [string, number][] = []
  for (const format of [full, alone, short]) {
    const isAbbreviated = format === short
    for (const [index, date] of SAMPLES.entries()) {
      const parts = format.formatToParts(date)
      addPatternWords(lexicon, parts, date, isAbbreviated)
      for (const name of new Set(monthNames(parts))) {
        lexicon.months.add(keysOf(name), { month: index + 1, calendar: 'gregory', isAbbreviated })
        if (!isAbbreviated) fullNames.push([name, index + 1])
      }
    }
  }
  for (const [index, list] of synonyms.months?.split(';').entries() ?? []) {
    lexicon.months.addList(list, { month: index + 1, calendar: 'gregory', isAbbreviated: false })
    fullNames.push(...list.split(',').map((name): [string, number] => [name, index + 1]))
  }
  addOtherCalendars(lexicon.months, language)
  addAbbreviations(lexicon.months, fullNames)
  return lexicon
}

/** Takes a locale that Intl knows. */
export const lexiconFor = cached(buildLexicon)
