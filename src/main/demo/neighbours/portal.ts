import { Hono } from 'hono'
import { html } from 'hono/html'
import { parse } from 'yaml'
import { z } from 'zod'
import script from '../../../../resources/demo/portal.js?raw'
import texts from '../../../../resources/demo/portal.yaml?raw'
import { pageBefore, postedBy, shell } from './shell'

const PORTAL = { slug: 'portal', name: 'Port Ellery Town Council' }
const BULLETINS_PER_PAGE = 5

/** A council's portal, whose pages are empty until a script draws them from its JSON API. */
export function portalRoutes(now: () => number): Hono {
  const rows = z.tuple([z.string(), z.string(), z.string()], z.string()).array().parse(parse(texts))
  const bulletins = () =>
    postedBy(rows, now()).map(({ id, row: [time, office, headline, ...paragraphs] }) => ({
      id,
      url: `/portal/bulletin/${id}`,
      headline,
      issued: Date.parse(time) / 1000,
      office: { name: office },
      body: paragraphs.map((paragraph) => html`<p>${paragraph}</p>`).join(''),
    }))
  const page = shell(PORTAL, { main: html`<script type="module" src="/portal/app.js"></script>` })
  return new Hono()
    .on('GET', ['/portal/', '/portal/bulletin/:id'], (c) => c.html(page))
    .get('/portal/app.js', (c) => c.body(script, 200, { 'Content-Type': 'text/javascript; charset=utf-8' }))
    .get('/portal/api/bulletins', (c) => {
      const { shown, next } = pageBefore(bulletins(), c.req.query('cursor'), BULLETINS_PER_PAGE)
      return c.json({ bulletins: shown, nextCursor: next })
    })
    .get('/portal/api/bulletins/:id', (c) => {
      const bulletin = bulletins().find(({ id }) => String(id) === c.req.param('id'))
      return bulletin ? c.json(bulletin) : c.notFound()
    })
}
