import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { builtCommand } from '../../support/cli'
import { article, following, listing, reply, serveSite, sourceText } from '../../support/engine'

const PAGES = { '/': listing('/n/1', '/n/2'), '/n/1': article('One'), '/n/2': article('Two') }
const yamlOf = (origin) =>
  `# Kept as typed\ntitle: Café\ntags: [local]\nconfigurators:\n  - path:\n      - ${origin}/\n      - css: li a\n`

async function withSource(pages = PAGES) {
  const [site, cli] = [await serveSite({ ...pages }), builtCommand()]
  expect(await cli.run('add', cli.file('gazette.yaml', yamlOf(site.origin)))).toMatchObject({
    code: 0,
    stdout: 'gazette: added\n',
  })
  return { site, cli }
}

test('a source is added, scanned, listed, shown, exported and removed, and its archive stays', async () => {
  const { site, cli } = await withSource()
  expect(await cli.lines('status')).toMatchObject([{ id: 'gazette', state: 'new', problems: [] }])
  expect(await cli.lines('scan')).toMatchObject([{ id: 'gazette', state: 'ok', added: 2 }])
  const items = await cli.lines('feed', 'gazette')
  expect(items).toMatchObject([{ source: 'gazette', title: 'One', link: `${site.origin}/n/1` }, { title: 'Two' }])
  expect(await cli.lines('feed', '--tag', 'LOCAL', '--after', items[0].id)).toEqual([items[1]])
  expect((await cli.run('list')).stdout).toMatch(/^gazette +Café +local +http/m)
  expect((await cli.run('show', 'gazette')).stdout).toBe(yamlOf(site.origin))

  await cli.run('export', 'copy')
  await cli.run('export', 'copy', '--opml')
  expect(readFileSync(join(cli.folder, 'copy/gazette.yaml'), 'utf8')).toBe(yamlOf(site.origin))
  expect(readFileSync(join(cli.folder, 'copy/feeds.opml'), 'utf8')).toMatch(
    /xmlUrl="http:\/\/127.0.0.1:\d+\/feeds\/\w+\/rss"/,
  )

  await cli.run('remove', 'gazette')
  expect([await cli.lines('list'), await cli.lines('feed', 'gazette')]).toEqual([[], items])
  await cli.run('add', 'copy')
  expect(await cli.lines('scan')).toMatchObject([{ added: 0 }])
  await cli.run('remove', 'gazette', '--purge')
  expect(await cli.lines('feed')).toEqual([])
})

test.each([
  [['scna'], /Did you mean scan/],
  [['feed', '--format', 'pdf'], /rss, atom/],
  [['browse', 'x.yaml', '--limit', '0'], /whole number/],
  [['browse', 'x.yaml'], /no file x.yaml/],
  [['scan', 'nobody'], /no source “nobody”/],
  [['extract', 'x.html', '--encoding', 'klingon'], /no encoding/],
])('the wrong call %j exits 2 and says why', async (args, message) => {
  expect(await builtCommand().run(...args)).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(message) })
})

test('one bad file in a folder is named with its line, and stops no other', async () => {
  const cli = builtCommand()
  mkdirSync(join(cli.folder, 'sources'))
  cli.file('sources/bad.yaml', yamlOf('http://127.0.0.1').replace('tags', 'tasg'))
  cli.file('sources/Cafe\u0301.YML', yamlOf('http://127.0.0.1'))
  expect(await cli.run('add', 'sources')).toEqual({
    code: 2,
    stdout: expect.stringMatching(/^added +Café .*^refused .*1 worked, 1 needs a look/ms),
    stderr: expect.stringMatching(/bad.yaml: Line 3.*tags/),
  })
})

