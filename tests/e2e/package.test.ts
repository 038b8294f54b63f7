import { exec } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { version } from '../../package.json'
import { launchChromium } from '../support/chromium'
import { builtCommand } from '../support/cli'
import { serveSite, sourceText } from '../support/engine'
import { browseDemo } from './demo'

const INSTALL_MS = 10 * 60_000
const NEEDS_COMPILING = Number(process.versions.napi) < 10

const folder = mkdtempSync(join(tmpdir(), 'feedwright-package-'))
const installed = join(folder, process.platform === 'win32' ? '' : 'lib', 'node_modules/feedwright')
const command = () => builtCommand(join(installed, 'out/main/cli.js'))
const globally = `--global --prefix "${folder}"`
// Without the optimiser, SQLite compiles in a quarter of the time.
const env = { ...process.env, CFLAGS: '-O0', CXXFLAGS: '-O0', JOBS: 'max' }
const shell = async (line, cwd = folder) => (await promisify(exec)(line, { cwd, env })).stdout

let packed

beforeAll(async () => {
  // With no scripts, the build that the other tests use is packed as it is.
  const listing = await shell(`npm pack --json --ignore-scripts --pack-destination "${folder}"`, process.cwd())
  packed = Object.values(JSON.parse(listing))[0]
  await shell(`npm install ${globally} --ignore-scripts --prefer-offline --no-audit ./${packed.filename}`)
  if (NEEDS_COMPILING) await shell(`npm rebuild ${globally} --allow-scripts=better-sqlite3 better-sqlite3-node20`)
}, INSTALL_MS)
afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))

test('the package holds no tests, sources or source maps', () => {
  const paths = packed.files.map(({ path }) => path)
  expect(paths).toContain('out/main/cli.js')
  expect(paths.filter((path) => /^(tests|src|scripts)\/|\.(map|tsx?)$/.test(path))).toEqual([])
})

test('the package holds the licence of every library that is bundled', () => {
  const sections = ['main', 'renderer']
    .flatMap((part) => readFileSync(join(installed, 'out', part, 'LICENSES.md'), 'utf8').split(/^## (?=\S+ - \d)/m))
    .map((section) => ({ file: `${section.split(' ')[0]}.txt`, hasText: section.trim().includes('\n') }))
  expect(sections.map(({ file }) => file)).toEqual(expect.arrayContaining(['undici.txt', 'monaco-editor.txt']))
  const textless = sections.filter(({ hasText }) => !hasText).map(({ file }) => file)
  expect(readdirSync(join(installed, 'resources/licenses'))).toEqual(textless)
})

test('the command is installed under its name', async () => {
  const bin = join(folder, process.platform === 'win32' ? '' : 'bin', 'feedwright')
  expect(await shell(`"${bin}" --version`)).toBe(`${version}\n`)
})

test('the installed command browses, scans and prints a feed', async () => {
  const cli = command()
  const site = await serveSite({ '/': '<li><b>Ferry delayed</b></li><li><b>Bridge opens</b></li>' })
  // XPath's engine is among the few libraries that are installed, not bundled.
  const structure = { items: 'li', title: { xpath: './b' } }
  const file = cli.file('board.json', sourceText(site.origin, { path: ['/'], structure }))
  const titles = async (...args) => (await cli.lines(...args)).map(({ title }) => title).sort()

  expect(await titles('browse', file)).toEqual(['Bridge opens', 'Ferry delayed'])
  expect(await cli.run('add', file)).toMatchObject({ code: 0 })
  expect(await cli.run('scan')).toMatchObject({ code: 0 })
  expect(await titles('feed')).toEqual(['Bridge opens', 'Ferry delayed'])
  expect(await titles('search', 'ferries')).toEqual(['Ferry delayed'])
})

test('the installed command serves the workbench', async () => {
  const [{ address }, browser] = await Promise.all([command().serve('--port', '0'), launchChromium()])
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
  await page.goto(address)
  await browseDemo(page)
  expect(await page.title()).toContain('Feedwright')
})

// Last, as it breaks the install.
test('without SQLite’s native part, a command says what to do', async () => {
  for (const part of ['better-sqlite3/prebuilds', 'better-sqlite3-node20/build'])
    rmSync(join(installed, 'node_modules', part), { recursive: true, force: true })
  const { code, stderr } = await command().run('list')
  expect(code).toBe(1)
  expect(stderr).toMatch(/^feedwright: SQLite's module does not load in Node .*\binstall Feedwright.*\n$/i)
})
