/**
 * The index is a row of FTS5 tables, each for so many consecutive items. Whatever FTS5 does to a whole table (counting
 * for bm25, gathering a prefix, merging) then costs the same in an archive of any size.
 */
export const SHARD_ITEMS = 16_384

const FIRST_MS = Date.parse('0000-01-01T00:00:00Z')
const LAST_MS = Date.parse('9999-12-31T23:59:59Z')

/** An item's place in the order of time. */
export interface Spot {
  seq: number
  /** Counted from the year 0. */
  second: number
}

export const secondOf = (timeMs: number): number =>
  Math.floor((Math.min(Math.max(timeMs, FIRST_MS), LAST_MS) - FIRST_MS) / 1000)
export const timeMsOf = (second: number): number => second * 1000 + FIRST_MS

export const shardOf = (seq: number): number => Math.floor(seq / SHARD_ITEMS)
export const tableOf = (shard: number): string => `search_${shard}`

/** An item's rowid in its shard. It grows with time, so FTS5 gives the newest first and seeks to a date. */
export const placeOf = ({ seq, second }: Spot): number => second * SHARD_ITEMS + (seq % SHARD_ITEMS)

export const spotOf = (shard: number, place: number): Spot => ({
  seq: shard * SHARD_ITEMS + (place % SHARD_ITEMS),
  second: Math.floor(place / SHARD_ITEMS),
})

export const newestFirst = (a: Spot, b: Spot): number => b.second - a.second || b.seq - a.seq

/** In the order of the table, with what a word in each counts for. The text is first, as that costs no column mark. */
export const COLUMN_WEIGHTS = { text: 1, textForms: 1, title: 4, titleForms: 4, author: 2, authorForms: 2, facets: 0 }

/** No word begins with an underscore. */
export const FACET_TOKENS = {
  all: '_all',
  source: (key: number) => `_s${key}`,
  /** A title's tokens again, in short lists of their own. A column filter reads through every mention in a text. */
  title: (tokens: string) => tokens.replace(/(?<![^ ])(?=[^ ])/g, '_t'),
  language: (code: string) =>
    `_l${code
      .toLowerCase()
      .split(/[-_]/)[0]
      ?.replace(/[^a-z]/g, 'x')}`,
}

/** The values of `search_entries.standing`. */
export const STANDINGS = { waiting: 0, shown: 1, filtered: 2 } as const
