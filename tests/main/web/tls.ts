import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import type { RequestListener } from 'node:http'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'

const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url))

/** Self-signed, for `wiki.test` alone. Its key guards nothing. */
export const CERTIFICATE_FILE = fixture('test-only.crt')
export const CERTIFICATE = readFileSync(CERTIFICATE_FILE, 'utf8')

export async function serveTls(handler: RequestListener) {
  const server = createServer({ cert: CERTIFICATE, key: readFileSync(fixture('test-only.key')) }, handler)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { server, port: (server.address() as AddressInfo).port }
}
