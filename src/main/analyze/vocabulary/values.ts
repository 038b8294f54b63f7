import { commonest } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'

/** What a field's values are, with the words for that in a reason. The first that fits a value is its kind. */
const KINDS = {
  record: { are: 'records', form: /^\{.*:/s },
  address: { are: 'web addresses', form: /^(?:https?:\/\/|www\.)\S+$/ },
  mail: { are: 'e-mail addresses', form: /^[^\s@]+@[^\s@]+\.\w+$/ },
  isbn: { are: 'ISBNs', form: /^(?:isbn\S*\s*)?97[89](?:[- ]?\d){10}$/ },
  date: {
    are: 'dates',
    form: /^(?:\d{4}([-/.])\d\d?\1\d\d?(?:[t ][\d:.+z-]+)?|\d\d?([-/.])\d\d?\2\d\d(?:\d\d)?|(?:\d\d?\.? \p{L}{3,}\.?|\p{L}{3,}\.? \d\d?),? \d{4})$/u,
  },
  phone: {
    are: 'phone numbers',
    form: /^(?=(?:\D*\d){9,15}$)(?:\+[\d ()./-]+|\(\d+\)[\d .-]+|\d+[ /-]\d+[ -][\d -]+)$/,
  },
  money: {
    are: 'sums of money',
    form: /^(?:\p{L}+:? ){0,2}(?:(?:\p{L}{0,2}\p{Sc}|usd|eur|gbp|chf) ?\d|\d[\d., ]*(?:\p{Sc}|usd|eur|gbp|chf|руб|грн|zł|円|元)).{0,20}$/u,
  },
  number: { are: 'numbers', form: /^-?\d+(?:[., ]\d{3})*(?:[.,]\d+)?$/ },
  measure: { are: 'measures', form: /^\d[\d.,]* ?[\p{L}%°²³/]{1,7}\.?$/u },
  code: { are: 'codes', form: /^(?=.*\d)\S{3,30}$/ },
  phrase: { are: 'short texts', form: /^.{0,119}$/s },
  prose: { are: 'long texts', form: /./ },
}
type Kind = keyof typeof KINDS
const KIND_NAMES = Object.keys(KINDS) as Kind[]

/** Kinds in which two sites may write one thing. */
const FAMILIES: Kind[][] = [
  ['number', 'money', 'measure'],
  ['number', 'code', 'isbn', 'phone'],
  ['number', 'date'],
  ['code', 'measure', 'phrase', 'date'],
  ['phrase', 'prose'],
]

export interface Values {
  kind: Kind
  /** Those that could tell one field from another: no small numbers, no yes or no. */
  telling: Set<string>
  /** The share of each shape, such as `a 9` for a word and a number. */
  shapes: Map<string, number>
  /** Of the first number in each value, without the lowest and the highest tenth. */
  range: [number, number] | null
  /** Of a measure. */
  unit: string
}

const shapeOf = (value: string) =>
  value
    .replace(/\p{L}+(?:[ .,'’&-]+\p{L}+)*\.?/gu, 'a')
    .replace(/\d+(?:[.,]\d+)*/g, '9')
    .slice(0, 16)

function numberIn(value: string): number[] {
  const [digits] = /\d+(?:[., ]\d{3}(?!\d))*(?:[.,]\d+)?/.exec(value) ?? []
  return digits ? [Number(digits.replace(/[., ](?=\d{3}(?!\d))/g, '').replace(',', '.'))] : []
}

const isTelling = (value: string) =>
  /\p{L}|\d{5}/u.test(value) && !/^(?:.|yes|no|true|false|none|n\/a|unknown)$/.test(value)

export function readValues(samples: string[]): Values {
  const values = samples.map((sample) => sample.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim())
  const numbers = values.flatMap(numberIn).sort((a, b) => a - b)
  const margin = Math.floor(numbers.length / 10)
  const [low, high] = [numbers[margin], numbers.at(-1 - margin)]
  const kind = commonest(values.map((value) => KIND_NAMES.find((name) => KINDS[name].form.test(value)))) ?? 'phrase'
  return {
    kind,
    telling: new Set(values.filter(isTelling)),
    shapes: new Map([...groupBy(values, shapeOf)].map(([shape, { length }]) => [shape, length / values.length])),
    range: low !== undefined && high !== undefined && numbers.length > values.length / 2 ? [low, high] : null,
    unit: (kind === 'measure' && commonest(values.map((value) => value.replace(/[\d., ]/g, '')))) || '',
  }
}

export const describeValues = ({ kind }: Values): string => KINDS[kind].are

export function areCompatible(a: Values, b: Values): boolean {
  const areOf = (kinds: Kind[]) => kinds.includes(a.kind) && kinds.includes(b.kind)
  // A short text may have a sum in it.
  return a.kind === b.kind || FAMILIES.some(areOf) || (areOf(['money', 'phrase']) && !!a.range && !!b.range)
}

/** Within a factor of two of each other. */
export const rangesMeet = ({ range: a }: Values, { range: b }: Values): boolean =>
  !!a && !!b && a[0] <= 2 * b[1] && b[0] <= 2 * a[1]

export function shapeLikeness(a: Values, b: Values): number {
  let shared = 0
  for (const [shape, share] of a.shapes) shared += Math.min(share, b.shapes.get(shape) ?? 0)
  return shared
}

const FEWEST_SHARED = 2

/** The share of the smaller field's different values that the other has too. */
export function overlapOf(a: Values, b: Values): number {
  const [fewer, more] = a.telling.size < b.telling.size ? [a.telling, b.telling] : [b.telling, a.telling]
  let shared = 0
  for (const value of fewer) if (more.has(value)) shared++
  return shared < FEWEST_SHARED ? 0 : shared / fewer.size
}

/** A mark that only values of a form so particular share that it alone suggests one meaning. Null for other values. */
export function signatureOf({ kind, unit, shapes }: Values): string | null {
  if (['isbn', 'phone', 'mail', 'money', 'measure'].includes(kind)) return kind + unit
  const [shape] = [...shapes].find(([each, share]) => share > 0.6 && each.split('9').length > 2) ?? []
  return kind === 'phrase' && shape ? shape : null
}
