import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { promisify } from 'node:util'
import type { Browser, Locator, Page } from 'playwright-core'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { startDemoSite } from '../../src/main/demo/site'
import { launchChromium } from '../support/chromium'

const CLI = join(process.env.FEEDWRIGHT_BUILD ?? 'out', 'main/cli.js')
const PATIENCE_MS = 20_000

let browser: Browser
beforeAll(async () => {
  browser = await launchChromium()
})
afterAll(() => browser?.close())

export const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: PATIENCE_MS })

/** The demo newspaper, standing in for any site. */
export async function startNewspaper(): Promise<string> {
  const site = await startDemoSite({ port: 0 })
  onTestFinished(site.close)
  return site.origin
}

/** The built command, on a data folder that lasts as long as the test. */
export async function installFeedwright() {
  const folder = await mkdtemp(join(tmpdir(), 'feedwright-'))
  onTestFinished(() => rm(folder, { recursive: true, force: true }))
  const dataFolder = join(folder, 'data')
  const command = [CLI, '--data', dataFolder, '--delay', '0']
  const run = async (...args: string[]) => (await promisify(execFile)(process.execPath, [...command, ...args])).stdout

  async function add(id: string, text: string) {
    await writeFile(join(folder, `${id}.yaml`), text)
    await run('add', join(folder, `${id}.yaml`))
  }

  async function serve(port = '0') {
    const server = spawn(process.execPath, [...command, 'serve', '--port', port], {
      stdio: ['ignore', 'pipe', 'ignore'],
    })
    const exited = once(server, 'exit')
    const kill = async () => {
      server.kill('SIGKILL')
      await exited
    }
    onTestFinished(kill)
    for await (const line of createInterface(server.stdout)) {
      const address = /http:\S+#token=\S+/.exec(line)?.[0]
      if (address) return { address, port: new URL(address).port, kill }
    }
    throw new Error(`${CLI} serve printed no address. Run npm run build first.`)
  }

  return { dataFolder, run, add, serve }
}

/** A new window with a profile of its own. An uncaught error in it fails the test. */
export async function openWorkbench(address: string) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
  })
  context.setDefaultTimeout(PATIENCE_MS)
  const errors: string[] = []
  context.on('weberror', (error) => errors.push(error.error().stack ?? error.error().message))
  onTestFinished(async () => {
    await context.close()
    expect(errors).toEqual([])
  })
  const page = await context.newPage()
  await page.goto(address)
  return workbenchOf(page)
}

function workbenchOf(page: Page) {
  const pane = (name: string) => page.getByRole('region', { name, exact: true })
  const configurator = pane('Configurator')
  const lines = configurator.locator('.source-editor .view-line')
  const line = (text: string) => lines.filter({ hasText: text })
  const button = (name: string | RegExp, within: Page | Locator = page) =>
    within.getByRole('button', { name, exact: true })
  const sources = page.getByRole('listbox', { name: 'Sources' })

  return {
    page,
    button,
    line,
    sources,
    configurator,
    output: pane('Output'),
    dialog: page.getByRole('dialog'),
    address: page.getByLabel('Page address'),
    rendered: page.frameLocator('[title="Rendered page"]'),
    items: page.getByRole('listbox', { name: 'Items' }).getByRole('option'),
    savedState: () => page.getByLabel('Saved or not').innerText(),
    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
    countOn: async (text: string) =>
      (await line(text).locator('.count').allInnerTexts()).join('').replaceAll('\u00a0', ' '),
    show: (view: string) => button(new RegExp(`^${view}`), pane('Page console')).click(),
    clickLine: (text: string) => line(text).click({ position: { x: 70, y: 10 } }),

    async choose(id: string) {
      await sources.getByRole('option').filter({ hasText: id }).click()
      await configurator.locator('header').getByText(id, { exact: true }).waitFor()
    },

    async pick(menu: string, item: string) {
      await button(menu).click()
      await page.getByRole('menuitem', { name: item }).click()
    },

    /** Types at the end of the editor's first line. */
    async typeInTitle(text: string) {
      await lines.first().waitFor()
      await page.keyboard.press('ControlOrMeta+4')
      await page.keyboard.press('ControlOrMeta+Home')
      await page.keyboard.press('End')
      await page.keyboard.type(text)
    },
  }
}

export const gazetteSource = (origin: string, title = 'Gazette') => `title: ${title}
configurators:
  - path:
      - ${origin}/
      - href="(/section/[^"/]+/)"
      - css: li.teaser
        next: a[rel=next]
    structure:
      title: h1
      content: .story
      fields:
        comments: { each: .comment, fields: { who: .name } }
`

/** The workbench, open on a saved source named `gazette`. */
export async function startWithGazette() {
  const [origin, feedwright] = await Promise.all([startNewspaper(), installFeedwright()])
  await feedwright.add('gazette', gazetteSource(origin))
  const server = await feedwright.serve()
  const ui = await openWorkbench(server.address)
  await ui.choose('gazette')
  return { origin, feedwright, server, ui }
}
