import { randomBytes } from 'node:crypto'
import { Hono } from 'hono'
import { LRUCache } from 'lru-cache'
import { MINUTE_MS } from '../../shared/duration'
import type { FeedFormat } from '../../shared/item'
import { ProblemError } from '../../shared/problem'
import { MEDIA_TYPES } from '../publish/feed'
import type { Export } from '../scan/archive/search-worker'
import type { Searcher } from '../scan/archive/searcher'

export const DOWNLOADS_PATH = '/downloads'

const ENDINGS: Partial<Record<FeedFormat, string>> = { rss: 'rss.xml', atom: 'atom.xml' }

export interface Downloads {
  routes: Hono
  /** A path that lasts a minute. */
  offer(what: Omit<Export, 'nowMs'>): string
}

/** A browser cannot send the token with a download, so each has a key of its own. */
export function createDownloads(searcher: Searcher, now: () => number): Downloads {
  const offers = new LRUCache<string, Omit<Export, 'nowMs'>>({ max: 100, ttl: MINUTE_MS })
  const routes = new Hono().get('/:key', (context) => {
    const what = offers.get(context.req.param('key'))
    if (!what) {
      const problem = { code: 'no-such-export', message: 'This download has lapsed.', fix: 'Export the search again.' }
      throw new ProblemError(problem, 'not-found')
    }
    const parts = searcher.export({ ...what, nowMs: now() }, context.req.raw.signal)
    // One that fails breaks the connection, so a browser does not keep half a file as whole.
    const body = new ReadableStream<Uint8Array>(
      {
        async pull(controller) {
          const { done, value } = await parts.next()
          if (done) controller.close()
          else controller.enqueue(Buffer.from(value))
        },
        cancel: async () => void (await parts.return(undefined)),
      },
      { highWaterMark: 0 },
    )
    return context.body(body, 200, {
      'content-type': MEDIA_TYPES[what.format],
      'content-disposition': `attachment; filename="feedwright-search.${ENDINGS[what.format] ?? what.format}"`,
      'content-security-policy': "sandbox; default-src 'none'",
      'cache-control': 'no-store',
      'transfer-encoding': 'chunked',
    })
  })
  return {
    routes,
    offer(what) {
      const key = randomBytes(16).toString('hex')
      offers.set(key, what)
      return `${DOWNLOADS_PATH}/${key}`
    },
  }
}
