import { compileRegex, escapeRegex } from '../../../shared/regex'
import { oneLine } from '../../page/text'
import { isFormal } from './shape'

/** A pattern that takes a value out of a longer text. */
export interface Cut {
  regex: string
  cost: number
  /** It names words beside the value, and so can pick among several texts. */
  isWorded: boolean
}

/** A text in three parts. */
export interface Parts {
  before: string
  value: string
  after: string
}

export interface CutOptions {
  /** Whether there are other pages to show which words are the template's. */
  canVerify: boolean
  takesAll: boolean
  /** The text is a script, or JSON in an attribute. */
  isData: boolean
  /** Whether the site's language puts spaces in numbers. */
  spacesNumbers: boolean
}

type Side = [pattern: string, cost: number]

const MOST_CUTS = 10
const CONTEXT_CHARS = 300
const LONGEST_WHOLE_SIDE = 45
const LONGEST_SHAPED_CHARS = 40
const MARKS = String.raw`[^\p{L}\p{N}\p{M}]`

const literal = (text: string) => escapeRegex(text).replace(/\s+/g, ' ')
/** Figures beside a value are data too. */
const general = (text: string) =>
  literal(text).replace(/\d+(?:(?:\\\.|,)\d+)*/g, (digits) => (/\D/.test(digits) ? '[\\d.,]+' : '\\d+'))
const matchOf = (text: string, pattern: string) => new RegExp(pattern, 'u').exec(text)?.[0] ?? ''
const hasWords = (text: string) => /\p{L}/u.test(text)

function leftSides(before: string, wordCost: number): Side[] {
  const text = before.trimEnd()
  if (!text) return [['^', 0]]
  const marks = matchOf(before, `${MARKS}*$`)
  const isLabel = /[:：]/.test(marks)
  const gap = text === before && !isLabel ? '' : isLabel ? '\\s*' : ' '
  const cost = isLabel ? 0 : wordCost
  const sides: Side[] = [1, 2].map((count) => {
    const words = matchOf(text, `(?:[\\p{L}\\p{M}]+[\\d-]*${MARKS}*){1,${count}}$`)
    return [words && (/^[a-z]{1,3}\b/i.test(words) ? '\\b' : '') + literal(words) + gap, cost + 0.1 * count]
  })
  if (text.length <= LONGEST_WHOLE_SIDE) {
    const whole = (isLabel ? literal(text) : general(text)) + gap
    sides.push([`^${whole}`, hasWords(text) ? cost : 0.15])
    // A rank or a shirt number is data, which another page may lack.
    const isFigure = /\d/.test(text) && !hasWords(text)
    if (!isLabel) sides.push([`^(?:${whole})?`, isFigure ? 0.1 : cost + 0.25])
  }
  if (marks.trim()) {
    const mark = literal(marks)
    const [sign = ''] = marks.trim()
    const count = before.split(sign).length - 1
    // Counting by a class of characters cannot backtrack, however many marks another page has.
    const counted = `^(?:[^${escapeRegex(sign)}]*${escapeRegex(sign)}){${count}}${literal(marks.trimStart().slice(sign.length))}`
    sides.push([before.split(marks).length === 2 ? mark : counted, 0.35], [`^.*${mark}`, 0.4])
  }
  return sides.filter(([pattern]) => pattern !== '')
}

/** Each takes in the value's own parentheses. */
function openEndings(after: string, wordCost: number): Side[] {
  if (!after.trim()) return [['(.+)', 0]]
  const marks = matchOf(after, `^${MARKS}*`)
  const word = matchOf(after, `^${MARKS}*[\\p{L}\\p{M}]+[:：]?`)
  const endings: Side[] = []
  if (after.length <= LONGEST_WHOLE_SIDE)
    endings.push([
      `(.+?)${general(after.trimEnd())}$`,
      hasWords(after) ? wordCost + 0.05 * after.trim().split(/\s+/).length : 0.05,
    ])
  if (word) endings.push([`(.+?)${literal(word)}`, wordCost + 0.15], [`(.+?)(?:${literal(word)}|$)`, wordCost + 0.3])
  if (marks.trim()) {
    const mark = literal(marks)
    endings.push([`(.+?)(?:${mark}|$)`, 0.3], [`(.+)${mark}`, 0.35])
  }
  return endings
}

