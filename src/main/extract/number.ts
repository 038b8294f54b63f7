import { toAsciiDigits } from './dates/digits'
import { cached, knownLocale } from './dates/locale'

// A space or an apostrophe joins only whole groups, so "2 15" is two numbers and "1 299" is one.
const SPACED = String.raw`[1-9]\d{0,2}(?:[ \u00a0\u2009\u202f'’٬]\d{3}(?!\d))+(?:[.,٫]\d+)?`
const NUMBER = new RegExp(String.raw`${SPACED}|\d+(?:[.,٫٬]\d+)*|(?<![\p{L}\p{M}\d.,])\.\d+`, 'u')
// A hyphen after a letter is part of a name; one followed by a space is a dash or a bullet.
const MINUS = /(?:(?<![\p{L}\d-])[-–﹣－]|− ?)(?:[A-Z]{0,2}\p{Sc} ?)?$/u
const MINUS_REACH_CHARS = 8
const GROUPED = /^[1-9]\d{0,2}(?:\D\d{3})+$|^[1-9]\d?(?:,\d\d)+,\d{3}$/

const marksOf = cached((locale) => {
  const parts = new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).formatToParts(0.5)
  return { decimal: parts.find(({ type }) => type === 'decimal')?.value }
})

function decimalMark(language: string | null | undefined): string | undefined {
  const locale = knownLocale(language)
  return locale && marksOf(locale.baseName).decimal
}

/** Splits digits and marks into the whole part and the fraction. */
function split(printed: string, language: string | null | undefined): [whole: string, fraction?: string] {
  const [, whole, mark = '', fraction] = /^(.*)([.,٫])(\d+)$/.exec(printed) ?? []
  if (whole === undefined || fraction === undefined) return [printed]
  const isOnlyMark = /^\d*$/.test(whole)
  const isThousands = isOnlyMark
    ? GROUPED.test(printed) && mark !== '٫' && mark !== decimalMark(language)
    : whole.includes(mark)
  return isThousands ? [printed] : [whole, fraction]
}

/** The first number in a text such as a price, whatever its separators. A date or a version is not one. */
export function readNumber(text: string, language?: string | null): number | null {
  const plain = toAsciiDigits(text.replace(/\p{Cf}/gu, ''))
    .replace(/(?<=\d)，(?=\d{3}(?!\d))/g, ',')
    .replaceAll('．', '.')
  const match = NUMBER.exec(plain)
  if (!match) return null
  // In "1,2,3" the commas part a list.
  const isList = /^\d+(?:,\d+){2,}$/.test(match[0]) && !GROUPED.test(match[0])
  const [whole, fraction = '0'] = split(isList ? match[0].replace(/,.*/, '') : match[0], language)
  if (/\D/.test(whole) && !GROUPED.test(whole)) return null
  const value = Number(`${whole.replace(/\D/g, '')}.${fraction}`)
  if (!Number.isFinite(value)) return null
  const isNegative = MINUS.test(plain.slice(Math.max(match.index - MINUS_REACH_CHARS, 0), match.index))
  return isNegative && value !== 0 ? -value : value
}
