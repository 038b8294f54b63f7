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
  /** How many different rows have been seen. */
  count = 0
  readonly #page: LivePage
  readonly #seen = new Set<number>()
  readonly #kept = new Set<number>()
  #earlier: Download[] = []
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

  get isFull(): boolean {
    return this.#keptBytes > LIMITS.bytesPerRendering || (this.#last?.download.body.length ?? 0) > LIMITS.pageBytes / 2
  }

  /** A list keeps the address that it began at, so that a message is on the same page however far it has slid. */
  async begin(): Promise<void> {
    this.#url ??= this.#page.url
    await this.look(true)
  }

  /** Whether another list has taken its place, as after a click on a tab. Closing a banner changes less. */
  async isReplaced(): Promise<boolean> {
    if (!this.#last) return false
    const rows = await this.#page.ask('rows', this.selector, this.#page.serialising(this.#url), true)
    const present = new Set(rows?.keys)
    return this.#last.keys.filter((key) => !present.has(key)).length > this.#last.keys.length / 10
  }

  async look(isWanted = false): Promise<void> {
    const page = this.#page
    const rows = await page.ask('rows', this.selector, page.serialising(this.#url), isWanted)
    if (!rows) return
    const [last, present] = [this.#last, new Set(rows.keys)]
    if (last?.keys.some((key) => !present.has(key) && !this.#kept.has(key))) {
      this.#earlier.push(last.download)
      this.#keptBytes += last.download.body.length
      for (const key of last.keys) this.#kept.add(key)
    }
    this.#last = { download: page.downloadOf(rows), keys: rows.keys }
    for (const key of rows.keys) this.#seen.add(key)
    this.count = this.#seen.size
    this.#latestLinks = [...this.#latestLinks, ...rows.freshLinks].slice(-KNOWN_IN_A_ROW)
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
    if (this.#last) await this.look(true)
    const download = this.#last?.download ?? (await this.#page.snapshot())
    const earlier = this.#earlier.length > 0 && { earlier: [...this.#earlier] }
    return { ...download, ...earlier, ...(this.#cut && { cut: this.#cut }) }
  }
}
