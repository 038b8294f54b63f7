import type { Context } from 'hono'
import { z } from 'zod'
import { LIMITS } from '../../shared/limits'
import type { MapEvent, MapRequest } from '../../shared/site-map'
import { writeTemplateLibrary } from '../publish/template-library'
import { mapSite } from '../scan/discover/map-site'
import type { Engine } from '../scan/engine'
import { parsed } from './call'
import { streamEvents } from './event-stream'

const MAP_REQUEST = z.object({ url: z.string(), pages: z.int().min(1).max(LIMITS.pagesPerScan).optional() })

export function mapRoute(context: Context, engine: Engine, input: unknown): Response {
  const request: MapRequest = parsed(MAP_REQUEST, input)
  return streamEvents<MapEvent>(
    context,
    async (send, signal) => {
      const map = await mapSite(engine, {
        ...request,
        signal,
        onProgress: (progress) => send({ type: 'progress', ...progress }),
      })
      await send({ type: 'done', map, libraryXml: writeTemplateLibrary(map) })
    },
    (problem) => ({ type: 'failed', problem }),
  )
}
