import type { Context } from 'hono'
import { z } from 'zod'
import type { SuggestEvent, SuggestRequest } from '../../shared/suggestion'
import { suggest } from '../scan/discover/suggest'
import type { Engine } from '../scan/engine'
import { parsed } from './call'
import { streamEvents } from './event-stream'

const SUGGEST_REQUEST = z.object({ url: z.string(), list: z.string().optional() })

export function suggestRoute(context: Context, engine: Engine, input: unknown): Response {
  const { url, list }: SuggestRequest = parsed(SUGGEST_REQUEST, input)
  const nothing = { url, id: 'site', title: url, checked: [], feeds: [], warnings: [], otherLists: [] }
  return streamEvents<SuggestEvent>(
    context,
    async (send, signal) => {
      const suggestion = await suggest(engine, url, {
        list,
        signal,
        onProgress: (progress) => send({ type: 'progress', ...progress }),
      })
      await send({ type: 'done', suggestion })
    },
    (problem) => ({ type: 'done', suggestion: { ...nothing, text: null, list: null, problem } }),
  )
}
