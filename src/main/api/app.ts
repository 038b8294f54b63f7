import { isIP } from 'node:net'
import { serveStatic } from '@hono/node-server/serve-static'
import { type Context, Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { HTTPException } from 'hono/http-exception'
import { routePath } from 'hono/route'
import { type Problem, ProblemError, problemOf } from '../../shared/problem'
import { alertCalls } from './alert-calls'
import { analysisCalls } from './analysis-calls'
import { browseRoute } from './browse-route'
import { categoryRoute } from './category-route'
import { curationCalls } from './curation-calls'
import { feedRoutes } from './feed-routes'
import { healthRoute } from './health-route'
import { importRoute } from './import-route'
import { mapRoute } from './map-route'
import { monitorCalls } from './monitor-calls'
import { pageCalls } from './page-calls'
import { recordingCalls } from './recording-calls'
import { repairCalls } from './repair-calls'
import { isSameSecret } from './same-secret'
import { searchCalls } from './search-calls'
import { DOWNLOADS_PATH } from './search-downloads'
import type { Services } from './services'
import { settingsCalls } from './settings-calls'
import { sourceCalls } from './source-calls'
import { suggestRoute } from './suggest-route'
import { teachingCalls } from './teaching-calls'

export interface AppOptions {
  tokens: string[]
  /** The name that the server was told to listen on. */
  host: string
  publicOrigin?: string
  uiFolder: string
}

const MOST_BODY_BYTES = 64 * 1024 * 1024
const STATUS_OF_KIND = { 'wrong-input': 400, 'not-found': 404, failed: 422 } as const
const UI_POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "worker-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const refuse = (context: Context, status: 401 | 403 | 404 | 413, problem: Problem) => context.json({ problem }, status)

export function createApp(services: Services, { tokens, host, publicOrigin, uiFolder }: AppOptions): Hono {
  const calls = new Map(
    Object.entries({
      ...sourceCalls(services),
      ...pageCalls(services),
      ...teachingCalls(services),
      ...recordingCalls(services),
      ...monitorCalls(services),
      ...repairCalls(services),
      ...searchCalls(services),
      ...curationCalls(services),
      ...alertCalls(services),
      ...analysisCalls(services),
      ...settingsCalls(services),
    }),
  )
  const app = new Hono()

  app.onError((error, context) => {
    if (error instanceof HTTPException) return error.getResponse()
    if (error instanceof ProblemError) return context.json({ problem: error.problem }, STATUS_OF_KIND[error.kind])
    // The route's pattern, since its path may hold a key.
    services.log.error({ route: routePath(context), err: error }, 'request failed')
    return context.json({ problem: problemOf(error) }, 500)
  })
  app.use(async (context, next) => {
    context.header('x-content-type-options', 'nosniff')
    context.header('referrer-policy', 'no-referrer')
    await next()
  })
  app.route('/feeds', feedRoutes(services.engine.store))
  app.route('/health', healthRoute(services.engine, services.scanner, services.log, services.coordinator))
  app.route('/metrics', services.metrics.route(services.scanner))

  // A site can point a name of its own at this machine, but not an IP address or `localhost`.
  app.use(async (context, next) => {
    const { hostname, origin } = new URL(context.req.url)
    const isOurHost =
      isIP(hostname.replace(/^\[|\]$/g, '')) ||
      hostname === 'localhost' ||
      hostname === host.toLowerCase() ||
      origin === publicOrigin
    if (isOurHost && (context.req.header('origin') ?? origin) === origin) return next()
    return refuse(context, 403, {
      code: 'foreign-origin',
      message: 'The request came from another site.',
      fix: 'Open the address that Feedwright printed. To reach it by a name, give serve that address as --url; a proxy must pass the Host header on.',
    })
  })
  app.route('/preview', services.previews.routes)
  app.route(DOWNLOADS_PATH, services.downloads.routes)

  app.use('/api/*', async (context, next) => {
    const given = context.req.header('authorization') ?? ''
    if (tokens.some((token) => isSameSecret(given, `Bearer ${token}`))) return next()
    return refuse(context, 401, {
      code: 'wrong-token',
      message: 'This window’s token is missing or out of date.',
      fix: 'Open the address that Feedwright printed when it started.',
    })
  })
  const onError = (context: Context) =>
    refuse(context, 413, {
      code: 'too-large',
      message: 'The request is over 64 MB.',
      fix: 'Send fewer files at a time.',
    })
  // The limit copies a request that states no length, and cannot copy the Node adapter's stand-in for one.
  app.post('/api/*', ({ req }, next) => {
    const { url, method, headers, signal } = req.raw
    if (!headers.has('content-length'))
      req.raw = new Request(url, { method, headers, signal, body: req.raw.body, duplex: 'half' })
    return next()
  })
  app.post('/api/:name', bodyLimit({ maxSize: MOST_BODY_BYTES, onError }), async (context) => {
    const name = context.req.param('name')
    const input: unknown = await context.req.json().catch(() => undefined)
    if (name === 'browse') return browseRoute(context, services.engine, input)
    if (name === 'category') return categoryRoute(context, services, input)
    if (name === 'import') return importRoute(context, services.engine, input)
    if (name === 'map') return mapRoute(context, services.engine, input)
    if (name === 'suggest') return suggestRoute(context, services.engine, input)
    const run = calls.get(name)
    if (!run)
      return refuse(context, 404, {
        code: 'wrong-call',
        message: `There is no call ${name}.`,
        fix: 'Reload the workbench.',
      })
    const stopTimer = services.metrics.timeCall()
    const output: unknown = await run(input, new URL(context.req.url).origin, context.req.raw.signal)
    stopTimer()
    return context.body(JSON.stringify(output), 200, { 'content-type': 'application/json' })
  })

  app.get(
    '*',
    (context, next) => {
      context.header('content-security-policy', UI_POLICY)
      context.header(
        'cache-control',
        context.req.path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
      )
      return next()
    },
    serveStatic({ root: uiFolder }),
  )
  return app
}
