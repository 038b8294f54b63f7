import type { Context } from 'hono'
import { z } from 'zod'
import type { CategoryEvent, CategoryRequest } from '../../shared/teaching'
import { Teacher } from '../scan/discover/teacher'
import { DRAFT_REF, parsed } from './call'
import { streamEvents } from './event-stream'
import type { Services } from './services'

const CATEGORY_REQUEST = DRAFT_REF.extend({
  configurator: z.int().min(0),
  url: z.string(),
  listing: z.string().optional(),
})

export function categoryRoute(context: Context, { engine, inspector }: Services, input: unknown): Response {
  const { url, listing, ...draft }: CategoryRequest = parsed(CATEGORY_REQUEST, input)
  return streamEvents<CategoryEvent>(
    context,
    async (send, signal) => {
      const found = await new Teacher(engine, inspector, draft).category(url, {
        listing,
        signal,
        onProgress: (progress) => send({ type: 'progress', ...progress }),
      })
      await send({ type: 'done', ...found })
    },
    (problem) => ({ type: 'failed', problem }),
  )
}
