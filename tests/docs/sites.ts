import { text } from 'node:stream/consumers'
import { reply, TEXTS } from '../support/engine'
import { serve } from '../support/serve'

// The made-up sites that the manual's examples name, by host.

export const SECRET = 'neap-tide-42'

const STORIES = [
  { slug: 'ferry', title: 'The ferry sails again', day: '2026-03-05' },
  { slug: 'bridge', title: 'A swing bridge for cyclists', day: '2026-03-04' },
  { slug: 'market', title: 'Stallholders ask for longer hours', day: '2026-03-03' },
].map((story) => ({ ...story, body: TEXTS[story.slug], path: `/2026/news/${story.slug}` }))
const [FERRY, BRIDGE, MARKET] = STORIES

const typed = (type, body) => reply(200, { 'content-type': `${type}; charset=utf-8` }, body)
const json = (value) => typed('application/json', JSON.stringify(value))
const xml = (write) => (request, response) =>
  typed('application/xml', write(`http://${request.headers.host}`))(request, response)
const each = (write, stories = STORIES) => stories.map(write).join('')
const time = (day) => `<time datetime="${day}T09:00:00Z">${day}</time>`

const article = ({ title, day, body }) => `<main><h1>${title} | Harbour Gazette</h1><p>By Ann Reed</p>${time(day)}
  <p class="stamp">${day.split('-').reverse().join('.')} 09:30</p>
  <div class="story"><p>${body}</p><p class="share">Share this</p></div><span class="price">£4.50</span>
  <div class="comment"><b class="name">Bo</b><p>Well put.</p></div></main>`

const teasers = (stories, more = '') =>
  `<ul>${each(({ path, title, day }) => `<li class="teaser"><h2><a href="${path}">${title}</a></h2>${time(day)}</li>`, stories)}</ul>${more}`

const record = ({ slug, title, day, body }, id) => ({
  id: slug,
  slug,
  headline: title,
  issued: `${day}T09:00:00Z`,
  body,
  attachments: [{ url: `/files/${id}.pdf` }],
})

const rss = (more = '') =>
  xml(
    (
      origin,
    ) => `<rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"><channel><title>Gazette</title>
    ${each(({ title, path, day }) => `<item><title>${title}</title><link>${origin}${path}</link><pubDate>${day}</pubDate><description>In short: ${title}.</description>${more}</item>`)}
    </channel></rss>`,
  )

const NEXT = '<a rel="next" class="older" href="/older/">Older</a>'

const gazette = {
  '/': `<title>Harbour Gazette</title><nav><a href="/section/town/">Town</a></nav>${teasers([FERRY, BRIDGE], NEXT)}
    <script id="page-data" type="application/json">${JSON.stringify({ props: { stories: STORIES.map(record) } })}</script>`,
  '/section/town/': teasers([FERRY, BRIDGE], NEXT),
  '/sport/': teasers([FERRY], NEXT),
  '/arts/': teasers([BRIDGE]),
  '/older/': teasers([MARKET]),
  '/members/': (request, response) =>
    request.headers.authorization === `Bearer ${SECRET}` ? teasers(STORIES) : reply(401)(request, response),
  '/feed.xml': rss(),
  '/podcast.xml': rss('<itunes:author>Ann Reed</itunes:author><itunes:duration>12:30</itunes:duration>'),
  '/sitemap.xml': xml(
    (origin) =>
      `<urlset>${each(({ path }) => `<url><loc>${origin}${path}</loc></url>`, [...STORIES, { path: '/about' }])}</urlset>`,
  ),
  ...Object.fromEntries(STORIES.map((story) => [story.path, article(story)])),
}

const harbour = {
  '/notices': `<table>${each(
    ({
      slug,
      title,
      day,
    }) => `<tr class="notice" data-id="${slug}"><td class="subject">${title}</td><td class="date">${day}</td>
    <td><i class="berth">A</i> <i class="berth">B</i></td><td class="office">Quay</td><td class="phone">0123</td></tr>`,
  )}</table>`,
  '/warnings.txt': typed(
    'text/plain',
    each(({ title, day, body }, index) => `ZCZC ${index + 1}\n${title}\nIssued ${day}\n${body}\nNNNN\n`),
  ),
}

const council = {
  '/api/bulletins': json({ bulletins: [FERRY, BRIDGE].map(record), nextCursor: 'b' }),
  '/api/bulletins?cursor=b': json({ bulletins: [MARKET].map(record), nextCursor: null }),
  ...Object.fromEntries(STORIES.map((story) => [`/bulletin/${story.slug}`, article(story)])),
}

const product = (name, maker) =>
  `<main><h1>${name}</h1><p class="price">£49.90</p><dl><dt>Maker</dt><dd>${maker}</dd></dl></main>`
const shelf = (id, name, more = '') =>
  `<main><div class="products"><div class="product"><a href="/p/${id}">${name}</a></div></div>${more}</main>`

const shop = {
  '/ropes/': shelf(42, 'Hemp rope', '<a class="next" href="/ropes/2">Next</a>'),
  '/ropes/2': shelf(43, 'Mooring line'),
  '/p/41': product('Brass lamp', 'Holm'),
  '/p/42': product('Hemp rope', 'Tarr'),
  '/p/43': product('Mooring line', 'Tarr'),
}

const posts = STORIES.map(
  ({ body }) => `<article class="post"><b class="name">Bo</b><p class="text">${body}</p></article>`,
)

// The posts come only with the choice of an order, and the last one only on scrolling.
const notes = {
  '/': `<div class="consent"><button onclick="this.parentNode.remove()">Agree</button></div>
    <p>Notes from the quay, by those who work there, in whichever order you care to read them today.</p>
    <select class="order"><option>Top</option><option>Newest</option></select>
    <main style="min-height: 200vh"></main><script>
      const [posts, main] = [${JSON.stringify(posts)}, document.querySelector('main')]
      document.querySelector('select').onchange = () => main.insertAdjacentHTML('beforeend', posts.splice(0, 2).join(''))
      onscroll = () => posts.length === 1 && main.insertAdjacentHTML('beforeend', posts.pop())
    </script>`,
}

const LOGIN_FORM =
  '<form method="post" action="/session"><input name="username"><input name="password" type="password"><button>Log in</button></form>'
const forMembers = (page) => (request) =>
  request.headers.cookie === 'member=1' ? `<a href="/logout">Log out</a>${page}` : LOGIN_FORM

const forum = {
  '/login': LOGIN_FORM,
  '/session': async (request, response) => {
    const isMember = (await text(request)) === `username=deckhand&password=${SECRET}`
    response.writeHead(303, { location: '/', 'set-cookie': `member=${Number(isMember)}` }).end()
  },
  '/': forMembers(each(({ path, title }) => `<a class="thread" href="${path}">${title}</a>`)),
  ...Object.fromEntries(STORIES.map((story) => [story.path, forMembers(article(story))])),
}

const SITES = { gazette, harbour, council, shop, notes, forum }

/** Serves the site of `https://NAME.example` on loopback, and gives its origin. */
export async function serveExampleSite(name) {
  const { origin } = await serve(async (request, response) => {
    const page = SITES[name][request.url]
    const body = typeof page === 'function' ? await page(request, response) : page
    if (!response.headersSent)
      reply(page ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }, body)(request, response)
  })
  return origin
}
