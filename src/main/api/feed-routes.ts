import { setImmediate as nextTurn } from 'node:timers/promises'
import { Hono } from 'hono'
import { stream } from 'hono/streaming'
import { version } from '../../../package.json'
import { FEED_FORMATS } from '../../shared/item'
import { ProblemError } from '../../shared/problem'
import { MEDIA_TYPES } from '../publish/feed'
import { StoredFeed } from '../publish/stored-feed'
import type { Store } from '../store/store'

const ITEMS_A_TURN = 50

function limitOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text)
  throw new ProblemError(
    { code: 'wrong-limit', message: `“${text}” is not a number of items.`, fix: 'Write ?limit=500, say.' },
    'wrong-input',
  )
}

/** Feeds need no token: the key in their address lets a reader see that feed and nothing else. */
export function feedRoutes(store: Store): Hono {
  return new Hono().get('/:key/:format?', (context) => {
    const format = FEED_FORMATS.find((each) => each === (context.req.param('format') ?? 'rss'))
    const scope = store.feeds.scopeOf(context.req.param('key'))
    const feed =
      scope &&
      new StoredFeed(store, scope, { limit: limitOf(context.req.query('limit')), after: context.req.query('after') })
    if (!format || !feed?.exists) {
      throw new ProblemError(
        { code: 'no-such-feed', message: 'There is no such feed.', fix: 'Copy its address from the workbench.' },
        'not-found',
      )
    }

    const etag = `"${version}-${format}-${feed.version}"`
    context.header('etag', etag)
    context.header('cache-control', 'private, no-cache')
    // A browser that opens a feed as XML must not run what is in it.
    context.header('content-security-policy', "sandbox; default-src 'none'")
    if (context.req.header('if-none-match')?.includes(etag)) return context.body(null, 304)

    const { chunks } = feed.write(format, new URL(context.req.url).origin)
    context.header('content-type', MEDIA_TYPES[format])
    return stream(context, async (output) => {
      let [unsent, count] = ['', 0]
      for (const chunk of chunks) {
        unsent += chunk
        if (++count % ITEMS_A_TURN !== 0) continue
        if (unsent) await output.write(unsent)
        unsent = ''
        // A long export must not keep the workbench waiting.
        await nextTurn()
        if (output.aborted) return
      }
      await output.write(unsent)
    })
  })
}
