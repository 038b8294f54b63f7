import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { findBrowser, usualPlaces } from '../../../../src/main/web/browser/find'
import { builtCommand } from '../../../support/cli'
import { scratchFolder, sourceText } from '../../../support/engine'
import { codeOf, failureOf, html, servePages } from '../support'
import { app, json, mainOf, renderingWeb } from './support'

const WAIT = { timeout: 50_000, interval: 100 }
const program = (folder, name, script = '') => {
  writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  return join(folder, name)
}

/** The real browser, behind a script that notes the process id of each start. */
async function watchedBrowser() {
  const folder = scratchFolder()
  const log = join(folder, 'starts')
  const path = program(
    folder,
    'browser',
    `echo $$ >> '${log}'\necho "$@" > '${log}.args'\nexec '${await findBrowser(null, process.env)}' "$@"`,
  )
  const pids = () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n').map(Number) : [])
  return { path, pids, args: () => readFileSync(`${log}.args`, 'utf8') }
}

/** The running processes of its group. One that nobody has reaped is not among them. */
function processesOf(pid) {
  return execFileSync('ps', ['-Aww', '-o', 'pgid=,stat=,pid=,args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => new RegExp(`^\\s*${pid}\\s+[^Z\\s]`).test(line))
}

const isRunning = (pid) => processesOf(pid).length > 0

function ownWeb(options) {
  const made = renderingWeb(options)
  onTestFinished(() => made.web.close())
  return made
}

test.each([
  ['win32', { ProgramFiles: 'C:\\Apps' }, 'C:\\Apps\\Microsoft\\Edge\\Application\\msedge.exe'],
  ['darwin', {}, '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'],
  ['linux', {}, '/opt/google/chrome/chrome'],
])('a browser is looked for where %s keeps it', (platform, env, path) => {
  expect(usualPlaces(platform, env)).toContain(path)
})

describe.skipIf(process.platform === 'win32')('the browser', () => {
  test('is the one of the setting, else of the variable, else on the PATH', async () => {
    const PATH = scratchFolder()
    const [set, named, found] = ['set', 'named', 'microsoft-edge'].map((name) => program(PATH, name))
    const env = { PATH, FEEDWRIGHT_CHROMIUM: named }
    const chosen = [findBrowser(set, env), findBrowser(null, env), findBrowser(null, { PATH })]
    expect(await Promise.all(chosen)).toEqual([set, named, found])
    await expect(findBrowser(join(PATH, 'gone'), env)).rejects.toThrow('is not a program')
  })

  test('that is no browser is a problem, and the next choice is used at once', async () => {
    let path = program(scratchFolder(), 'browser', 'exit 1')
    const { get } = ownWeb({ browserPath: () => path })
    const site = await servePages({ '/': app(`show('Tides')`) })
    expect(failureOf(await get(site.origin))).toMatchObject({
      code: 'no-browser',
      message: `${path} did not start as a browser.`,
    })
    path = ''
    expect(mainOf(await get(site.origin))).toBe('Tides')
  })

  test('starts on demand, stops when idle, and starts again', async () => {
    const { path, pids } = await watchedBrowser()
    const { web, get } = ownWeb({ browserPath: () => path, browserIdleMs: 100 })
    const site = await servePages({ '/': app(`show('Tides')`), '/api': json(0) })
    await Promise.all([get(site.origin, { browser: false }), get(`${site.origin}/api`), get(`${site.origin}/missing`)])
    expect(pids()).toEqual([])
    await get(site.origin)
    await vi.waitFor(() => expect(pids().map(isRunning)).toEqual([false]), WAIT)
    expect(mainOf(await get(site.origin))).toBe('Tides')
    await web.close()
    await vi.waitFor(() => expect(pids().map(isRunning)).toEqual([false, false]), WAIT)
  })

  test('draws a site’s pages in one process, and keeps off the features that Playwright turns off', async () => {
    const { path, pids, args } = await watchedBrowser()
    const { get } = ownWeb({ browserPath: () => path })
    const site = await servePages({ '/': app(`show('Tides')`) })
    const renderers = new Set()
    for (const hash of ['', '#a', '#b']) {
      expect(mainOf(await get(site.origin + hash, { tabKey: 'one' }))).toBe('Tides')
      for (const line of processesOf(pids()[0])) renderers.add(/(\d+) \S+ --type=renderer/.exec(line)?.[1])
    }
    expect([...renderers].filter(Boolean)).toHaveLength(1)
    expect(site.requests).toEqual(['/', '/', '/'])
    const [theirs, ours] = [...args().matchAll(/--disable-features=(\S+)/g)].map(([, names]) => names.split(','))
    expect(ours).toEqual(expect.arrayContaining(theirs))
  })

  test('is started again if it dies under a page', async () => {
    const { path, pids } = await watchedBrowser()
    const { get } = ownWeb({ browserPath: () => path })
    const site = await servePages({
      '/': app(`fetch('/api').then(() => show('<p>Tides</p>'))`),
      '/api': (request, response) =>
        pids().length === 1 ? process.kill(pids()[0], 'SIGKILL') : json(0)(request, response),
    })
    expect(mainOf(await get(site.origin, { waitFor: 'main p' }))).toBe('<p>Tides</p>')
    expect(pids()).toHaveLength(2)
  })

  test('lets one source’s page past the many of another, and gives up a page that is no longer wanted', async () => {
    const { get } = ownWeb()
    const [busy, other] = await Promise.all([
      servePages({ '/': app(`fetch('/never')`), '/never': () => {} }),
      servePages({ '/': app('') }),
    ])
    const stop = new AbortController()
    const asking = { tabKey: 'busy', waitFor: 'main p', timeoutMs: 300_000 }
    const many = Promise.allSettled(Array.from({ length: 8 }, () => get(busy.origin, asking, stop.signal)))
    await vi.waitFor(() => expect(busy.requests.filter((path) => path === '/never')).toHaveLength(2), WAIT)
    expect(codeOf(await get(other.origin, { tabKey: 'other' }))).toBe('downloaded')
    stop.abort()
    expect((await many).map(({ status }) => status)).toEqual(Array(8).fill('rejected'))
  })

  test('that a command has started does not outlive it, even if it is killed', async () => {
    const [{ path, pids }, cli] = [await watchedBrowser(), builtCommand()]
    const site = await servePages({ '/': app(`fetch('/never')`), '/never': () => {} })
    expect((await cli.run('browser', path)).stdout).toBe(`${path}\n`)
    const file = cli.file('site.yaml', sourceText(site.origin, { path: ['/'] }, { request: { browser: true } }))
    // A killed command cannot remove the browser's empty profile.
    vi.stubEnv('TMPDIR', cli.folder)
    const { kill } = cli.start('browse', file)
    vi.unstubAllEnvs()
    await vi.waitFor(() => expect(site.requests).toContain('/never'), WAIT)
    expect(pids().map(isRunning)).toEqual([true])
    await kill()
    await vi.waitFor(() => expect(pids().map(isRunning)).toEqual([false]), WAIT)
  })

  test('and its library are loaded only for a source that needs them', async () => {
    const [{ path, pids }, cli] = [await watchedBrowser(), builtCommand()]
    const site = await servePages({ '/': html('<h1>Tides</h1><p>High water is at noon.</p>') })
    const spy = `process.on('exit', () => console.error('loaded:', Object.keys(require.cache).some((path) => path.includes('playwright-core'))))`
    vi.stubEnv('NODE_OPTIONS', `--require ${join(cli.folder, cli.file('spy.cjs', spy))}`).stubEnv(
      'FEEDWRIGHT_CHROMIUM',
      path,
    )
    onTestFinished(() => void vi.unstubAllEnvs())
    for (const browser of [false, true]) {
      await cli.run('add', cli.file('site.yaml', sourceText(site.origin, { path: ['/'] }, { request: { browser } })))
      const { stderr, code } = await cli.run('scan')
      expect([code, stderr.includes('loaded: true'), pids().length]).toEqual([0, browser, Number(browser)])
    }
  })
})
