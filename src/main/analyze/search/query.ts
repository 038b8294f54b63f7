import { LIMITS } from '../../../shared/limits'
import { ProblemError } from '../../../shared/problem'
import { folded, isUnspaced, wordsOf } from '../words'

type Field = 'title' | 'author'
export type Facet = 'source' | 'tag' | 'lang' | 'rubric'

/** A word, or several that must follow each other. */
export interface Term {
  kind: 'term'
  words: string[]
  /** The last word may go on. */
  isPrefix: boolean
  field: Field | null
}

export type Query =
  | Term
  | { kind: 'and' | 'or'; parts: Query[] }
  | { kind: 'not'; part: Query }
  | { kind: 'facet'; facet: Facet; values: string[] }
  | { kind: 'after' | 'before'; timeMs: number }

const MOST_DEPTH = 12
const QUOTE = '"“”„«»「」＂'
const NAME = '(?:source|tag|lang|language|rubric|after|before|title|author):'
// A mark inside a word is no quote: Hebrew abbreviates with one.
const BARE = String.raw`(?!-(?:[\s)]|$))[^\s()${QUOTE}]+(?:"(?=\p{sc=Hebr})[^\s()${QUOTE}]+)*`
const PIECE = new RegExp(
  String.raw`[()]|-(?=[\p{L}\p{N}(${QUOTE}])|${NAME}|[${QUOTE}][^${QUOTE}]*[${QUOTE}]?\*?|${BARE}`,
  'giu',
)
const IS_NAME = new RegExp(`^${NAME}$`, 'i')
const QUOTES = new RegExp(`^[${QUOTE}]|[${QUOTE}](?=\\*?$)`, 'g')
/** What is written onto a word and is no part of it: l’état, John’s. */
const CLITICS = /^(?:[cdjlmnst]|\p{L}*qu|[dn]?[ae]ll|un)['’ʼ`´](?=\p{L}{2})|(?<=\p{L})['’ʼ`´]s$/giu
const DATE = /^\d{4}(?:-\d\d(?:-\d\d(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?)?)?$/

const wrongQuery = (message: string, fix: string): ProblemError =>
  new ProblemError({ code: 'wrong-query', message, fix }, 'wrong-input')

/** The start of a year, month or day, or a moment. It is in UTC unless it says otherwise. */
export function timeOf(text: string): number {
  const [whole, zone] = DATE.exec(text) ?? []
  const day = text.slice(0, 10)
  // The parser takes 30 February for a day in March.
  const isReal = whole && !Number.isNaN(Date.parse(day)) && new Date(day).toISOString().startsWith(day)
  const timeMs = isReal ? Date.parse(text.includes('T') && !zone ? `${text}Z` : text) : Number.NaN
  if (Number.isNaN(timeMs)) throw wrongQuery(`“${text}” is not a date.`, 'Write it as 2026-03-15, 2026-03 or 2026.')
  return timeMs
}

/** Null for punctuation alone. */
function termOf(piece: string, field: Field | null): Term | null {
  const text = piece.replace(QUOTES, '').trim()
  const words = wordsOf(text.replace(CLITICS, '')).filter((word) => folded(word) !== '')
  const last = words.at(-1)
  if (last === undefined) return null
  if (/\*[\p{L}\p{N}]/u.test(text))
    throw wrongQuery(`In “${text}”, the * is not at the end.`, 'A * stands only for the end of a word, as in harb*.')
  const isPrefix = text.endsWith('*')
  if (isPrefix && folded(last).length < 2 && !isUnspaced(last))
    throw wrongQuery(`“${text}” would match too many words.`, 'Put at least two letters before the *.')
  return { kind: 'term', words, isPrefix, field }
}

function joined(kind: 'and' | 'or', found: (Query | null)[]): Query | null {
  const parts = found.filter((part) => part !== null)
  return parts.length > 1 ? { kind, parts } : (parts[0] ?? null)
}

const facetOf = (name: string): Facet => (name === 'source' || name === 'tag' || name === 'rubric' ? name : 'lang')

// An input method for Chinese or Japanese types signs in full width.
const narrowed = (text: string) => text.replace(/[！-～]/g, (sign) => sign.normalize('NFKC'))

/** The text with the value of each filter such as `source:` changed, and all else as it was typed. */
export function withFacetValues(text: string, change: (facet: Facet, value: string) => string): string {
  let [name, hasChanged] = ['', false]
  const changed = narrowed(text).replace(PIECE, (piece) => {
    const before = name
    name = /^(source|tag|lang|language|rubric):$/i.exec(piece)?.[1]?.toLowerCase() ?? ''
    const value = piece.replace(QUOTES, '').trim()
    const next = before ? change(facetOf(before), value) : value
    if (next === value) return piece
    hasChanged = true
    return /^[\p{Ll}\p{N}][\p{L}\p{N}_.-]*$/u.test(next) ? next : `"${next}"`
  })
  return hasChanged ? changed : text
}

class Parser {
  private at = 0

  constructor(private readonly pieces: string[]) {}

  whole(): Query | null {
    const query = this.pieces.length > 0 ? this.any(null, 0) : null
    if (this.at < this.pieces.length) throw wrongQuery('A “)” has no “(” before it.', 'Remove it, or add the “(”.')
    return query
  }

  private take(piece: string): boolean {
    if (this.pieces[this.at] !== piece) return false
    this.at++
    return true
  }

  private any(field: Field | null, depth: number): Query | null {
    const parts = [this.all(field, depth)]
    while (this.take('OR')) parts.push(this.all(field, depth))
    return joined('or', parts)
  }

  private all(field: Field | null, depth: number): Query | null {
    const parts = [this.one(field, depth)]
    while (![undefined, ')', 'OR'].includes(this.pieces[this.at])) {
      this.take('AND')
      const part = this.one(field, depth)
      // An item has one source and one language, so two of either can only mean one or the other.
      const isSingle = part?.kind === 'facet' && (part.facet === 'source' || part.facet === 'lang')
      const twin = isSingle && parts.find((each) => each?.kind === 'facet' && each.facet === part.facet)
      if (twin && twin.kind === 'facet') twin.values.push(...part.values)
      else parts.push(part)
    }
    return joined('and', parts)
  }

  private one(field: Field | null, depth: number): Query | null {
    if (depth > MOST_DEPTH) throw wrongQuery(`The search is nested over ${MOST_DEPTH} deep.`, 'Use fewer parentheses.')
    const piece = this.operand()
    if (piece === 'NOT' || piece === '-') {
      const part = this.one(field, depth + 1)
      return part && { kind: 'not', part }
    }
    if (piece === '(') {
      const query = this.any(field, depth + 1)
      // One that is left open ends with the text, as a quote does, so a search can be run while it is typed.
      this.take(')')
      return query
    }
    return IS_NAME.test(piece) ? this.named(piece.slice(0, -1).toLowerCase(), depth) : termOf(piece, field)
  }

  private operand(): string {
    const [before, piece] = [this.pieces[this.at - 1], this.pieces[this.at++]]
    if (piece === 'AND' || piece === 'OR')
      throw wrongQuery(
        `${piece} needs a word on each side.`,
        `Add one, or write "${piece}" in quotes to find that word.`,
      )
    if (piece !== undefined && piece !== ')') return piece
    if (before === undefined) throw wrongQuery('A “)” has no “(” before it.', 'Remove it, or add the “(”.')
    throw wrongQuery(`Nothing follows “${before}”.`, 'Add what to look for, or remove it.')
  }

  private named(name: string, depth: number): Query | null {
    if (name === 'title' || name === 'author') return this.one(name, depth + 1)
    const piece = this.operand()
    if (piece === '(' || piece === '-' || IS_NAME.test(piece))
      throw wrongQuery(`“${name}:” takes one value.`, `Write ${name}:one OR ${name}:"another one".`)
    const value = piece.replace(QUOTES, '').trim()
    if (name === 'after' || name === 'before') return { kind: name, timeMs: timeOf(value) }
    const facet = facetOf(name)
    if (facet === 'lang' && !/^[a-z]{2,3}(?:[-_]\w+)*$/i.test(value))
      throw wrongQuery(`“${value}” is not a language’s code.`, 'Write one such as lang:de or lang:pt-BR.')
    return { kind: 'facet', facet, values: [value] }
  }
}

/** The terms that an item is found by, or with `isWanted` false, those that keep it out. */
export function termsOf(query: Query | null, isWanted = true): Term[] {
  if (query?.kind === 'term') return isWanted ? [query] : []
  if (query?.kind === 'not') return termsOf(query.part, !isWanted)
  return query && 'parts' in query ? query.parts.flatMap((part) => termsOf(part, isWanted)) : []
}

/** Null matches every item. Throws `wrong-query`. */
export function parseQuery(text: string): Query | null {
  if (text.length > LIMITS.queryChars)
    throw wrongQuery(`The search is over ${LIMITS.queryChars} characters long.`, 'Keep its most telling words.')
  const query = new Parser(narrowed(text).match(PIECE) ?? []).whole()
  if (!query && text.trim() !== '' && text.trim() !== '*')
    throw wrongQuery('There is no word to look for.', 'Type letters or digits. Signs and emoji are not searched.')
  const wordCount = [...termsOf(query), ...termsOf(query, false)].reduce((sum, { words }) => sum + words.length, 0)
  if (wordCount > LIMITS.queryWords)
    throw wrongQuery(`The search has over ${LIMITS.queryWords} words.`, 'Keep its most telling ones.')
  return query
}
