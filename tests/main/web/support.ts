import type { RequestListener } from 'node:http'
import { onTestFinished } from 'vitest'
import type { Access, Reply, RobotsFile, WebRequest, WebState } from '../../../src/main/web/types'
import { createWeb, type WebOptions } from '../../../src/main/web/web'
import { serve } from '../../support/serve'

export function memoryState(): WebState {
  const robots = new Map<string, RobotsFile>()
  const holds = new Map<string, number>()
  return {
    robotsOf: (origin) => robots.get(origin),
    keepRobots: (origin, file) => void robots.set(origin, file),
    heldUntilMs: (site) => holds.get(site),
    hold: (site, untilMs) => void holds.set(site, untilMs),
  }
}

/** Knows `localhost` and the names under `.test`, all on this machine. No real name is ever looked up. */
export async function resolveLocally(hostname: string) {
  if (hostname === 'localhost' || hostname.endsWith('.test')) return ['127.0.0.1']
  throw Object.assign(new Error('no such name'), { code: 'ENOTFOUND' })
}

export type Asking = Partial<Access> & Partial<Omit<WebRequest, 'url' | 'access'>> & { signal?: AbortSignal }

/** Of a source that starts at the address, goes direct and ignores robots.txt. */
export function accessAt(url: string): Access {
  const start = URL.parse(url)
  return {
    startOrigins: start ? [start.origin] : [],
    privateHosts: start ? [start.host] : [],
    headers: {},
    secrets: {},
    proxy: false,
    userAgent: null,
    delayMs: null,
    timeoutMs: null,
    obeysRobots: false,
  }
}

/** `get` asks with `accessAt` its address, unless told otherwise. */
export function testWeb(options: Partial<WebOptions> = {}) {
  const state = options.state ?? memoryState()
  const web = createWeb({ state, version: '1.2.3', leastGapMs: 0, resolve: resolveLocally, env: {}, ...options })
  onTestFinished(() => web.close())
  const get = (url: string, asking: Asking = {}) => {
    const { cookies = [], validators, expandsSecrets, purpose = 'page', signal, ...settings } = asking
    const access = { ...accessAt(url), ...settings }
    return web.fetch({ url, access, cookies, validators, expandsSecrets, purpose }, signal)
  }
  return { web, state, get }
}

export const reply =
  (status: number, headers: Record<string, string | string[]> = {}, body: string | Buffer = ''): RequestListener =>
  (_, response) =>
    response.writeHead(status, headers).end(body)

export const html = (body: string | Buffer, headers = {}) =>
  reply(200, { 'content-type': 'text/html', ...headers }, body)
export const redirect = (location: string, headers = {}) => reply(302, { location, ...headers })
export const echoHeaders: RequestListener = (request, response) => response.end(JSON.stringify(request.headers))

/** Serves each path, whatever the query. `*` stands for the rest, which is otherwise not found. */
export const servePages = (pages: Record<string, RequestListener>) =>
  serve((request, response) => (pages[request.url?.split('?')[0] ?? ''] ?? pages['*'] ?? reply(404))(request, response))

export const hostsOf = (...servers: { origin: string }[]) => servers.map(({ origin }) => new URL(origin).host)

export function downloadOf(reply: Reply) {
  if (reply.outcome !== 'downloaded') throw new Error(`Not downloaded: ${JSON.stringify(reply)}`)
  return reply.download
}

export function failureOf(reply: Reply) {
  if (reply.outcome !== 'failed') throw new Error(`Expected a failure, but the outcome is ${reply.outcome}`)
  return reply.problem
}

export const textOf = (reply: Reply) => Buffer.from(downloadOf(reply).body).toString()
export const sentHeaders = (reply: Reply) => JSON.parse(textOf(reply))
export const codeOf = (reply: Reply) => (reply.outcome === 'failed' ? reply.problem.code : reply.outcome)
