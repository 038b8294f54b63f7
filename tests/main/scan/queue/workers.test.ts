import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { version } from '../../../../package.json'
import { builtCommand, CLI } from '../../../support/cli'
import { article, following, listing, reply, scratchFolder, serveSite, sourceText } from '../../../support/engine'
import { PASSWORD, SCRIPT, startClub, TITLES } from '../login/club'
import { eventually, fleet, holdNextStory, watched } from './fleet'

function startNode(args, env = {}) {
  const child = spawn(process.execPath, args, { env: { ...process.env, ...env } })
  onTestFinished(() => void child.kill('SIGKILL'))
  return watched({ child, exited: once(child, 'close').then(([code]) => code) })
}

test('workers give the items that a scan on one machine gives, and keep no data folder', async () => {
  const it = await fleet()
  const long = article('A long read', 'Ein sehr langer Text über 港口 ⚓. '.repeat(5000), '<time>2026-01-02</time>')
  const more = { '/more': listing(['/long', 'A long read'], ['/gone', 'Gone']), '/long': long }
  await it.addSite('north', { more, configurators: [{ ...following(), path: [['/', '/more'], { css: 'li a' }] }] })
  const [local, workerFolder] = [builtCommand(), join(scratchFolder(), 'data')]
  await local.run('add', join(it.cli.folder, 'north.yaml'))
  startNode([CLI, '--data', workerFolder, 'worker', '--queue', it.redis.url])
  expect(await it.cli.lines('scan', '--queue', it.redis.url)).toEqual(await local.lines('scan'))
  const itemsOf = async (cli) => (await cli.lines('feed')).map(({ id, firstSeen, keywords, ...item }) => item)
  expect(await itemsOf(it.cli)).toHaveLength(13)
  expect(await itemsOf(it.cli)).toEqual(await itemsOf(local))
  expect(existsSync(workerFolder)).toBe(false)
  expect(await it.redis.command('KEYS', '*parcel*')).toEqual([])
})

test('workers share one site’s pace, robots.txt and pause, and keep to the guard and the limits', async () => {
  const it = await fleet()
  const stranger = await serveSite({ '/': article('Private') }, '127.0.0.2')
  const startsMs = []
  const timed = (page) => (request, response) => startsMs.push(performance.now()) && page(request, response)
  const story = timed(({ url }) => article(`Story ${url}`))
  const names = ['a', 'b', 'c', 'd']
  const site = await serveSite({
    '/robots.txt': timed(reply(200, {}, 'User-agent: *\nDisallow: /barred')),
    '/away': reply(302, { location: stranger.origin }),
    '/huge': reply(200, { 'content-type': 'text/html', 'content-length': 30_000_000 }, '<p>'),
    '/busy': reply(429, { 'retry-after': '3600' }),
    '/odd': listing('/barred', '/away', '/huge'),
    '/slow': listing('/busy'),
    ...Object.fromEntries(names.map((name) => [`/${name}`, listing(`/${name}1`, `/${name}2`)])),
    ...Object.fromEntries(names.flatMap((name) => [1, 2].map((at) => [`/${name}${at}`, story]))),
  })
  for (const name of [...names, 'odd', 'slow']) {
    const text = sourceText(
      site.origin,
      { ...following(), path: [`/${name}`, { css: 'li a' }] },
      { request: { delay: '300ms' } },
    )
    await it.cli.run('add', it.cli.file(`${name}.yaml`, text))
  }
  await Promise.all([it.worker(), it.worker()])
  const scan = (...ids) => it.cli.lines('scan', ...ids, '--queue', it.redis.url)

  expect((await scan(...names)).map(({ added }) => added)).toEqual([2, 2, 2, 2])
  // Four listings and eight stories follow robots.txt. A slow machine can only make them later.
  expect(startsMs).toHaveLength(9)
  expect(startsMs.at(-1) - startsMs[0]).toBeGreaterThan(300 * 11)

  const [odd] = await scan('odd')
  expect(odd.problems.map(({ code }) => code)).toEqual(
    expect.arrayContaining(['robots', 'private-address', 'too-large']),
  )
  expect(stranger.requests).toEqual([])
  expect(site.requests.filter((path) => ['/robots.txt', '/barred'].includes(path))).toEqual(['/robots.txt'])

  await scan('slow')
  const count = site.requests.length
  expect(await scan('a')).toMatchObject([{ state: 'throttled' }])
  expect(site.requests).toHaveLength(count)
})

