import { escapeRegex } from '../../../shared/regex'
import { hourInPeriod, takeDayPeriod, takeZone } from './clock'
import { Cursor } from './cursor'
import type { Lexicon } from './lexicon'
import { cached } from './locale'
import { atInstant, onDay, todayMs, validClock } from './moment'
import { readMonth } from './named'
import { normalize, tokenize } from './tokens'
import { type DateContext, type DateResult, NOT_A_DATE } from './types'
import { resolveDay } from './years'

const WORD = String.raw`\p{L}[\p{L}\p{M}'-]{0,24}\.?`
const NAME = `${WORD}(?: ${WORD})??`
const ONE_OR_TWO = String.raw`\d\d?`

/** Each field's pattern and its tokens: Moment's and Unicode's letters, then strftime's. */
const FIELDS: [field: string, pattern: string, tokens: string][] = [
  ['year', String.raw`\d{4}`, 'YYYY yyyy uuuu Y y %Y'],
  ['year', String.raw`\d\d`, 'YY yy %y'],
  ['monthName', NAME, 'MMMM MMM LLLL LLL %B %b %h'],
  ['month', ONE_OR_TWO, 'MM M LL L %m'],
  ['weekday', NAME, 'dddd ddd EEEE EEE EE E %A %a'],
  ['day', String.raw`\d\d?\p{L}{0,3}`, 'Do do'],
  ['day', ONE_OR_TWO, 'DD D dd d %d %e'],
  ['hour', ONE_OR_TWO, 'HH H hh h kk k %H %I %k %l'],
  ['minute', ONE_OR_TWO, 'mm m %M'],
  ['second', ONE_OR_TWO, 'ss s %S'],
  ['fraction', String.raw`\d{1,9}`, 'SSSSSS SSS SS S %f %L'],
  ['period', String.raw`[ap]\.? ?m\.?|${WORD}`, 'A aa a tt %p %P'],
  ['zone', String.raw`(?:GMT|UTC)?[+-]\d\d?(?::?\d\d)?|\p{L}{1,5}`, 'ZZZ ZZ Z zzz zz z XXX XX xxx xx %z %:z %Z'],
  ['unixSeconds', String.raw`\d{9,10}`, 'X %s'],
  ['unixMs', String.raw`\d{12,13}`, 'x'],
]
const BY_TOKEN = new Map(
  FIELDS.flatMap(([field, pattern, tokens]) => tokens.split(' ').map((token) => [token, { field, pattern }] as const)),
)
const LETTERS = [...BY_TOKEN.keys()].filter((token) => !token.startsWith('%')).sort((a, b) => b.length - a.length)
const LETTER_TOKEN = new RegExp(LETTERS.join('|'), 'g')
const ONLY_TOKENS = new RegExp(`^(?:[${[...new Set(LETTERS.join(''))].join('')}T])+$`)
const SHORTHANDS: Record<string, string> = { '%F': '%Y-%m-%d', '%T': '%H:%M:%S', '%R': '%H:%M', '%D': '%m/%d/%y' }

type Piece = { field: string; pattern: string } | string

function strftimePieces(format: string): Piece[] {
  const plain = format.replace(/%[-_0^]?(.)/g, (_, letter) => SHORTHANDS[`%${letter}`] ?? `%${letter}`)
  return plain.split(/(%:?.)/).map((piece) => BY_TOKEN.get(piece) ?? piece.replace('%%', '%'))
}

function letterPieces(format: string): Piece[] {
  return format.split(/('[^']*'|\[[^\]]*\]|[A-Za-z]+)/).flatMap((piece): Piece[] => {
    if (/^('.*'|\[.*\])$/.test(piece)) return [piece.slice(1, -1) || "'"]
    // A word such as "Uhr" or "at" needs no quotes, since it is not made of tokens alone.
    const others = piece.replace(LETTER_TOKEN, '')
    if (!ONLY_TOKENS.test(piece) || (others !== '' && others !== 'T')) return [piece]
    return piece.split(new RegExp(`(${LETTER_TOKEN.source})`)).map((token) => BY_TOKEN.get(token) ?? token)
  })
}

const compile = cached((format) => {
  const pieces = (format.includes('%') ? strftimePieces : letterPieces)(normalize(format)).filter(
    (piece) => piece !== '',
  )
  const fields: string[] = []
  const source = pieces.map((piece) => {
    if (typeof piece === 'string') return escapeRegex(piece).replaceAll(' ', ' ?')
    // After a time, Unicode's X and x are offsets.
    const { field, pattern } = (piece.field.startsWith('unix') && fields.length > 0 && BY_TOKEN.get('Z')) || piece
    fields.push(field)
    return `(${pattern})`
  })
  // People write "dd.mm.yyyy", and with no hour there are no minutes.
  if (!fields.includes('hour') && fields.includes('minute')) fields[fields.indexOf('minute')] = 'month'
  const startsWithName = /^(monthName|weekday)$/.test(fields[0] ?? '')
  const before = startsWithName ? String.raw`(?<!\p{L})` : String.raw`(?<!\d)`
  return { fields, pattern: new RegExp(String.raw`${before}${source.join('')}(?!\d)`, 'giu') }
})

type Values = Partial<Record<string, string>>

function toResult(values: Values, text: string, context: DateContext, lexicons: () => Iterable<Lexicon>): DateResult {
  const readWord = <Value>(word: string | undefined, read: (cursor: Cursor) => Value | undefined) => {
    if (word === undefined) return undefined
    const passage = { original: word, text: word, tokens: tokenize(word), context }
    for (const words of lexicons()) {
      const value = read(new Cursor(passage, words))
      if (value !== undefined) return value
    }
    return undefined
  }
  const { year, hour, minute = 0, second = 0, unixSeconds, unixMs } = values
  if (unixSeconds || unixMs) return atInstant(Number(unixMs ?? `${unixSeconds}000`), context, false)

  const period = readWord(values.period, takeDayPeriod)
  const time = hour ? validClock(hourInPeriod(Number(hour), period), Number(minute), Number(second)) : undefined
  if ((hour && !time) || (values.period && period === undefined)) return NOT_A_DATE
  const clock = time && { ...time, ...readWord(values.zone, takeZone) }
  if (!year && !values.month && !values.monthName) {
    return clock && !values.day ? onDay(todayMs(context, clock.zone), clock, context, true) : NOT_A_DATE
  }
  const name = readWord(values.monthName, readMonth)?.name
  if (values.monthName && !name) return NOT_A_DATE
  const month = name?.month ?? Number(values.month ?? 1)
  const day = Number.parseInt(values.day ?? '1', 10)
  return onDay(resolveDay({ year, month, day, calendar: name?.calendar }, text, context, clock?.zone), clock, context)
}

/** Reads the first date that fits a pattern. The lexicons are asked for only if it holds names. */
export function readFormatted(
  text: string,
  format: string,
  context: DateContext,
  lexicons: () => Iterable<Lexicon>,
): DateResult {
  const { fields, pattern } = compile(format)
  if (fields.length === 0) return NOT_A_DATE
  pattern.lastIndex = 0
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const found = match.slice(1)
    const values = Object.fromEntries(fields.map((field, index) => [field, found[index]]))
    const result = toResult(values, text, context, lexicons)
    if (result.ok) return result
    // The next match may begin inside this one, as "March 5" does in "Posted March 5".
    pattern.lastIndex = match.index + String.fromCodePoint(text.codePointAt(match.index) ?? 0).length
  }
  return NOT_A_DATE
}
