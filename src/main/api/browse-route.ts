import type { Context } from 'hono'
import { stream } from 'hono/streaming'
import { z } from 'zod'
import type { BrowseEvent } from '../../shared/api'
import { problemOf } from '../../shared/problem'
import { writeFeed } from '../publish/feed'
import { browse } from '../scan/browse'
import { checkedSource } from '../scan/catalogue'
import type { Engine } from '../scan/engine'
import { DRAFT_REF, parsed } from './call'

const TRACE_EVERY_MS = 200

export async function browseRoute(context: Context, engine: Engine, input: unknown): Promise<Response> {
  const { id, text, limit } = parsed(DRAFT_REF.extend({ limit: z.int().min(1) }), input)
  const source = checkedSource(text)
  context.header('content-type', 'application/x-ndjson')
  return stream(context, async (output) => {
    const cancel = new AbortController()
    output.onAbort(() => cancel.abort())
    const send = (event: BrowseEvent) => output.writeln(JSON.stringify(event))
    let tracedMs = 0
    try {
      const { head, items, trace, problems, hasMore } = await browse(engine, {
        id,
        source,
        limit,
        signal: cancel.signal,
        onItem: (item) => send({ type: 'item', item }),
        onRetract: (itemId) => send({ type: 'retract', id: itemId }),
        onTrace(partial) {
          if (engine.now() - tracedMs < TRACE_EVERY_MS) return
          tracedMs = engine.now()
          send({ type: 'trace', trace: partial })
        },
      })
      await send({ type: 'trace', trace })
      await send({ type: 'done', problems, hasMore, rss: [...writeFeed('rss', head, () => items)].join('') })
    } catch (error) {
      await send({ type: 'done', problems: [problemOf(error)], hasMore: false, rss: '' })
    }
  })
}
