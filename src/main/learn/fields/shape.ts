import { distance } from 'fastest-levenshtein'

const SHAPE_CHARS = 60
/** From this share of digits on, a value is a number, a code or a date, and others of its kind keep its shape. */
const FORMAL_DIGIT_SHARE = 0.25
/** How many times longer or shorter than the marked value another may be before that counts against it. */
const LENGTH_SLACK = { formal: 2.5, words: 4 }
/** Such as "PG-13": a name, and others of its kind may have no figure. */
const GRADE = /^\p{L}+-?\p{Nd}{1,2}$/u
const LONGEST_GRADE_CHARS = 10

export type Oddity = 'no-digits' | 'no-letters' | 'no-address' | 'label' | 'long' | 'short' | 'shape'

export interface Fit {
  /** From 0 to 1. */
  share: number
  /** What costs it most. */
  oddity: Oddity
}

const countOf = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0
export const isWebAddress = (text: string) => /^(?:https?:\/\/|www\.)\S+$/i.test(text)

export function isFormal(text: string): boolean {
  const digits = countOf(text, /\p{Nd}/gu)
  return digits > 0 && digits >= (digits + countOf(text, /\p{L}/gu)) * FORMAL_DIGIT_SHARE
}

/** A sum of money: it has a currency's sign, or two decimals. */
export const isAmount = (text: string): boolean =>
  isFormal(text) && /\p{Sc}|^\D*(?:\d[\d, ]*\.|\d[\d. ]*,)\d\d\D*$/u.test(text)

/** A figure and its unit, however long that is. */
export const isMeasure = (text: string): boolean => isFormal(text) || /^[\d.,]+ \p{Ll}/u.test(text)

/** So many figures, as in a telephone number, that nothing near it has the same shape by chance. */
export const isDistinctive = (text: string): boolean => /^[\d ()+.-]+$/.test(text) && countOf(text, /\d/g) >= 9

/** "$1,299.00 each" has the shape "$9 a". */
const shapeOf = (text: string): string =>
  text
    .slice(0, SHAPE_CHARS)
    .replace(/\p{Nd}+(?:[.,]\p{Nd}+)*/gu, '9')
    .replace(/[\p{L}\p{M}]+(?:[ .'’-]+[\p{L}\p{M}]+)*/gu, 'a')
    .replace(/\p{Sc}/gu, '$')
    .replaceAll(' ', '')

function fitTo(value: string, marked: string): Fit {
  if (isWebAddress(marked))
    return { share: isWebAddress(value) ? 1 : /^\S+\.\S+$/.test(value) ? 0.8 : 0.1, oddity: 'no-address' }
  const formal = isMeasure(marked) && !(GRADE.test(marked) && value.length <= LONGEST_GRADE_CHARS)
  const [own, known] = [shapeOf(value), shapeOf(marked)]
  const unlikeness = distance(own, known) / Math.max(own.length, known.length, 1)
  // The constant keeps "5" and "1,250" alike.
  const ratio = (value.length + 4) / (marked.length + 4)
  const excess = Math.max(ratio, 1 / ratio) / (formal ? LENGTH_SLACK.formal : LENGTH_SLACK.words + marked.length / 25)
  const shares: [Oddity, number][] = [
    ['no-digits', formal && !/\p{Nd}/u.test(value) ? 0.3 : 1],
    ['no-letters', !formal && /\p{L}/u.test(marked) && !/\p{L}/u.test(value) ? 0.4 : 1],
    ['label', /[:：]$/.test(value) && !/[:：]$/.test(marked) ? 0.2 : 1],
    [ratio > 1 ? 'long' : 'short', Math.min(1, 1 / excess)],
    ['shape', 1 - unlikeness * (formal ? 0.6 : 0.12)],
  ]
  const [oddity] = shares.reduce((worst, each) => (each[1] < worst[1] ? each : worst))
  return { share: shares.reduce((product, [, share]) => product * share, 1), oddity }
}

/** How much a value looks like the nearest of some known ones. */
export const fitOf = (value: string, known: string[]): Fit =>
  known.map((each) => fitTo(value, each)).sort((a, b) => b.share - a.share)[0] ?? { share: 1, oddity: 'shape' }

/** Below this a value is odd. */
export const LEAST_FIT = 0.55
