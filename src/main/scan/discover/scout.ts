import { ProblemError, problemOf } from '../../../shared/problem'
import type { SuggestProgress } from '../../../shared/suggestion'
import { pageKey } from '../../learn/suggest/addresses'
import type { Overview } from '../../learn/suggest/overview'
import type { Fetched } from '../../learn/suggest/samples'
import type { PageBytes } from '../../page/page'
import type { Access } from '../../web/types'
import { bytesOf, Downloader, notAPage } from '../download'
import type { Engine } from '../engine'

const MOST_PAGES = 15
const MOST_FORWARDS = 2

export interface Watch {
  signal?: AbortSignal
  onProgress?(progress: SuggestProgress): void
}

export interface Place extends Overview {
  bytes: PageBytes
  /** The JSON that it asked its site for, if it was rendered. */
  dataUrls?: string[]
}

/** Downloads the few pages that a suggestion may read, each once. */
export class Scout {
  private readonly asked = new Map<string, Promise<Fetched>>()
  private readonly downloader: Downloader
  private readonly listingDownloader: Downloader
  private readCount = 0

  constructor(
    private readonly engine: Engine,
    private readonly access: Access,
    private readonly watch: Watch,
    listingAccess = access,
  ) {
    this.downloader = new Downloader(engine.web, access, watch.signal)
    this.listingDownloader =
      listingAccess === access ? this.downloader : new Downloader(engine.web, listingAccess, watch.signal)
  }

  /** A scout that begins anew, and has those pages rendered. */
  inBrowser(renders: 'listings' | 'all', tabKey: string): Scout {
    const rendering = { ...this.access, browser: true, tabKey }
    return new Scout(this.engine, renders === 'all' ? rendering : this.access, this.watch, rendering)
  }

  /** A scout that begins anew, with none of this one's cookies. */
  afresh(): Scout {
    return new Scout(this.engine, this.access, this.watch)
  }

  get pagesLeft(): number {
    return MOST_PAGES - this.asked.size
  }

  /** Leaves out the addresses that there are no pages left for. */
  async fetch(urls: string[], message: string, downloader = this.downloader): Promise<Fetched[]> {
    const replies = urls.flatMap((url) => {
      const key = pageKey(url)
      if (!this.asked.has(key) && this.pagesLeft > 0) this.asked.set(key, this.download(url, message, downloader))
      return this.asked.get(key)?.then((fetched) => ({ ...fetched, url })) ?? []
    })
    return Promise.all(replies)
  }

  /** A page and what it offers, past any page that only sends its reader on. */
  async open(url: string, message: string, forwards = MOST_FORWARDS): Promise<Place> {
    const [fetched] = await this.fetch([url], message, this.listingDownloader)
    if (!fetched) throw new ProblemError(outOfPages(url))
    if ('problem' in fetched) throw new ProblemError(fetched.problem)
    if ('enclosure' in fetched) throw new ProblemError(aDocument(url))
    const overview = await this.engine.pool.run('overview', {
      bytes: fetched.bytes,
      settings: { nowMs: this.engine.now() },
    })
    const isDoorway = overview.forward && overview.lists.length === 0 && forwards > 0
    return isDoorway && overview.forward
      ? this.open(overview.forward, message, forwards - 1)
      : { ...overview, bytes: fetched.bytes, dataUrls: fetched.dataUrls }
  }

  private async download(url: string, message: string, downloader: Downloader): Promise<Fetched> {
    this.watch.onProgress?.({ message, url, pagesRead: this.readCount, mostPages: MOST_PAGES })
    const download = await downloader.anything(url).catch((error: unknown) => {
      this.watch.signal?.throwIfAborted()
      return { problem: problemOf(error) }
    })
    this.readCount++
    if ('problem' in download) return { url, problem: download.problem }
    if (download.nature === 'text') return { url, bytes: bytesOf(download), dataUrls: download.dataUrls }
    if (download.nature === 'picture') return { url, problem: notAPage(download) }
    return { url, enclosure: { url: download.url, type: download.mediaType, length: download.length } }
  }
}

const outOfPages = (url: string) => ({
  code: 'page-limit',
  message: `A suggestion reads at most ${MOST_PAGES} pages, and ${url} would be one more.`,
  fix: 'Paste that address itself.',
  url,
})

const aDocument = (url: string) => ({
  code: 'not-a-page',
  message: `${url} is a document, not a page.`,
  fix: 'Paste the address of the page that lists it.',
  url,
})
