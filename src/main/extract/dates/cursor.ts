import { AT, BYLINE, LABELS, O_CLOCK, ROUGHLY } from './common-words'
import type { Lexicon } from './lexicon'
import type { Phrases } from './phrases'
import type { Token } from './tokens'
import type { Clock, DateContext } from './types'

export interface Passage {
  /** As printed: its digits may show which calendar it uses. */
  original: string
  /** Normalised. */
  text: string
  tokens: Token[]
  context: DateContext
}

const BAR = /[|·•‧・｜]/
const QUANTITY_MARK = /[\p{Sc}%#№+=×]/u
const LONGEST_PHRASE_TOKENS = 5
const LONGEST_LABEL_TOKENS = 12

/** A place in a passage, read in one language. Every `take` moves past what it finds, or stays. */
export class Cursor {
  index = 0
  readonly original: string
  readonly text: string
  readonly tokens: Token[]
  readonly context: DateContext
  /** Times of day that lead up to a token, as in "19:05, 27 May". */
  readonly clocksBefore = new Map<number, Clock>()

  constructor(
    passage: Passage,
    readonly words: Lexicon,
    /** Nothing says that the text is in this language, not even its script, so short words prove little. */
    readonly isGuess = false,
  ) {
    this.original = passage.original
    this.text = passage.text
    this.tokens = passage.tokens
    this.context = passage.context
  }

  get token(): Token | undefined {
    return this.tokens[this.index]
  }

  /** Whether no space stands before the token. */
  get isAttached(): boolean {
    return this.token !== undefined && this.tokens[this.index - 1]?.end === this.token.start
  }

  take<Value>(phrases: Phrases<Value>): Value | undefined {
    const found = phrases.at(this.tokens, this.index)
    if (found) this.index = found.end
    return found?.value
  }

  /** Takes what a sticky pattern matches, if that ends where a token does. */
  takeMatch(pattern: RegExp): RegExpExecArray | undefined {
    if (!this.token) return undefined
    pattern.lastIndex = this.token.start
    const match = pattern.exec(this.text)
    if (!match) return undefined
    let last = this.index
    while ((this.tokens[last]?.end ?? Infinity) < pattern.lastIndex) last++
    if (this.tokens[last]?.end !== pattern.lastIndex) return undefined
    this.index = last + 1
    return match
  }

  takeMark(marks: string): boolean {
    const isThere = this.token?.kind === 'mark' && marks.includes(this.token.text)
    if (isThere) this.index++
    return isThere
  }

  /** Runs a reader, and goes back if it finds nothing. */
  attempt<Value>(read: (cursor: Cursor) => Value | undefined): Value | undefined {
    const start = this.index
    const value = read(this)
    if (value === undefined) this.index = start
    return value
  }

  /** Runs a reader without moving. */
  peek<Value>(read: (cursor: Cursor) => Value): Value {
    const start = this.index
    const value = read(this)
    this.index = start
    return value
  }

  /** The first token of the label, preposition or weekday that ends before a token. */
  leadInBefore(end: number): number | undefined {
    const tables = [LABELS, AT, ROUGHLY, this.words.glue, this.words.weekdays]
    for (let start = Math.max(end - LONGEST_PHRASE_TOKENS, 0); start < end; start++) {
      if (tables.some((table) => table.at(this.tokens, start)?.end === end)) return start
    }
    return undefined
  }

  /** Whether what stands before a token leaves room for a date: nothing, punctuation or a word that leads to one. */
  opensAt(start: number): boolean {
    const before = this.tokens[start - 1]
    if (before?.kind === 'word') return this.leadInBefore(start) !== undefined
    return !before || this.clocksBefore.has(start) || !QUANTITY_MARK.test(before.text)
  }

  /** Whether what stands here lets a date end: no word that would make its last number a count. */
  get closes(): boolean {
    const { token } = this
    if (token?.kind !== 'word') return !token || !(QUANTITY_MARK.test(token.text) || this.#isPossessive())
    const tables = [BYLINE, LABELS, AT, O_CLOCK, this.words.glue, this.words.weekdays]
    return tables.some((table) => table.at(this.tokens, this.index))
  }

  #isPossessive(): boolean {
    return this.token?.text === "'" && this.tokens[this.index + 1]?.key === 's'
  }

  /** Whether the tokens from `start` to here end a byline, as in "Posted by Ann today", and not a sentence. */
  endsBylineFrom(start: number): boolean {
    const { tokens, token } = this
    const isLabelled = LABELS.at(tokens, 0) !== undefined || BYLINE.at(tokens, 0) !== undefined
    const ends = token?.kind === 'word' ? BYLINE.at(tokens, this.index) !== undefined : this.closes
    return ends && start <= LONGEST_LABEL_TOKENS && (isLabelled || tokens[start - 1]?.text === ',')
  }

  /** Whether the tokens from `start` to here have nothing with them, between bars, but labels and a byline. */
  standsAloneFrom(start: number): boolean {
    for (let index = start; index > 0; ) {
      const before = this.tokens[index - 1]
      if (!before || BAR.test(before.text)) break
      const next = before.kind === 'mark' && !QUANTITY_MARK.test(before.text) ? index - 1 : this.leadInBefore(index)
      if (next === undefined || start - next > LONGEST_LABEL_TOKENS) return false
      index = next
    }
    return this.peek(() => {
      while (this.takeMark('.,:;-()[]') || this.take(O_CLOCK) || this.take(LABELS));
      return !this.token || BAR.test(this.token.text) || this.take(BYLINE) === true
    })
  }
}
