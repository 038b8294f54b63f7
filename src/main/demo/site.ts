import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import { Hono } from 'hono'
import { etag } from 'hono/etag'
import script from '../../../resources/demo/gazette.js?raw'
import type { DemoDesign } from '../../shared/monitor'
import { NOTICES_PATH, picturePath, TIDES_PATH } from './addresses'
import { CLASSIC } from './classic'
import { noticesPage } from './classic/notices'
import type { Edition } from './design'
import { illustration } from './illustration'
import { MODERN } from './modern'
import { neighbourRoutes } from './neighbours'
import { loadPaper } from './paper'
import { textPdf } from './pdf'

export interface DemoSite {
  origin: string
  /** From the next request on. */
  setDesign(design: DemoDesign): void
  close(): Promise<void>
}

interface DemoOptions {
  /** 0 takes any free port. */
  port: number
  design?: DemoDesign
  /** The clock, in milliseconds. It sets the masthead's date, and which of the neighbours' posts have been made. */
  now?: () => number
}

const HOST = '127.0.0.1'
const DESIGNS = { classic: CLASSIC, modern: MODERN }
/** As on many a real site, the move was half done: older articles' former addresses lead nowhere. */
const REDIRECTED_ARTICLES = 10

export async function startDemoSite({ port, design = 'classic', now = Date.now }: DemoOptions): Promise<DemoSite> {
  const server = createServer().listen(port, HOST)
  await once(server, 'listening')
  const origin = `http://${HOST}:${(server.address() as AddressInfo).port}`
  const neighbours = neighbourRoutes(now)
  const appIn = (name: DemoDesign) => routes(name, origin, now).route('/', neighbours)
  let app = appIn(design)
  server.on(
    'request',
    getRequestListener((request) => app.fetch(request), { overrideGlobalObjects: false }),
  )
  return {
    origin,
    setDesign(next) {
      app = appIn(next)
    },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve())
        server.closeAllConnections()
      }),
  }
}

function routes(name: DemoDesign, origin: string, now: () => number): Hono {
  const design = DESIGNS[name]
  const paper = loadPaper({ isRelaunched: name === 'modern' })
  const edition = (): Edition => ({ paper, origin, nowMs: now() })
  const app = new Hono().use(etag())
  const file = (path: string, type: string, body: string) =>
    app.get(path, (c) => c.body(body, 200, { 'Content-Type': type }))
  const moved = (from: string, to: string) => from !== to && app.get(from, (c) => c.redirect(to, 301))

  app.get('/', (c) => c.html(design.frontPage(edition())))
  app.get(NOTICES_PATH, (c) => c.html(noticesPage(edition())))
  for (const section of paper.sections) {
    app.get(design.sectionPath(section), (c) => {
      const page = design.sectionPage(edition(), section, Number(c.req.query('page') ?? 1))
      return page ? c.html(page) : c.notFound()
    })
    moved(CLASSIC.sectionPath(section), design.sectionPath(section))
  }
  for (const [at, article] of paper.articles.entries()) {
    app.get(design.articlePath(article), (c) => c.html(design.articlePage(edition(), article)))
    if (at < REDIRECTED_ARTICLES) moved(CLASSIC.articlePath(article), design.articlePath(article))
    file(picturePath(article), 'image/svg+xml', illustration(article.picture))
  }
  file('/gazette.css', 'text/css; charset=utf-8', design.styles)
  file('/gazette.js', 'text/javascript; charset=utf-8', script)
  file('/robots.txt', 'text/plain; charset=utf-8', 'User-agent: *\nDisallow: /subscribers/\n')
  file(TIDES_PATH, 'application/pdf', textPdf([`${paper.name} tide table (fictional)`, '', ...paper.tides]))
  return app.notFound((c) => c.html(design.missingPage(edition()), 404))
}
