import { FACET_TOKENS, SHARD_ITEMS, STANDINGS, secondOf, tableOf } from './shards'

/** Tokens that follow each other. With `isPrefix`, the last is only the beginning of one. */
interface Pattern {
  tokens: string[]
  isPrefix: boolean
}

export interface TextCondition {
  kind: 'text'
  /** Any one of them. */
  patterns: Pattern[]
  field: 'title' | 'author' | null
}

/** What an item must be. An empty `and` holds for every item. */
export type Condition =
  | TextCondition
  | { kind: 'and' | 'or'; parts: Condition[] }
  | { kind: 'not'; part: Condition }
  /** Where they are `many`, it is quicker to look at each match's source than to merge their lists. */
  | { kind: 'sources'; keys: number[]; areMany: boolean }
  | { kind: 'languages'; codes: string[] }
  | { kind: 'rubrics' | 'stories' | 'items'; keys: number[] }
  | { kind: 'standing'; standings: (keyof typeof STANDINGS)[] }
  | { kind: 'after' | 'before'; timeMs: number }

const NOTHING = '_none'

const quoted = (text: string, mark: string) => mark + text.replaceAll(mark, mark + mark) + mark
const anyOf = (parts: string[]) => (parts.length > 0 ? `(${parts.join(' OR ')})` : NOTHING)
const listOf = (numbers: number[]) => `(${numbers.map(Math.trunc).join(', ')})`

/** An FTS5 expression as SQL. */
export const matchSql = (shard: number, expression: string): string =>
  `${tableOf(shard)} MATCH ${quoted(expression, "'")}`

const phraseOf = (tokens: string, isPrefix: boolean) => quoted(tokens, '"') + (isPrefix ? '*' : '')

export function textExpression({ patterns, field }: TextCondition): string {
  return anyOf(
    patterns.map(({ tokens, isPrefix }) => {
      const phrase = phraseOf(tokens.join(' '), isPrefix)
      if (tokens.length > 1) return `{${field ?? 'text title author'}}: ${phrase}`
      return field ? `{${field} ${field}Forms}: ${phrase}` : phrase
    }),
  )
}

const titleExpression = ({ patterns }: TextCondition) =>
  anyOf(patterns.map(({ tokens, isPrefix }) => phraseOf(FACET_TOKENS.title(tokens.join(' ')), isPrefix)))

/** Whether FTS5 can tell it alone. */
function isInIndex(condition: Condition): boolean {
  if ('parts' in condition) return condition.parts.every(isInIndex)
  if (condition.kind === 'not') return isInIndex(condition.part)
  return condition.kind === 'sources' ? !condition.areMany : ['text', 'languages'].includes(condition.kind)
}

function expressionOf(condition: Condition): string {
  switch (condition.kind) {
    case 'text':
      return condition.field === 'title' ? titleExpression(condition) : textExpression(condition)
    case 'sources':
      return anyOf(condition.keys.map(FACET_TOKENS.source))
    case 'languages':
      return anyOf(condition.codes.map(FACET_TOKENS.language))
    case 'or':
      return anyOf(condition.parts.map(expressionOf))
    default: {
      // FTS5's NOT takes from something, so where nothing is wanted it takes from every item.
      const parts = conjunctsOf(condition)
      const wanted = parts.flatMap((part) => (part.kind === 'not' ? [] : expressionOf(part)))
      const unwanted = parts.flatMap((part) => (part.kind === 'not' ? expressionOf(part.part) : []))
      const all = `(${wanted.join(' AND ') || FACET_TOKENS.all})`
      return unwanted.length > 0 ? `(${all} NOT ${anyOf(unwanted)})` : all
    }
  }
}

const hasPrefix = (condition: Condition): boolean =>
  condition.kind === 'text' && condition.patterns.some(({ isPrefix }) => isPrefix)

const conjunctsOf = (condition: Condition): Condition[] =>
  condition.kind === 'and' ? condition.parts.flatMap(conjunctsOf) : [condition]

/** Selects the shard's items of which it holds, where an index lists them. */
function membersSql(condition: Condition, shard: number): string | null {
  const ofShard = `item BETWEEN ${shard * SHARD_ITEMS} AND ${(shard + 1) * SHARD_ITEMS - 1}`
  switch (condition.kind) {
    case 'rubrics':
      return `SELECT item FROM item_rubrics INDEXED BY items_by_rubric WHERE rubric IN ${listOf([0, ...condition.keys])} AND ${ofShard}`
    case 'stories':
      return `SELECT item FROM item_facts WHERE story IN ${listOf(condition.keys)} AND ${ofShard}`
    case 'items':
      return `SELECT item FROM search_entries WHERE item IN ${listOf(condition.keys)} AND ${ofShard}`
    case 'standing':
      if (condition.standings.join() !== 'filtered') return null
      return `SELECT item FROM search_entries WHERE standing = ${STANDINGS.filtered} AND ${ofShard}`
    default:
      return null
  }
}

