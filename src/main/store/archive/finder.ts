import type { Sql } from '../sqlite'
import { type Condition, matchSql, Plan, type TextCondition, textExpression } from './conditions'
import { COLUMN_WEIGHTS, newestFirst, placeOf, SHARD_ITEMS, type Spot, shardOf, spotOf, tableOf } from './shards'

interface Shard {
  shard: number
  /** Seconds. No item of it is outside them. */
  oldest: number
  newest: number
}

/** Called between shards. It stops a search by throwing. */
export type Watch = () => void

interface Reach {
  after?: Spot
  /** Once many shards have been read, so many matches will do. */
  enough?: number
  watch?: Watch
}

interface Scoring {
  terms: TextCondition[]
  /** An item may lack some of the terms. */
  areAlternatives: boolean
  /** Some of the terms in the very form that was typed. */
  asTyped: TextCondition[]
}

/** Of the bm25 of an item that has the words only in other forms. */
const OTHER_FORM_SHARE = 0.6
const WEIGHTS = Object.values(COLUMN_WEIGHTS)
/** With this weight one mention counts as much as any number, so bm25 adds up the terms that a row has. */
const FULL = 1e9
const FULL_WEIGHTS = WEIGHTS.map(() => FULL)
const TITLE_WEIGHTS = Object.keys(COLUMN_WEIGHTS).map((column) => (column.startsWith('title') ? FULL : 0))
/** Of a shard's items. */
const COMMON_ITEMS = SHARD_ITEMS / 16
const FEW_SHARDS = 8
const MANY_SHARDS = 16

function byShard<Each extends { seq: number }>(list: Each[]): Map<number, Each[]> {
  const groups = new Map<number, Each[]>()
  for (const each of list) {
    const group = groups.get(shardOf(each.seq)) ?? []
    group.push(each)
    groups.set(shardOf(each.seq), group)
  }
  return groups
}

/** Reads the full-text index. Its statements are made for one search, and so are not kept. */
export class Finder {
  constructor(private readonly sql: Sql) {}

  /** The newest matches, or those that follow `after` in that order. */
  newest(condition: Condition, most: number, { after, enough = most, watch }: Reach = {}): Spot[] {
    const plan = new Plan(condition)
    let found: Spot[] = []
    let [count, shardsRead] = [most, 0]
    const lastSecond = Math.min(plan.lastSecond, after?.second ?? plan.lastSecond)
    for (const { shard, oldest, newest } of this.shards('newest')) {
      const firstSecond = found[count - 1]?.second ?? plan.firstSecond
      if (newest < firstSecond) break
      if (oldest > lastSecond) continue
      watch?.()
      const slot = after?.second === lastSecond ? after.seq - shard * SHARD_ITEMS : SHARD_ITEMS
      const high = lastSecond * SHARD_ITEMS + Math.min(Math.max(slot, 0), SHARD_ITEMS) - 1
      const more = this.select(plan, shard, firstSecond * SHARD_ITEMS, high, count)
      if (more.length > 0) found = found.concat(more).sort(newestFirst).slice(0, count)
      if (++shardsRead >= MANY_SHARDS && found.length >= enough) count = found.length
    }
    return found
  }

  /** The matches that were stored last, whatever their dates, the last first. */
  lastStored(condition: Condition, count: number): number[] {
    const plan = new Plan(condition)
    let found: number[] = []
    for (const { shard } of this.shards('shard')) {
      if (found.length >= count) break
      const spots = this.select(plan, shard, plan.low, plan.high)
      found = found.concat(spots.map(({ seq }) => seq).sort((a, b) => b - a))
    }
    return found.slice(0, count)
  }

  /** Those of `seqs` that match, in their order. */
  among(condition: Condition, seqs: number[]): number[] {
    const sql = 'SELECT item AS seq, place FROM search_entries WHERE item IN (SELECT value FROM json_each(?))'
    const found = new Set<number>()
    for (const [shard, entries] of byShard(this.sql.rows<{ seq: number; place: number }>(sql, JSON.stringify(seqs)))) {
      const plan = new Plan({ kind: 'and', parts: [{ kind: 'items', keys: entries.map(({ seq }) => seq) }, condition] })
      const places = entries.map(({ place }) => place)
      const [low, high] = [Math.max(plan.low, Math.min(...places)), Math.min(plan.high, Math.max(...places))]
      for (const { seq } of this.select(plan, shard, low, high)) found.add(seq)
    }
    return seqs.filter((seq) => found.has(seq))
  }

  /** Whether its list is long enough to slow a search, judged by the last shard that is full. */
  isCommon(term: TextCondition): boolean {
    const shards = this.shards('shard')
    const full = shards[1]
    if (!full || shards.length <= FEW_SHARDS) return false
    const rows = `SELECT 1 FROM ${tableOf(full.shard)} WHERE ${matchSql(full.shard, textExpression(term))}`
    return this.sql.connection.prepare(`${rows} LIMIT 1 OFFSET ${COMMON_ITEMS}`).get() !== undefined
  }

  /** Up to 1 for each item's bm25, and up to 1 more for how many of the terms are in its title. */
  scores({ terms, areAlternatives, asTyped }: Scoring, spots: Spot[], watch?: Watch): Map<number, number> {
    const expression = terms.map(textExpression).join(' OR ')
    const typed = asTyped.map(textExpression).join(areAlternatives ? ' OR ' : ' AND ')
    const scores = new Map<number, number>()
    for (const [shard, own] of byShard(spots)) {
      watch?.()
      const [table, places] = [tableOf(shard), own.map(placeOf)]
      const matches = (sought: string) => `FROM ${table} WHERE ${matchSql(shard, sought)}
        AND rowid BETWEEN ${Math.min(...places)} AND ${Math.max(...places)}`
      const share = typed ? `iif(+rowid IN (SELECT rowid ${matches(typed)}), 1, ${OTHER_FORM_SHARE})` : 1
      const rows = this.sql.connection
        .prepare<[], { place: number; score: number; full: number }>(
          `SELECT rowid AS place, -bm25(${table}, ${WEIGHTS}) * ${share} - bm25(${table}, ${TITLE_WEIGHTS}) AS score,
             -bm25(${table}, ${FULL_WEIGHTS}) AS full ${matches(expression)} AND +rowid IN (${places})`,
        )
        .all()
      // Raw scores would differ with how rare the terms happen to be in a shard, and in an item's language.
      const most = Math.max(...rows.map(({ full }) => full))
      for (const { place, score, full } of rows)
        scores.set(spotOf(shard, place).seq, score / (areAlternatives ? most : full))
    }
    return scores
  }

  private shards(highestFirst: keyof Shard): Shard[] {
    return this.sql.rows(`SELECT shard, oldest, newest FROM search_shards ORDER BY ${highestFirst} DESC`)
  }

  private select(plan: Plan, shard: number, low: number, high: number, count = SHARD_ITEMS): Spot[] {
    const column = (sql: string) => this.sql.connection.prepare<[], number>(sql).pluck().all()
    if (plan.members(shard).some((members) => column(`${members} LIMIT 1`).length === 0)) return []
    const places = column(`${plan.select(shard, low, high)} LIMIT ${Math.min(count, SHARD_ITEMS)}`)
    return places.map((place) => spotOf(shard, place))
  }
}
