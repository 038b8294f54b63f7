import { serve } from '../support/serve'

const LISTS = {
  news: [
    'Sea wall is approved at last',
    'Herring return to the Sound',
    'Town clock stays four minutes fast',
    'Ferry gets a winter timetable',
    'Library lends out fishing rods',
    'School roof makes its own power',
  ],
  recipes: [
    'Chowder for a cold night',
    'Smoked mackerel on rye bread',
    'Kelp crisps in ten minutes',
    'Apple cake from the old orchard',
  ],
}

const slugOf = (title) => title.toLowerCase().replaceAll(' ', '-')
const page = (title, body) =>
  `<!doctype html><html lang="en"><head><title>${title} | Quay Post</title><meta property="og:site_name" content="Quay Post">
  <link rel="alternate" type="application/rss+xml" href="/rss.xml"></head><body><main>${body}</main></body></html>`
const story = (title, day) =>
  page(
    title,
    `<article><h1>${title}</h1><time datetime="2025-10-1${day}T09:00:00Z">1${day} October 2025</time><div class="story">
  ${[1, 2, 3, 4].map((n) => `<p>${title}, as the people of the quay heard on day ${n}, and they talked of little else until the boats came in with the evening tide.</p>`).join('')}</div></article>`,
  )
const listOf = (name, heading) =>
  LISTS[name].map((title) => `<li><${heading}><a href="${pathOf(name, title)}">${title}</a></${heading}></li>`).join('')
const pathOf = (name, title) => (name === 'news' ? `/news/2025/${slugOf(title)}` : `/recipes/${slugOf(title)}.html`)

const PAGES = {
  '/': page(
    'Home',
    `<section class="news"><h2>Latest news</h2><ul>${listOf('news', 'h3')}</ul></section>
    <div class="kitchen"><h2>From the kitchen</h2><ol>${listOf('recipes', 'h4')}</ol></div>`,
  ),
  ...Object.fromEntries(
    Object.entries(LISTS).flatMap(([name, titles]) =>
      titles.map((title, day) => [pathOf(name, title), story(title, day)]),
    ),
  ),
}

/** A front page with six stories, four recipes and a feed of its own. */
export const serveQuayPost = () =>
  serve((request, response) => {
    const html = PAGES[request.url]
    response.writeHead(html ? 200 : 404, { 'content-type': 'text/html' }).end(html)
  })

/** Stories with no date and hardly any text. Every other address lists them. */
export const serveTerseSite = () =>
  serve((request, response) => {
    const title = LISTS.news.find((each) => pathOf('news', each) === request.url)
    const body = title ? `<article><h1>${title}</h1><p>More soon.</p></article>` : `<ul>${listOf('news', 'h3')}</ul>`
    response.setHeader('content-type', 'text/html').end(page(title ?? 'Home', body))
  })

export const serveBarePage = () =>
  serve((_request, response) => response.setHeader('content-type', 'text/html').end('<h1>Closed for the winter</h1>'))

/** Never answers with a page, and counts the callers who are still waiting for one. */
export async function serveSilence() {
  const waiting = new Set()
  const { origin } = await serve((request, response) => {
    if (request.url === '/robots.txt') return response.writeHead(404).end()
    waiting.add(response.on('close', () => waiting.delete(response)))
  })
  return { origin, waitingCount: () => waiting.size }
}
