import { once } from 'node:events'
import { createServer, type RequestListener, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import type { Hono } from 'hono'
import { DEFAULTS } from '../../shared/limits'
import { messageOf, type Problem, ProblemError } from '../../shared/problem'
import type { Settings } from '../store/settings'

export interface Listening {
  server: Server
  port: number
  problems: Problem[]
}

/** A request for the public host is given the address that its sender used, whose scheme and port a proxy has changed. */
export function listenerOf(app: Hono, publicOrigin: string | undefined): RequestListener {
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false })
  const publicUrl = publicOrigin && new URL(publicOrigin)
  return (request, response) => {
    const isPublic =
      publicUrl && [publicUrl.host, publicUrl.hostname].includes(request.headers.host?.toLowerCase() ?? '')
    if (isPublic && request.url?.startsWith('/')) request.url = publicOrigin + request.url
    return listener(request, response)
  }
}

async function listenOn(listener: RequestListener, host: string, port: number): Promise<Listening> {
  const server = createServer(listener).listen(port, host)
  await once(server, 'listening').catch((error) => {
    const message = `Feedwright cannot listen on ${host} port ${port}: ${messageOf(error)}.`
    throw new ProblemError({
      code: 'cannot-listen',
      message,
      fix: 'Stop what is using the port, or choose another with --port or --host.',
    })
  })
  return { server, port: (server.address() as AddressInfo).port, problems: [] }
}

/** Feed addresses hold the port, so a data folder keeps the one that it first had, or was last given. */
export async function listen(
  listener: RequestListener,
  host: string,
  port: number | undefined,
  settings: Settings,
): Promise<Listening> {
  const kept = settings.get('port')
  const listening =
    port === undefined
      ? await listenOn(listener, host, kept ?? DEFAULTS.port).catch(() => listenOn(listener, host, 0))
      : await listenOn(listener, host, port)
  if (port || kept === undefined) settings.set('port', listening.port)
  else if (port === undefined && listening.port !== kept) {
    listening.problems.push({
      code: 'port-taken',
      message: `Port ${kept} is taken, so feed readers cannot reach their feeds until it is free. Using ${listening.port} for now.`,
      fix: 'Stop what is using the port, and start Feedwright again.',
    })
  }
  return listening
}