test('browse prints a feed and makes no data folder; a dead site exits 1 and an empty feed 0', async () => {
  const pages = { ...PAGES }
  const [site, cli] = [await serveSite(pages), builtCommand()]
  const file = cli.file('gazette.yaml', yamlOf(site.origin))
  expect(await cli.run('browse', file, '--limit', '1')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/<rss.*<title>One<\/title>/s),
    stderr: expect.stringMatching(/Stopped at 1/),
  })
  pages['/'] = 'Nothing yet'
  expect(await cli.run('browse', file)).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/“css: li a”, matches nothing/),
  })
  pages['/'] = reply(503)
  expect(await cli.run('browse', file)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(/503/) })
  expect(existsSync(cli.dataFolder)).toBe(false)
})

test('extract reads saved pages however they were saved, and makes no request', async () => {
  const [site, cli] = [await serveSite({}), builtCommand()]
  const page = `<link rel="canonical" href="${site.origin}/n/1">\n${article('Città', 'One\nline <img src="i.png">')}`
  const files = [
    cli.file('plain.html', page),
    cli.file('Città (2).HTM', `\ufeff${page.replaceAll('\n', '\r\n').replace(/<\/?\w+/g, (tag) => tag.toUpperCase())}`),
    cli.file('wide.html', Buffer.from(`\ufeff${page}`, 'utf16le')),
  ]
  const items = await cli.lines(
    'extract',
    ...files,
    '--source',
    cli.file('s.yaml', sourceText(site.origin, following())),
  )
  expect(items).toMatchObject(
    files.map((file) => ({
      page: file,
      title: 'Città',
      link: `${site.origin}/n/1`,
      content: `<p>One line <img src="${site.origin}/n/i.png"></p>`,
    })),
  )
  expect(site.requests).toEqual([])
})

test('a secret comes from stdin, goes to its site, and shows nowhere', async () => {
  const start = (request, response) =>
    request.headers.authorization === 'Bearer hunter2-hunter2'
      ? article(`Hello ${request.headers.authorization}`)
      : reply(401)(request, response)
  const [site, cli] = [await serveSite({ '/': start }), builtCommand()]
  await cli.run(
    'add',
    cli.file(
      's.yaml',
      sourceText(site.origin, { path: ['/'] }, { request: { headers: { Authorization: 'Bearer ${TOKEN}' } } }),
    ),
  )
  expect(await cli.run('scan')).toMatchObject({ code: 1, stderr: expect.stringMatching(/TOKEN.*secret set/s) })
  expect(await cli.runWith('hunter2-hunter2\r\n', 'secret', 'set', 's', 'TOKEN')).toMatchObject({ code: 0 })
  expect(await cli.lines('scan')).toMatchObject([{ added: 1 }])
  expect(JSON.stringify([await cli.run('feed'), await cli.run('show', 's'), await cli.run('status')])).not.toContain(
    'hunter2',
  )
})

test('a killed scan frees its source at once, and two at a time end with every item once', async () => {
  const links = Array.from({ length: 40 }, (_, n) => `/n?${n}`)
  let onRequest = () => {}
  const story = (request) => {
    onRequest(request.url)
    return article(`Story ${request.url}`)
  }
  const { site, cli } = await withSource({ '/': listing(...links), '/n': story })
  const first = cli.start('scan')
  onRequest = (url) => url === '/n?20' && first.kill()
  expect(await first.exited).toBe(null)
  const results = await Promise.all([cli.lines('scan'), cli.lines('scan')])
  expect(
    results
      .flat()
      .map(({ added }) => added)
      .sort(),
  ).toEqual([0, 40])
  expect((await cli.lines('feed')).map(({ link }) => link).sort()).toEqual(
    links.map((link) => site.origin + link).sort(),
  )
  expect(site.requests.filter((url) => url === '/n?0')).toHaveLength(1)
})

test('serve keeps its port, is found by a second serve, and stops cleanly', async () => {
  const cli = builtCommand()
  const first = await cli.serve('--port', '0')
  expect(await cli.run('serve')).toMatchObject({ code: 0, stdout: `${first.address}\n` })
  expect(await first.kill('SIGTERM')).toBe(0)
  expect(readdirSync(cli.dataFolder)).not.toContain('feedwright.db-wal')
  const second = await cli.serve()
  expect([second.port, second.address === first.address]).toEqual([first.port, false])
})
