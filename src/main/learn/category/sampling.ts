import { bestOf } from '../../../shared/counts'
import { digest } from '../../extract/digest'
import { skeletonOf } from '../site/skeleton'
import { foldersAbove, formOf, isIndexPage, isPartOf, pageKey } from '../suggest/addresses'
import { type Glance, isVariant, type Way } from './glance'

interface Option {
  url: string
  /** Options of one kind stand or fall together. */
  kind: string
  promise: number
}

const MOST_OPTIONS = 10_000
const MISS_COST = 2.5

/** Without the host, so that a site gives the same draw wherever it is served. */
const pathOf = (url: string) => pageKey(url).replace(/^[^/?]*/, '')

/** Says which page to try next for a random sample of an example's page group, and is told what came of it. */
export class Sampling {
  private readonly waiting = new Set<Option>()
  private readonly seen = new Set<string>()
  private readonly records = new Map<string, { hits: number; misses: number }>()
  private readonly home: { folders: string[]; skeleton: string; form: string }

  constructor(private readonly example: string) {
    this.home = { folders: foldersAbove(example), skeleton: skeletonOf(example), form: formOf(example).key }
    this.seen.add(pageKey(example))
  }

  /** Addresses that a path reaches are one group, whatever they look like. */
  offerReached(urls: string[]): void {
    for (const url of urls) this.offer(url, '', 0)
  }

  offerWays({ ways }: Glance): void {
    for (const way of ways) {
      if (this.waiting.size >= MOST_OPTIONS) return
      if (this.seen.has(way.key) || this.isExample(way.url)) continue
      this.offer(way.url, `${way.slot} ${formOf(way.url).key}`, this.promiseOf(way))
    }
  }

  /** Marks an address as read. False if it was known before, as when two addresses lead to one page. */
  isNew(url: string): boolean {
    const key = pageKey(url)
    return !this.seen.has(key) && !!this.seen.add(key)
  }

  next(): { url: string; settle(isLike: boolean): void } | undefined {
    const option = bestOf(this.waiting, ({ kind, promise }) => {
      const { hits = 0, misses = 0 } = this.records.get(kind) ?? {}
      return promise - (MISS_COST * misses) / (1 + 2 * hits)
    })
    if (!option) return undefined
    this.waiting.delete(option)
    const record = this.records.get(option.kind) ?? { hits: 0, misses: 0 }
    this.records.set(option.kind, record)
    return { url: option.url, settle: (isLike) => void record[isLike ? 'hits' : 'misses']++ }
  }

  private offer(url: string, kind: string, promise: number): void {
    if (!this.isNew(url)) return
    // The lot depends on the two addresses alone, so the order of a listing does not change the sample.
    const lot = Buffer.from(digest(pathOf(this.example), pathOf(url)), 'base64url').readUInt32BE() / 2 ** 32
    this.waiting.add({ url, kind, promise: promise + lot })
  }

  /** The example again: in another colour, or a later page of its thread. */
  private isExample(url: string): boolean {
    return isVariant(url, this.example) || (!new URL(url).search && isPartOf(url, this.example))
  }

  /** The example's own folder comes first, then addresses of its shape, then the listings that may lead to more. */
  private promiseOf({ url, isInContent, isTeased }: Way): number {
    const { folders, skeleton, form } = this.home
    const isOfForm = formOf(url).key === form && !isIndexPage(url)
    const isOfSkeleton = skeletonOf(url) === skeleton
    const isBeside = isOfForm && foldersAbove(url)[0] === folders[0]
    const isAbove = folders.slice(0, -1).some((folder) => pageKey(folder) === pageKey(url))
    const nearness = (isOfForm || isOfSkeleton ? 4 : isAbove ? 3 : 0) + Number(isBeside) + Number(isOfSkeleton)
    return nearness + Number(isInContent) + 2 * Number(isTeased)
  }
}
