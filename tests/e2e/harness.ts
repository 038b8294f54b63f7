import { readFile } from 'node:fs/promises'
import type { Browser, Locator, Page } from 'playwright-core'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { startDemoSite } from '../../src/main/demo/site'
import { launchChromium } from '../support/chromium'
import { builtCommand } from '../support/cli'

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

export async function addSource(feedwright: ReturnType<typeof builtCommand>, id: string, text: string) {
  expect(await feedwright.run('add', feedwright.file(`${id}.yaml`, text))).toMatchObject({ code: 0 })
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
    browseStatus: () => page.getByLabel('Browse status').innerText(),
    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
    countOn: async (text: string) =>
      (await line(text).locator('.count').allInnerTexts()).join('').replaceAll('\u00a0', ' '),
    show: (view: string) => button(new RegExp(`^${view}`), pane('Page console')).click(),
    clickLine: (text: string) => line(text).click({ position: { x: 70, y: 10 } }),

    async choose(id: string) {
      await sources.getByRole('option').filter({ hasText: id }).click()
      await configurator.locator('header').getByText(id, { exact: true }).waitFor()
    },

    /** Opens New source, and submits an address. */
    async suggest(url: string) {
      await button('New').click()
      await page.getByRole('dialog').getByLabel('Address').fill(url)
      await page.keyboard.press('Enter')
    },

    /** Opens New source, and takes the blank draft for an address. */
    async startByHand(url: string) {
      await button('New').click()
      await page.getByRole('dialog').getByLabel('Address').fill(url)
      await button('Start by hand').click()
    },

    async changeId(id: string) {
      await button('Change the id').click()
      await page.getByLabel('New id').fill(id)
      await page.keyboard.press('Enter')
      await page.getByRole('dialog').waitFor({ state: 'detached' })
      await configurator.locator('header').getByText(id, { exact: true }).waitFor()
    },

    /** The name and the content of the file that a click saves. */
    async download(click: () => Promise<unknown>) {
      const [download] = await Promise.all([page.waitForEvent('download'), click()])
      return { name: download.suggestedFilename(), content: await readFile(await download.path()) }
    },

    async pick(menu: string, item: string) {
      await button(menu).click()
      await page.getByRole('menuitem', { name: item }).click()
    },

    /** Keeps the window's calls of an API method waiting, until the function that it returns is called. */
    async holdCalls(method: string) {
      let release = () => {}
      const released = new Promise<void>((resolve) => {
        release = resolve
      })
      await page.route(`**/${method}`, (route) => released.then(() => route.continue()))
      return release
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

/** The workbench, on a data folder that holds only the demo source. */
export async function startFresh() {
  const feedwright = builtCommand()
  return { feedwright, ui: await openWorkbench((await feedwright.serve('--port', '0')).address) }
}

/** The workbench, open on a saved source named `gazette`. */
export async function startWithGazette() {
  const [origin, feedwright] = [await startNewspaper(), builtCommand()]
  await addSource(feedwright, 'gazette', gazetteSource(origin))
  const server = await feedwright.serve('--port', '0')
  const ui = await openWorkbench(server.address)
  await ui.choose('gazette')
  return { origin, feedwright, server, ui }
}