test('a login and rendered pages wait for a worker with a browser, and plain pages do not', {
  timeout: 150_000,
}, async () => {
  const it = await fleet()
  await it.addSite('plain')
  const club = await startClub()
  const login = { url: `${club.origin}/login`, loggedIn: 'a.leave', script: SCRIPT }
  await it.cli.run('add', it.cli.file('club.yaml', sourceText(club.origin, following(), { login })))
  await it.cli.runWith(PASSWORD, 'secret', 'set', 'club', 'PASSWORD')
  const drawn = `<ul></ul><script>document.querySelector('ul').innerHTML = '<li>Drawn by a script</li>'</script>`
  const site = await serveSite({ '/': drawn })
  const board = { path: ['/'], structure: { items: 'li', title: 'li' } }
  await it.cli.run('add', it.cli.file('drawn.yaml', sourceText(site.origin, board, { request: { browser: true } })))
  it.titles.push(...TITLES, 'Drawn by a script')
  await it.worker()

  const call = [CLI, '--data', it.cli.dataFolder, '--delay', '0', 'scan', '--queue', it.redis.url]
  const scan = startNode(call, { FEEDWRIGHT_CHROMIUM: '/no/browser/here' })
  await eventually(() => scan.stdout).toContain('plain: ok, 12 new')
  await eventually(() => scan.stderr).toContain('Waiting for a worker with a browser')
  expect([site.requests, club.attempts]).toEqual([[], []])
  await it.worker('--tabs', '2')
  expect(await scan.exited).toBe(0)
  expect(club.attempts).toEqual([PASSWORD])
  await it.expectEveryItemOnce()
})

test('no secret, cookie or address is in Redis, while pages wait, are read or are done', async () => {
  const it = await fleet()
  const headers = { 'X-Key': '${KEY}' }
  const seen = []
  const site = await it.addSite('north', { settings: { request: { headers } } })
  await it.cli.runWith('swordfish-41', 'secret', 'set', 'north', 'KEY')
  const expectNothingKept = async () =>
    expect(await it.redis.contents()).not.toMatch(new RegExp(`swordfish|gingerbread|${site.origin}`))
  it.hooks.on = (request, response) => {
    seen.push([request.headers['x-key'], request.headers.cookie])
    response.setHeader('set-cookie', 'sid=gingerbread; Path=/; Max-Age=999')
  }
  const scan = it.start('scan')
  await eventually(() => scan.stderr).toContain('Waiting for a worker')
  expect(await it.redis.contents()).toContain('coordinator')
  await expectNothingKept()
  await it.worker()
  await scan.exited
  expect(seen.at(-1)).toEqual(['swordfish-41', 'sid=gingerbread'])
  await expectNothingKept()

  const held = holdNextStory(it.hooks)
  const again = it.start('scan', '--refresh')
  await held
  await again.kill()
  await expectNothingKept()
})

