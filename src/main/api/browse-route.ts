import type { Context } from 'hono'
import { z } from 'zod'
import type { BrowseEvent } from '../../shared/api'
import type { FeedFormat } from '../../shared/item'
import { writeFeed } from '../publish/feed'
import { browse } from '../scan/browse'
import type { Engine } from '../scan/engine'
import { checkedSource } from '../scan/sources/catalogue'
import { DRAFT_REF, parsed } from './call'
import { streamEvents } from './event-stream'

const TRACE_EVERY_MS = 200

export async function browseRoute(context: Context, engine: Engine, input: unknown): Promise<Response> {
  const { id, text, limit } = parsed(DRAFT_REF.extend({ limit: z.int().min(1) }), input)
  const source = checkedSource(text)
  return streamEvents<BrowseEvent>(
    context,
    async (send, signal) => {
      let tracedMs = 0
      const { head, items, trace, problems, hasMore } = await browse(engine, {
        id,
        source,
        limit,
        signal,
        onItem: (item) => send({ type: 'item', item }),
        onRetract: (itemId) => send({ type: 'retract', id: itemId }),
        onTrace(partial) {
          if (engine.now() - tracedMs < TRACE_EVERY_MS) return
          tracedMs = engine.now()
          send({ type: 'trace', trace: partial })
        },
      })
      await send({ type: 'trace', trace })
      const written = (format: FeedFormat) => [...writeFeed(format, head, () => items)].join('')
      await send({ type: 'done', problems, hasMore, rss: written('rss'), csv: written('csv') })
    },
    (problem) => ({ type: 'done', problems: [problem], hasMore: false, rss: '', csv: '' }),
  )
}
