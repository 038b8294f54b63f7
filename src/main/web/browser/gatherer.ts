import { isDeepStrictEqual } from 'node:util'
import { crc32 } from 'node:zlib'
import { LIMITS } from '../../../shared/limits'
import { addressKey, anchorOf } from '../../extract/address'
import type { Cut, Download, KnownRows } from '../types'
import type { LivePage } from './live-page'

/** Fewer could be pinned, or bumped by replies. */
const KNOWN_IN_A_ROW = 5
const CAUSES: Cut['cause'][] = ['known', 'bound', 'failed']

/**
 * Watches a list while a script moves through it. It keeps the document whenever rows are about to be lost, so a list
 * that only grows costs one document, and one that recycles its rows about one for each screenful.
 */
export class Gatherer {
  readonly #page: LivePage
  readonly #seen = new Set<number>()
  readonly #kept = new Set<number>()
  readonly #earlier: Download[] = []
  #keptBytes = 0
  #last: { download: Download; keys: number[] } | undefined
  #latestLinks: string[][] = []
  #url: string | undefined
  #cut: Cut | undefined

  constructor(
    page: LivePage,
    readonly selector?: string,
  ) {
    this.#page = page
  }

  /** How many different rows have been seen. */
  get count(): number {
    return this.#seen.size
  }

  /** It ends at its last sound view, as the page may now show an error or a skeleton. */
  get hasFailed(): boolean {
    return this.#cut?.cause === 'failed' && this.count > 0
  }

  get isFull(): boolean {
    return this.#keptBytes > LIMITS.bytesPerRendering || (this.#last?.download.body.length ?? 0) > LIMITS.pageBytes / 2
  }

  /** A list keeps the address that it began at, so that a message is on the same page however far it has slid. */
  async begin(): Promise<void> {
    this.#url ??= this.#page.url
    await this.#record()
  }

  /** Whether another list has taken its place, as after a click on a tab. Closing a banner changes less. */
  async isReplaced(): Promise<boolean> {
    if (!this.#last) return false
    const present = new Set(await this.#page.ask('keys', this.selector))
    return this.#last.keys.filter((key) => !present.has(key)).length > this.#last.keys.length / 10
  }

  async hasNews(): Promise<boolean> {
    const keys = await this.#page.ask('keys', this.selector)
    return keys.some((key) => !this.#seen.has(key)) && !this.#showsStandIn(keys)
  }

  /** Only for a page at rest, since rows that are half drawn would be kept as items. */
  async look(): Promise<void> {
    const keys = await this.#page.ask('keys', this.selector)
    if (!isDeepStrictEqual(keys, this.#last?.keys) && !this.#showsStandIn(keys)) await this.#record()
  }

  /** Whether the latest rows are all among those of the last reading. */
  hasReached({ signs, ignoreParams }: KnownRows): boolean {
    const isKnown = (link: string) => {
      const key = addressKey(link, ignoreParams)
      return signs.includes(crc32(key + anchorOf(link))) || signs.includes(crc32(key))
    }
    return this.#latestLinks.filter((links) => links.some(isKnown)).length === KNOWN_IN_A_ROW
  }

  /** Of several, the gravest is told. */
  noteCut(cut: Cut): void {
    if (!this.#cut || CAUSES.indexOf(cut.cause) > CAUSES.indexOf(this.#cut.cause)) this.#cut = cut
  }

  /** The document as it stands, with what it has dropped. */
  async take(): Promise<Download> {
    if (this.#last && !this.hasFailed) await this.#record()
    const download = this.#last?.download ?? (await this.#page.snapshot())
    const earlier = this.#earlier.length > 0 && { earlier: [...this.#earlier] }
    return { ...download, ...earlier, ...(this.#cut && { cut: this.#cut }) }
  }

  /** After a request has failed, a single new wording is a "Loading" or an apology. */
  #showsStandIn(keys: number[]): boolean {
    return !!this.#page.relay.outage && new Set(keys.filter((key) => !this.#seen.has(key))).size === 1
  }

  async #record(): Promise<void> {
    const { rows, ...markup } = await this.#page.ask('rows', this.selector, this.#page.serialising(this.#url))
    const keys = rows.map(({ key }) => key)
    const [last, present] = [this.#last, new Set(keys)]
    if (last?.keys.some((key) => !present.has(key) && !this.#kept.has(key))) {
      this.#earlier.push(last.download)
      this.#keptBytes += last.download.body.length
      for (const key of last.keys) this.#kept.add(key)
    }
    this.#last = { download: this.#page.downloadOf(markup), keys }
    for (const { key, links } of rows) {
      if (links && !this.#seen.has(key)) this.#latestLinks = [...this.#latestLinks, links].slice(-KNOWN_IN_A_ROW)
      this.#seen.add(key)
    }
  }
}
