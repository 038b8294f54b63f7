import { expect, test } from 'vitest'
import { bindingOf } from '../../../../src/main/scan/access'
import { browse } from '../../../../src/main/scan/browse'
import { removeSource, renameSource, saveDraft } from '../../../../src/main/scan/sources/catalogue'
import { startingAt } from '../../../../src/shared/source/types'
import { article, listing, serveSite } from '../../../support/engine'
import { clubSource, GUESTS, startClub, TITLES } from './club'

const codesOf = ({ problems }) => problems.map(({ code }) => code)
const expireAt = (club, path) => {
  club.onPage = (asked) => asked === path && club.sessions.clear()
}

test.each(Object.keys(GUESTS))('a guest’s %s gives no item, and pasted cookies give them all', async (guest) => {
  const site = await clubSource(await startClub(guest))
  const result = await site.scan()
  expect(result).toMatchObject({ state: 'broken', added: 0, problems: [{ code: 'logged-out' }] })
  expect(result.problems[0].fix).toContain('feedwright cookies set club')
  site.paste()
  expect(await site.scan()).toMatchObject({ state: 'ok', added: TITLES.length })
})

test.each(Object.keys(GUESTS))('cookies that expire in mid-scan, to a %s, lose nothing', async (guest) => {
  const club = await startClub(guest)
  const site = await clubSource(club)
  site.paste()
  expireAt(club, '/Cleat')
  const { problems } = await site.scan()
  expect(problems).toMatchObject([{ code: 'logged-out', message: expect.stringContaining('expired') }])
  expect(site.titles()).not.toContain('Cleat')
  club.onPage = () => {}
  site.paste('fresh')
  expect(await site.scan()).toMatchObject({ state: 'ok' })
  expect(site.titles()).toEqual(TITLES)
  for (const { text } of site.items()) expect(text).toContain('Members know')
})

test('pages that show the mark cost no further request, and a renewed session cookie is kept', async () => {
  const club = await startClub()
  const site = await clubSource(club)
  site.paste()
  const index = club.pages['/']
  club.pages['/'] = (response, isMember) => {
    club.sessions = new Set([`turn${club.requests.length}`])
    response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': `sid=turn${club.requests.length}` })
    response.end(isMember ? `<a class=leave></a>${index}` : '')
  }
  await site.scan()
  expect(club.requests.filter((path) => path !== '/robots.txt')).toHaveLength(TITLES.length + 1)
  expect(await site.scan()).toMatchObject({ state: 'ok' })
})

test('a logged-out site starts no repair, and is never "not modified"', async () => {
  const club = await startClub()
  const site = await clubSource(club)
  const index = club.pages['/']
  club.pages['/'] = (response, isMember, { headers }) =>
    response
      .writeHead(headers['if-none-match'] ? 304 : 200, { 'content-type': 'text/html', etag: '"same"' })
      .end(isMember ? `<a class=leave></a>${index}` : '<h1>Welcome, stranger</h1>')
  site.paste()
  await site.scan()
  club.sessions.clear()
  club.requests.length = 0
  for (const _ of [1, 2, 3]) expect(codesOf(await site.scan())).toEqual(['logged-out'])
  expect(club.requests).toEqual(['/', '/', '/'])
  expect(site.engine.store.repairs.vigilOf(site.stored().key).trouble).toBeNull()
})

test('JSON counts only if a page read after it shows the mark', async () => {
  const club = await startClub()
  const posts = (isMember) => JSON.stringify([{ id: club.requests.length, title: isMember ? 'Whole' : 'Teaser' }])
  club.pages['/api'] = (response, isMember) =>
    response.writeHead(200, { 'content-type': 'application/json' }).end(posts(isMember))
  const structure = { items: { json: '$[*]' }, title: { json: '$.title' }, id: { json: '$.id' } }
  const site = await clubSource(club, { url: `${club.origin}/` }, { path: ['/api'], structure })
  site.paste()
  expect(await site.scan()).toMatchObject({ state: 'ok', added: 1 })
  expireAt(club, '/api')
  expect(codesOf(await site.scan())).toEqual(['logged-out'])
  expect(site.titles()).toEqual(['Whole'])
})

test('a member’s bare pages, documents, refusals and links to other sites are no sign of a lost login', async () => {
  const [club, other] = [await startClub(), await serveSite({ '/far': article('Far') }, '127.0.0.2')]
  Object.assign(club.pages, {
    '/': listing(
      ['/bare', 'Bare'],
      ['/rules.pdf', 'Rules'],
      ['/staff', 'Staff'],
      [`${other.origin}/far`, 'Far'],
      '/logout',
    ),
    '/bare': (response) => response.writeHead(200, { 'content-type': 'text/html' }).end(article('Bare')),
    '/rules.pdf': (response) => response.writeHead(200, { 'content-type': 'application/pdf' }).end('%PDF'),
    '/staff': (response) => response.writeHead(403).end(),
  })
  const site = await clubSource(club, {}, { path: [['/', '/Anchor'], { css: 'li a' }], structure: { title: 'h1' } })
  site.paste()
  const result = await site.scan()
  expect(site.titles()).toEqual(expect.arrayContaining(['Bare', 'Rules']))
  expect(codesOf(result)).toEqual(expect.arrayContaining(['http-status', 'log-out-link']))
  expect(codesOf(result)).not.toContain('logged-out')
  expect(club.requests).not.toContain('/logout')
})

test('a source with no login uses pasted cookies too, in Browse as in a scan', async () => {
  const club = await startClub('403')
  const { engine, source, paste, scan } = await clubSource(club, null)
  paste()
  expect((await browse(engine, { id: 'club', source, limit: 20 })).items).toHaveLength(TITLES.length)
  expect(await scan()).toMatchObject({ added: TITLES.length })
})

test('cookies follow a rename, and go with a change of origin or with the source', async () => {
  const club = await startClub()
  const { engine, source, text, paste } = await clubSource(club)
  const { store } = engine
  const cookiesOf = (id) => store.logins.of(id, bindingOf(source))?.cookies
  paste()
  renameSource(store, 'club', 'guild')
  expect(cookiesOf('guild')).toHaveLength(1)
  await saveDraft(engine, {
    id: 'guild',
    text: text.replace('"login":{', '"login":{"url":"http://127.0.0.3/",'),
    baseRevision: 1,
  })
  expect(cookiesOf('guild')).toBeUndefined()

  const again = await clubSource(club)
  again.paste()
  removeSource(again.engine.store, 'club', false)
  expect(again.engine.store.logins.of('club', bindingOf(source))).toBeUndefined()
})

test('only a login on another origin changes the binding', () => {
  const source = startingAt('https://forum.example/board')
  const withLoginAt = (url) => bindingOf({ ...source, login: { url, loggedIn: 'a' } })
  expect(bindingOf(source)).toBe('[["https://forum.example"],null]')
  expect(withLoginAt('https://forum.example/login')).toBe(bindingOf(source))
  expect(withLoginAt('https://id.example/')).toBe('[["https://forum.example","https://id.example"],null]')
})