/** Of a row of `search_entries` called `entry`. */
function sqlOf(condition: Condition, shard: number): string {
  if (isInIndex(condition))
    return `+entry.place IN (SELECT rowid FROM ${tableOf(shard)} WHERE ${matchSql(shard, expressionOf(condition))})`
  switch (condition.kind) {
    case 'and':
    case 'or':
      return `(${condition.parts.map((part) => sqlOf(part, shard)).join(` ${condition.kind} `)})`
    case 'not':
      return `NOT (${sqlOf(condition.part, shard)})`
    case 'sources':
      return `entry.source IN ${listOf(condition.keys)}`
    case 'standing':
      return `+entry.standing IN ${listOf(condition.standings.map((standing) => STANDINGS[standing]))}`
    case 'after':
      return `entry.place >= ${firstSecondOf(condition) * SHARD_ITEMS}`
    case 'before':
      return `entry.place < ${firstSecondOf(condition) * SHARD_ITEMS}`
    default:
      return `+entry.item IN (${membersSql(condition, shard)})`
  }
}

// An item's time is kept to the second, so a bound within one is taken from its start.
const firstSecondOf = ({ timeMs }: { timeMs: number }) => secondOf(timeMs)

/** How to find a condition's items in any shard. */
export class Plan {
  /** The span of time that it allows, the last second included. */
  readonly firstSecond: number
  readonly lastSecond: number
  private readonly indexed: Condition[]
  private readonly rest: Condition[]

  constructor(condition: Condition) {
    const parts = conjunctsOf(condition)
    const secondsOf = (kind: 'after' | 'before') =>
      parts.flatMap((part) => (part.kind === kind ? firstSecondOf(part) : []))
    this.firstSecond = Math.max(0, ...secondsOf('after'))
    this.lastSecond = Math.min(secondOf(Number.POSITIVE_INFINITY) + 1, ...secondsOf('before')) - 1
    this.indexed = parts.filter(isInIndex)
    this.rest = parts.filter((part) => !isInIndex(part) && !('timeMs' in part))
  }

  /** The same span as places. */
  get low(): number {
    return this.firstSecond * SHARD_ITEMS
  }

  get high(): number {
    return (this.lastSecond + 1) * SHARD_ITEMS - 1
  }

  /** Nothing in the shard matches if one of these selects nothing. */
  members(shard: number): string[] {
    const sets = this.rest.flatMap((part) => membersSql(part, shard) ?? [])
    // FTS5 gathers all of a prefix's words before it looks at what stands beside it.
    const whole = this.indexed.filter((part) => part.kind === 'text' && !hasPrefix(part))
    if (whole.length === 0 || !this.indexed.some(hasPrefix)) return sets
    const expression = expressionOf({ kind: 'and', parts: whole })
    return [...sets, `SELECT rowid FROM ${tableOf(shard)} WHERE ${matchSql(shard, expression)}`]
  }

  /** Selects the places that match from `low` to `high`, which must lie in its span, the highest first. */
  select(shard: number, low: number, high: number): string {
    const table = tableOf(shard)
    const listed = this.rest.find((part) => membersSql(part, shard))
    const members = listed && membersSql(listed, shard)
    const checks = this.rest.map((part) => (part === listed ? '' : ` AND ${sqlOf(part, shard)}`)).join('')
    if (members && this.indexed.length === 0) {
      return `SELECT place FROM search_entries AS entry
        WHERE item IN (${members}) AND place BETWEEN ${low} AND ${high}${checks} ORDER BY place DESC`
    }
    const item = `${shard * SHARD_ITEMS} + ${table}.rowid % ${SHARD_ITEMS}`
    // Said of the index's own row, so that the entry of an item outside the set is not looked up.
    const early = members ? ` AND ${item} IN (${members})` : ''
    return `SELECT ${table}.rowid FROM ${table} CROSS JOIN search_entries AS entry ON entry.item = ${item}
      WHERE ${matchSql(shard, expressionOf({ kind: 'and', parts: this.indexed }))}
        AND ${table}.rowid BETWEEN ${low} AND ${high}${early}${checks} ORDER BY ${table}.rowid DESC`
  }
}
