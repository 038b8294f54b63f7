import type { Context } from 'hono'
import { z } from 'zod'
import type { ImportEvent, ImportRequest } from '../../shared/api'
import type { Engine } from '../scan/engine'
import { type ImportInput, importSources } from '../scan/import'
import { parsed } from './call'
import { streamEvents } from './event-stream'

const IMPORT_REQUEST = z.object({
  addresses: z.url({ protocol: /^https?$/ }).array(),
  files: z.object({ name: z.string(), base64: z.string() }).array(),
  replace: z.boolean(),
  allowPrivate: z.boolean(),
  fullText: z.boolean().optional(),
})

export function importRoute(context: Context, engine: Engine, input: unknown): Response {
  const { addresses, files, ...options }: ImportRequest = parsed(IMPORT_REQUEST, input)
  const inputs: ImportInput[] = [
    ...files.map(({ name, base64 }) => ({ name, read: () => Buffer.from(base64, 'base64') })),
    ...addresses.map((address) => ({ address })),
  ]
  return streamEvents<ImportEvent>(
    context,
    async (send, signal) => {
      await importSources(engine, inputs, {
        ...options,
        signal,
        onResult: (result, total) => send({ type: 'result', result, total }),
      })
      await send({ type: 'done' })
    },
    (problem) => ({ type: 'failed', problem }),
  )
}
