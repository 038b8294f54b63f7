import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { onTestFinished } from 'vitest'

export interface Served {
  origin: string
  /** The path and query of each request, in order of arrival. */
  requests: string[]
  close(): Promise<void>
}

/** Serves `handler` on a free loopback port until the test ends. */
export async function serve(handler: RequestListener, host = '127.0.0.1'): Promise<Served> {
  const requests: string[] = []
  const server = createServer((request, response) => {
    requests.push(request.url ?? '')
    return handler(request, response)
  })
  await once(server.listen(0, host), 'listening')
  const close = () =>
    new Promise<void>((resolve) => {
      server.close(() => resolve())
      server.closeAllConnections()
    })
  onTestFinished(close)
  return { origin: `http://${host}:${(server.address() as AddressInfo).port}`, requests, close }
}