/** Patterns for the value by its own shape, which need nothing after them. */
function shapes(value: string, spacesNumbers: boolean): Side[] {
  const number = spacesNumbers || /\d \d{3}\b/.test(value) ? '\\d+(?:[.,]\\d+| \\d{3})*' : '\\d+(?:[.,]\\d+)*'
  const shaped = (keepsWords: boolean) =>
    value.replace(/(\d+(?:[.,]\d+| \d{3}\b)*)|([\p{L}\p{M}]+)|./gsu, (token, digits, word, at) => {
      if (!digits) return word && !keepsWords ? '\\w+' : literal(token)
      const isAmount = /[., ]/.test(digits) || value.match(/\d+/g)?.length === 1 || /\p{Sc}/u.test(value[at - 1] ?? '')
      return isAmount ? number : '\\d+'
    })
  const sides: Side[] = /\s/.test(value)
    ? []
    : [
        ['(\\S+)', 0.5],
        ['([\\w.-]+)', 0.55],
      ]
  return isFormal(value) && value.length <= LONGEST_SHAPED_CHARS
    ? [[`(${shaped(false)})`, 0.05], [`(${shaped(true)})`, 0.1], ...sides]
    : sides
}

/** A pattern for a whole text of a value's shape, if it has one. It picks among texts that nothing else tells apart. */
export function wholeShapeOf(value: string, spacesNumbers: boolean): string | undefined {
  const hasShape = isFormal(value) && value.length <= LONGEST_SHAPED_CHARS
  return hasShape ? `^${shapes(value, spacesNumbers)[1]?.[0]}$` : undefined
}

/** In a script or an attribute that holds data, the value follows its key. */
function keyedCuts({ before, value }: Parts): Side[] {
  const [, key, quote] = /((?:\\?["'])?[\w$@.-]+(?:\\?["'])?\s*[:=,]\s*\[?)\s*(\\?["'])?$/.exec(before) ?? []
  if (!key || (!quote && !/^[\d.]+$/.test(value))) return []
  const loose = (text: string) => escapeRegex(text.replace(/\s/g, '')).replace(/[:=,]/, '\\s*$&\\s*')
  const isNumber = /^\d+(?:\.\d+)?$/.test(value) && (!quote || quote === '"')
  const body = isNumber && !quote ? '"?([\\d.]+)' : `${escapeRegex(quote ?? '')}([^${escapeRegex(quote ?? '')}]+)`
  const own = (/^\w/.test(key) ? '\\b' : '') + loose(key) + body
  const outer = /("[\w@]+")\s*:\s*\[?\s*\{[^{}]*$/.exec(before)?.[1]
  return [[own, 0.1], ...(outer ? [[`${outer}\\s*:[^}]*?${own}`, 0.05] satisfies Side] : [])]
}

function listCuts({ before, after }: Parts): Side[] {
  const mark = /^\s*([,;|/•·])/.exec(after)?.[1] ?? /([,;|/•·])\s*$/.exec(before)?.[1] ?? ','
  return [[/[:：]/.test(before) ? `[:：${mark}]([^:：${mark}]+)` : `[^${mark}]+`, 0]]
}

function textCuts(parts: Parts, { canVerify, spacesNumbers }: CutOptions): Side[] {
  const wordCost = canVerify ? 0.1 : 0.5
  const lefts = leftSides(parts.before.slice(-CONTEXT_CHARS), wordCost)
  const after = parts.after.slice(0, CONTEXT_CHARS)
  const own = shapes(parts.value, spacesNumbers)
  // A value with a shape of its own should not run on into whatever another page has after it.
  const openCost = isFormal(parts.value) ? 0.2 : 0
  const unit = matchOf(after, `^\\s*(?:[\\p{L}\\p{M}]+|[^\\s\\d])`)
  // A separator is there only while something follows it.
  const unitCost = /[·•|/,;]/.test(unit) ? 0.3 : 0.08
  const bodies = [...own, ...openEndings(after, wordCost).map(([body, cost]): Side => [body, cost + openCost])]
  return [
    ...lefts.flatMap(([left, leftCost]) => bodies.map(([body, cost]): Side => [left + body, leftCost + cost])),
    ...own.map(([body, cost]): Side => [body, cost + (hasWords(parts.before) ? 0.2 : 0)]),
    ...(unit ? own.map(([body, cost]): Side => [`${body}\\s*${literal(unit.trim())}`, cost + unitCost]) : []),
  ]
}

/** Patterns that take the value from its text, the most promising first. */
export function cutsOf(parts: Parts, options: CutOptions): Cut[] {
  const text = parts.before + parts.value + parts.after
  const sides = options.isData
    ? keyedCuts({ ...parts, before: parts.before.slice(-CONTEXT_CHARS) })
    : options.takesAll
      ? listCuts(parts)
      : textCuts(parts, options)
  const takesValue = (regex: string) =>
    options.takesAll || oneLine(compileRegex(regex).exec(text)?.[1] ?? '') === oneLine(parts.value)
  const cuts: Cut[] = []
  for (const [regex, cost] of sides.sort((a, b) => a[1] - b[1])) {
    if (cuts.length === MOST_CUTS) break
    if (cuts.some((cut) => cut.regex === regex) || !takesValue(regex)) continue
    cuts.push({ regex, cost, isWorded: hasWords(regex.replace(/\\./g, '')) })
  }
  return cuts
}
