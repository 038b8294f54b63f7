import type { Marked } from '../../../shared/archive'
import type { Stemmed } from '../stems'
import { folded, isUnspaced, wordsOf } from '../words'
import { patternsOf } from './patterns'
import type { Term } from './query'
import { type Reading, readingsOf, signOf } from './reading'
import { charactersOf, pairsOf, wordOf } from './tokens'

/** What has one place in the index: a word, or a pair of characters. */
interface Unit {
  start: number
  end: number
  /** Of a pair's first character. */
  firstEnd: number
  form: string
  /** Null for a pair. */
  written: string | null
  sign: Stemmed | undefined
}

export interface Match {
  start: number
  end: number
  /** Which of the terms it is. */
  term: number
}

const END_OF_CYRILLIC = 0x530

function unitsOf(text: string): Unit[] {
  const units: Unit[] = []
  let end = 0
  for (const written of wordsOf(text)) {
    const start = text.indexOf(written, end)
    end = start + written.length
    if (!isUnspaced(written)) {
      const form = folded(written)
      units.push({ start, end, firstEnd: end, form, written, sign: signOf(form) })
      continue
    }
    const [own, pairs] = [[...written], pairsOf(charactersOf(written))]
    // Where normalising has joined or parted characters, only the whole stretch can be marked.
    const isWhole = own.length !== pairs.length
    let at = start
    for (const [place, form] of pairs.entries()) {
      const firstEnd = isWhole ? end : at + (own[place]?.length ?? 0)
      const pairEnd = isWhole ? end : firstEnd + (own[place + 1]?.length ?? 0)
      units.push({ start: at, end: pairEnd, firstEnd, form, written: null, sign: undefined })
      if (!isWhole) at = firstEnd
    }
  }
  return units
}

function isToken({ form, written }: Unit, token: string, readings: Reading[]): boolean {
  if (written === null) return form === token
  // In Latin and Cyrillic a stem begins as its word does, which spares stemming nearly all of a text.
  if (form.charCodeAt(0) !== token.charCodeAt(0) && form.charCodeAt(0) < END_OF_CYRILLIC) return false
  const word = wordOf(written)
  return readings.some((reading) => {
    const tokens = word?.tokensAs(reading)
    return tokens?.main === token || tokens?.others.includes(token)
  })
}

/** Finds a query's terms in texts, as the index does. */
export class Marker {
  private readonly patterns

  /** With no `field`, it is for an item's text. */
  constructor(terms: Term[], field: Term['field'] = null) {
    this.patterns = terms.flatMap((each, term) =>
      each.field === null || each.field === field ? patternsOf(each).map((pattern) => ({ ...pattern, term })) : [],
    )
  }

  get isBlank(): boolean {
    return this.patterns.length === 0
  }

  /** In order. They may overlap. */
  matchesIn(text: string, language: string | null): Match[] {
    if (this.isBlank) return []
    const units = unitsOf(text)
    const readings = readingsOf(units, language)
    const matches: Match[] = []
    for (const { tokens, isPrefix, term } of this.patterns) {
      const fits = (unit: Unit | undefined, at: number) => {
        const token = tokens[at] ?? ''
        return (
          !!unit &&
          (isPrefix && at === tokens.length - 1 ? unit.form.startsWith(token) : isToken(unit, token, readings))
        )
      }
      for (let at = 0; at < units.length; at++) {
        if (!fits(units[at], 0) || !tokens.every((_, step) => fits(units[at + step], step))) continue
        const [first, last] = [units[at], units[at + tokens.length - 1]]
        if (first && last) matches.push({ start: first.start, end: isPrefix ? last.firstEnd : last.end, term })
      }
    }
    return matches.sort((a, b) => a.start - b.start)
  }

  marked(text: string, language: string | null): Marked {
    return { text, marks: marksOf(this.matchesIn(text, language)) }
  }
}

/** Joins the matches that overlap. */
export function marksOf(matches: Pick<Match, 'start' | 'end'>[]): Marked['marks'] {
  const marks: Marked['marks'] = []
  for (const { start, end } of matches) {
    const last = marks.at(-1)
    if (last && start <= last[1]) last[1] = Math.max(last[1], end)
    else marks.push([start, end])
  }
  return marks
}
