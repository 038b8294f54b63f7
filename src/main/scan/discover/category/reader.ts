import { LRUCache } from 'lru-cache'
import { ProblemError } from '../../../../shared/problem'
import type { Settings } from '../../../extract/context'
import type { Sketch } from '../../../learn/category/sketch'
import { pageKey } from '../../../learn/suggest/addresses'
import type { PageBytes } from '../../../page/page'
import type { Engine } from '../../engine'

export interface Reading {
  engine: Engine
  read(url: string): Promise<PageBytes>
  settings: Settings
  signal?: AbortSignal
  onProgress?(progress: { message: string; pagesRead: number }): void
}

const MOST_PAGES = 600
const KEPT_BYTES = 100 * 1024 * 1024

/** Reads each page of a search once, up to a limit. */
export class Reader {
  /** What the progress says. */
  activity = ''
  private readonly sketches = new Map<string, Promise<Sketch>>()
  private readonly kept = new LRUCache<string, PageBytes>({
    maxSize: KEPT_BYTES,
    sizeCalculation: ({ body }) => body.length + 1,
  })
  private readCount = 0

  constructor(private readonly reading: Reading) {}

  get pagesLeft(): number {
    return MOST_PAGES - this.readCount
  }

  has(url: string): boolean {
    return this.sketches.has(pageKey(url))
  }

  async bytes(url: string): Promise<PageBytes> {
    this.reading.signal?.throwIfAborted()
    return this.kept.get(pageKey(url)) ?? this.reading.read(url)
  }

  sketch(page: string | PageBytes): Promise<Sketch> {
    const key = pageKey(typeof page === 'string' ? page : page.url)
    const sketch = this.sketches.get(key) ?? this.study(page)
    this.sketches.set(key, sketch)
    return sketch
  }

  /** For a page that the search can do without. */
  async trySketch(url: string): Promise<Sketch | undefined> {
    try {
      return await this.sketch(url)
    } catch (error) {
      this.reading.signal?.throwIfAborted()
      if (error instanceof ProblemError && !['throttled', 'page-limit'].includes(error.problem.code)) return undefined
      throw error
    }
  }

  private async study(page: string | PageBytes): Promise<Sketch> {
    const { engine, settings, onProgress } = this.reading
    if (this.pagesLeft <= 0) {
      throw new ProblemError({
        code: 'page-limit',
        message: `The search for a category reads at most ${MOST_PAGES} pages, and this one needs more.`,
        fix: 'Choose a narrower category, or open the listing and mark its links.',
      })
    }
    onProgress?.({ message: this.activity, pagesRead: this.readCount })
    this.readCount++
    const bytes = typeof page === 'string' ? await this.bytes(page) : page
    this.kept.set(pageKey(bytes.url), bytes)
    return engine.pool.run('sketch', { bytes, encoding: settings.encoding })
  }
}
