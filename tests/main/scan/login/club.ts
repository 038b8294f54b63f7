import { text } from 'node:stream/consumers'
import { StoredFeed } from '../../../../src/main/publish/stored-feed'
import { pasteCookies } from '../../../../src/main/scan/login/paste'
import { scanSource } from '../../../../src/main/scan/scan-source'
import { findSource, saveDraft, setSecret } from '../../../../src/main/scan/sources/catalogue'
import { sourceOrThrow } from '../../../../src/shared/source/read'
import { article, following, listing, sourceText, testEngine } from '../../../support/engine'
import { serve } from '../../../support/serve'

export const PASSWORD = 'high water 9'
export const TITLES = ['Anchor', 'Bilge', 'Cleat', 'Davit', 'Ensign', 'Fender']
export const SCRIPT = [
  { element: 'input[name=user]', do: 'type', text: 'ann' },
  { element: 'input[name=pass]', do: 'type', text: '${PASSWORD}', enter: true },
]

const FORM =
  '<form method=post action=/login><input name=user><input name=pass type=password><button>Go</button></form>'
const HTML = { 'content-type': 'text/html' }

/** How the site answers a guest. A teaser is a page that the rules would take. */
export const GUESTS = {
  teaser: (response, page) => response.writeHead(200, HTML).end(page.replace(/<p>.*<\/p>/, '<p>Join to read on.</p>')),
  redirect: (response) => response.writeHead(302, { location: '/login?back=1' }).end(),
  401: (response) => response.writeHead(401).end(),
  403: (response) => response.writeHead(403, HTML).end('No'),
  404: (response) => response.writeHead(404, HTML).end('No'),
}

/** A site for members. `pages` may hold handlers, which are told whether a member asks. */
export async function startClub(guest = 'teaser') {
  const club = {
    sessions: new Set(),
    /** The passwords that were tried. */
    attempts: [],
    /** Called before each page is answered. */
    onPage(_path) {},
    pages: {
      '/': listing(...TITLES.map((title) => [`/${title}`, title])),
      ...Object.fromEntries(
        TITLES.map((title) => [`/${title}`, article(title, `Members know all about the ${title}.`)]),
      ),
    },
  }
  const served = await serve(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://club')
    if (pathname === '/login' && request.method === 'POST') {
      club.attempts.push(new URLSearchParams(await text(request)).get('pass'))
      if (club.attempts.at(-1) !== PASSWORD) return response.writeHead(200, HTML).end(`<p class=error>No</p>${FORM}`)
      const session = `member${club.attempts.length}`
      club.sessions.add(session)
      return response.writeHead(303, { location: '/', 'set-cookie': `sid=${session}; Path=/; HttpOnly` }).end()
    }
    if (pathname === '/login') return response.writeHead(200, HTML).end(FORM)
    const page = club.pages[pathname]
    if (page === undefined) return response.writeHead(404).end()
    club.onPage(pathname)
    const isMember = club.sessions.has(/sid=(\w+)/.exec(request.headers.cookie ?? '')?.[1])
    if (typeof page === 'function') return page(response, isMember, request)
    if (isMember) return response.writeHead(200, HTML).end(`<a class=leave href=/logout></a>${page}`)
    response.setHeader('set-cookie', 'sid=guest; Path=/')
    GUESTS[guest](response, page)
  })
  return Object.assign(club, served)
}

/** A saved source that reads the club. */
export async function clubSource(club, login = {}, configurator = following(), settings = {}) {
  const engine = await testEngine()
  const text = sourceText(club.origin, configurator, {
    ...settings,
    ...(login && { login: { loggedIn: 'a.leave', ...login } }),
  })
  const source = sourceOrThrow(text)
  await saveDraft(engine, { id: 'club', text, baseRevision: null })
  const stored = () => findSource(engine.store, 'club')
  const items = () => new StoredFeed(engine.store, { source: stored().key }, { limit: 1000 }).items()
  return {
    engine,
    text,
    source,
    stored,
    items,
    titles: () =>
      items()
        .map(({ title }) => title)
        .sort(),
    scan: (options = {}) => scanSource(engine, stored().key, options),
    setPassword: (password) => setSecret(engine.store, 'club', source, 'PASSWORD', password),
    paste(session = 'pasted') {
      club.sessions.add(session)
      pasteCookies(engine.store, 'club', source, `Cookie: sid=${session}`)
    },
  }
}
