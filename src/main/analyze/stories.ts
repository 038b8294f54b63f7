import { HOUR_MS } from '../../shared/duration'
import { hashOf } from './hash'
import { likenessOf, type Terms } from './terms'

export interface Article {
  timeMs: number
  terms: Terms
}

/** An article joins a story when it is this like one of its articles, and not too far from its core. */
const LIKE_NEIGHBOUR = 0.24
const LIKE_CORE = 0.2
/** One name that both dwell on makes two texts alike, though it may be all that they share. */
const FEWEST_SHARED_TERMS = 3
const LEAST_SHARE_OF_TERMS = 1 / 6
const STORY_MS = 72 * HOUR_MS

const FILED_TERMS = 4
const SOUGHT_TERMS = 8

/** Marks begin with their period, so that a day's items write to one corner of the index. Copies' marks have none. */
function marksIn(periods: number[], ids: Uint32Array, language: string): number[] {
  const salt = hashOf(language)
  const marks: number[] = []
  for (const id of ids) for (const period of periods) marks.push(Math.max(1, period) * 2 ** 32 + ((id ^ salt) >>> 0))
  return marks
}

export const storyMarksOf = ({ timeMs, terms }: Article, language: string): number[] =>
  marksIn([Math.floor(timeMs / STORY_MS)], terms.ids.subarray(0, FILED_TERMS), language)

/** Those of its own period and of the nearer one beside it, which cover a day and a half either way. */
export function soughtMarksOf({ timeMs, terms }: Article, language: string): number[] {
  const earlier = Math.floor(timeMs / STORY_MS - 0.5)
  return marksIn([earlier, earlier + 1], terms.ids.subarray(0, SOUGHT_TERMS), language)
}

function closeness(a: Article, b: Article): number {
  if (Math.abs(a.timeMs - b.timeMs) > STORY_MS) return 0
  const { cosine, shared } = likenessOf(a.terms, b.terms)
  const fewer = Math.min(a.terms.ids.length, b.terms.ids.length)
  return shared >= Math.max(FEWEST_SHARED_TERMS, fewer * LEAST_SHARE_OF_TERMS) ? cosine : 0
}

/** Those that tell of the same event, the closest first. */
export function onSameEvent<Other extends Article>(article: Article, others: Other[]): Other[] {
  return others
    .map((other) => ({ other, closeness: closeness(article, other) }))
    .filter((each) => each.closeness >= LIKE_NEIGHBOUR)
    .sort((a, b) => b.closeness - a.closeness)
    .map(({ other }) => other)
}

/** A core never changes, so a story cannot drift from one event to the next by a chain of likenesses. */
export const fitsCore = (article: Article, core: Article): boolean => closeness(article, core) >= LIKE_CORE
