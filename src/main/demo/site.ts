import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import { Hono } from 'hono'
import { etag } from 'hono/etag'
import styles from '../../../resources/demo/gazette.css?raw'
import script from '../../../resources/demo/gazette.js?raw'
import { articlePath, NOTICES_PATH, picturePath, sectionPath, TIDES_PATH } from './addresses'
import { illustration } from './illustration'
import { loadPaper, type Paper } from './paper'
import { textPdf } from './pdf'
import { articlePage } from './templates/article'
import { frontPage, missingPage, sectionPage } from './templates/listings'
import { noticesPage } from './templates/notices'
import type { Edition } from './templates/parts'

export interface DemoSite {
  origin: string
  close(): Promise<void>
}

interface DemoOptions {
  /** 0 takes any free port. */
  port: number
  /** The clock, in milliseconds. It sets only the masthead's date. */
  now?: () => number
}

const HOST = '127.0.0.1'

export async function startDemoSite({ port, now = Date.now }: DemoOptions): Promise<DemoSite> {
  const paper = loadPaper()
  const server = createServer().listen(port, HOST)
  await once(server, 'listening')
  const origin = `http://${HOST}:${(server.address() as AddressInfo).port}`
  const app = routes(paper, () => ({ paper, origin, nowMs: now() }))
  server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }))
  return {
    origin,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve())
        server.closeAllConnections()
      }),
  }
}

function routes(paper: Paper, edition: () => Edition): Hono {
  const app = new Hono().use(etag())
  const file = (path: string, type: string, body: string) =>
    app.get(path, (c) => c.body(body, 200, { 'Content-Type': type }))

  app.get('/', (c) => c.html(frontPage(edition())))
  app.get(NOTICES_PATH, (c) => c.html(noticesPage(edition())))
  for (const section of paper.sections) {
    app.get(sectionPath(section), (c) => {
      const page = sectionPage(edition(), section, Number(c.req.query('page') ?? 1))
      return page ? c.html(page) : c.notFound()
    })
  }
  for (const article of paper.articles) {
    app.get(articlePath(article), (c) => c.html(articlePage(edition(), article)))
    file(picturePath(article), 'image/svg+xml', illustration(article.picture))
  }
  file('/gazette.css', 'text/css; charset=utf-8', styles)
  file('/gazette.js', 'text/javascript; charset=utf-8', script)
  file('/robots.txt', 'text/plain; charset=utf-8', 'User-agent: *\nDisallow: /subscribers/\n')
  file(TIDES_PATH, 'application/pdf', textPdf([`${paper.name} tide table (fictional)`, '', ...paper.tides]))
  return app.notFound((c) => c.html(missingPage(edition()), 404))
}