test('a worker of another version is refused, and both ends say so', async () => {
  const it = await fleet()
  const site = await it.addSite('north')
  const copy = scratchFolder()
  cpSync(dirname(CLI), join(copy, 'main'), { recursive: true })
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'), 'junction')
  writeFileSync(join(copy, 'package.json'), '{"type":"module"}')
  for (const name of readdirSync(join(copy, 'main'))) {
    const file = join(copy, 'main', name)
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll(`"${version}"`, '"0.0.1"'))
  }
  const startOld = () => startNode([join(copy, 'main/cli.js'), 'worker', '--queue', it.redis.url, '--name', 'attic'])

  const early = startOld()
  await eventually(() => early.stderr).toContain('"running"')
  const scan = it.start('scan')
  await eventually(() => scan.stderr).toMatch(/Worker attic is refused: it runs version 0\.0\.1.*Waiting for a worker/s)
  await eventually(() => early.stderr).toContain('This worker is refused')
  const late = startOld()
  expect(await late.exited).toBe(1)
  expect(late.stderr).toMatch(/This worker is refused: it runs version 0\.0\.1.*Install the same build/)
  expect(site.requests).toEqual([])
})

test('a missing or wrong password is named at once, and never printed', async () => {
  const it = await fleet({ password: 'p@ss/word' })
  await it.addSite('north')
  const withPassword = (password) => it.redis.url.replace('//', `//:${encodeURIComponent(password)}@`)
  for (const command of ['scan', 'worker', 'serve']) {
    const missing = await it.cli.run(command, '--queue', it.redis.url)
    expect(missing).toMatchObject({ code: 1, stderr: expect.stringContaining('needs a password') })
  }
  const wrong = await it.cli.run('scan', '--queue', withPassword('hunter2'))
  expect(wrong.stderr).toMatch(/^feedwright: redis:\/\/[\d.:]+ refused the user or the password\. [^\n]+\n$/)

  startNode([CLI, 'worker', '--queue', it.redis.url], { FEEDWRIGHT_QUEUE_PASSWORD: 'p@ss/word' })
  expect(await it.cli.run('scan', '--queue', withPassword('p@ss/word'))).toMatchObject({ code: 0 })
  await it.expectEveryItemOnce()
})

test('a user with the rights that the manual names can work, and one with fewer is told of them', async () => {
  const it = await fleet()
  await it.addSite('north')
  const rights = /`(~feedwright.*?)`/.exec(readFileSync('docs/workers.md', 'utf8'))[1].split(' ')
  await it.redis.command('ACL', 'SETUSER', 'ann', 'on', '>sesame', ...rights)
  await it.redis.command('ACL', 'SETUSER', 'bob', 'on', '>sesame', '~bull:*', '&*', '+@all')
  const as = (user) => ['--queue', it.redis.url.replace('//', `//${user}:sesame@`)]
  expect((await it.cli.run('scan', ...as('bob'))).stderr).toContain(rights.join(' '))
  it.cli.start('worker', '--no-browser', ...as('ann'))
  expect(await it.cli.run('scan', ...as('ann'))).toMatchObject({ code: 0 })
  await it.expectEveryItemOnce()
})

test('a worker whose browser does not start says so, and takes no page', async () => {
  const it = await fleet()
  const worker = it.start('worker', '--browser', process.execPath)
  expect(await worker.exited).toBe(1)
  expect(worker.stderr).toMatch(/did not start as a browser.*--no-browser/)
})

test('with no --queue, no Redis client is loaded', async () => {
  const it = await fleet()
  await it.addSite('north')
  const listLoaded = "process.on('exit', () => console.error(Object.keys(require.cache).join()))"
  const loadedBy = async (...args) => {
    const preload = join(it.cli.folder, it.cli.file('loaded.cjs', listLoaded))
    const run = startNode(['--require', preload, CLI, '--data', it.cli.dataFolder, '--delay', '0', ...args])
    if (args[0] === 'serve') await eventually(() => run.stdout).toContain('http')
    if (args[0] === 'serve') run.signal('SIGTERM')
    expect(await run.exited).toBe(0)
    return run.stderr
  }
  expect(await loadedBy('scan')).not.toMatch(/ioredis|bullmq/)
  expect(await loadedBy('serve', '--port', '0')).not.toMatch(/ioredis|bullmq/)
  expect(await loadedBy('serve', '--port', '0', '--queue', it.redis.url)).toMatch(/ioredis/)
})
