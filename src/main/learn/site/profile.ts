import { distance } from 'fastest-levenshtein'
import { countsOf } from '../../../shared/counts'
import { spellerOf } from './skeleton'
import type { SitePage } from './walk'

/** A sparse vector that is a sum of its pages' vectors. */
class Vector<Key> {
  readonly values = new Map<Key, number>()
  private squaredLength = 0

  add(key: Key, amount: number): void {
    const old = this.values.get(key) ?? 0
    this.values.set(key, old + amount)
    this.squaredLength += amount * (2 * old + amount)
  }

  absorb(other: Vector<Key>): void {
    for (const [key, amount] of other.values) this.add(key, amount)
  }

  /** The inner product, scaled to lie between 0 and 1. */
  likeness(other: Vector<Key>): number {
    const [short, long] = this.values.size < other.values.size ? [this, other] : [other, this]
    let product = 0
    for (const [key, amount] of short.values) product += amount * (long.values.get(key) ?? 0)
    return product && product / Math.sqrt(this.squaredLength * other.squaredLength)
  }
}

/** A cluster of pages, summed up so that comparing two costs no more than comparing two pages. */
export interface Profile {
  pages: SitePage[]
  /** Of the page that it grew from, as is `spelling`. */
  skeleton: string
  spelling: string
  readCount: number
  /** The sum of its read pages' likeness to an article. */
  articleSum: number
  tagPaths: Vector<string>
  inLinks: Vector<SitePage>
}

const MOST_COMPARED_LENGTH = 200

/** 1 less the Levenshtein distance, as a share of the longer text. */
export function textLikeness(a: string, b: string): number {
  const [first, second] = [a.slice(0, MOST_COMPARED_LENGTH), b.slice(0, MOST_COMPARED_LENGTH)]
  return 1 - distance(first, second) / Math.max(first.length, second.length, 1)
}

/** A profile for each page. Tag paths that the whole site has, or one page alone, count for little. */
export function profilesOf(pages: SitePage[]): Profile[] {
  const read = pages.filter(({ look }) => look)
  const pageCounts = countsOf(read.flatMap(({ look }) => look?.tagPaths ?? []))
  const weightOf = (count: number) => (count === 1 ? 0.4 : count === read.length ? 0.2 : 1)

  const spell = spellerOf(pages.map(({ skeleton }) => skeleton))
  const profiles = new Map<SitePage, Profile>()
  for (const page of pages) {
    const tagPaths = new Vector<string>()
    for (const path of page.look?.tagPaths ?? []) tagPaths.add(path, weightOf(pageCounts.get(path) ?? 1))
    const articleSum = page.look?.articleLikeness ?? 0
    profiles.set(page, {
      pages: [page],
      ...spell(page.skeleton),
      readCount: page.look ? 1 : 0,
      articleSum,
      tagPaths,
      inLinks: new Vector(),
    })
  }
  for (const page of read) {
    for (const { to, pruning } of page.links) if (!pruning) profiles.get(to)?.inLinks.add(page, 1)
  }
  return [...profiles.values()]
}

export function absorb(profile: Profile, other: Profile): void {
  for (const page of other.pages) profile.pages.push(page)
  profile.readCount += other.readCount
  profile.articleSum += other.articleSum
  profile.tagPaths.absorb(other.tagPaths)
  profile.inLinks.absorb(other.inLinks)
}
