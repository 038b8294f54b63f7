import type { Locator, Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { builtCommand } from '../support/cli'
import { article, following, listing, serveSite, sourceText } from '../support/engine'
import { showArchive } from './archive'
import { faultsOfAccess } from './axe'
import { eventually, openWorkbench } from './harness'
import { showMonitor } from './monitor'

const ARABIC = 'افتتاح سوق السمك الجديد في الميناء بحضور الصيادين والتجار وأعضاء المجلس البلدي صباح اليوم!'
const CHINESE = '港口的新灯塔今天正式启用渔民们都来参观'.repeat(3)
const HEBREW = 'חדשות הנמל (מהדורה 2)!'

async function startWithScripts() {
  const site = await serveSite({
    '/': listing(['/market', ARABIC], ['/light', CHINESE]),
    '/market': article(ARABIC, `${ARABIC} `.repeat(3)),
    '/light': article(CHINESE, `${CHINESE}。`.repeat(3)),
  })
  const feedwright = builtCommand()
  const files = [
    feedwright.file('news.json', sourceText(site.origin, following(), { title: HEBREW })),
    feedwright.file('gone.json', sourceText(site.origin, { path: ['/gone', { css: 'a' }] }, { title: CHINESE })),
  ]
  expect(await feedwright.run('add', ...files)).toMatchObject({ code: 0 })
  await feedwright.run('scan')
  const ui = await openWorkbench((await feedwright.serve('--port', '0')).address)
  await ui.page.setViewportSize({ width: 1280, height: 720 })
  return { site, ui }
}

/** The panes, bars and dialogs that leave the window, or hold more than they show. */
const overflowing = (page: Page) =>
  page.locator('html, .pane, .bar, [role="dialog"]').evaluateAll((parts) =>
    parts
      .filter((part) => {
        const { right, bottom } = part.getBoundingClientRect()
        const isOutside = right > innerWidth + 1 || bottom > innerHeight + 1
        return !part.closest('[inert]') && (isOutside || part.scrollWidth > part.clientWidth + 1)
      })
      .map((part) => part.className),
  )

/** Whether the text's closing "!" is drawn to the left of its first letter. */
const runsLeftwards = (text: Locator) =>
  text.evaluate(({ firstChild }) => {
    const leftOf = (offset) => {
      const range = new Range()
      range.setStart(firstChild, offset)
      range.setEnd(firstChild, offset + 1)
      return range.getBoundingClientRect().left
    }
    return leftOf(firstChild.textContent.indexOf('!')) < leftOf(0)
  })

test('each screen fits 1280x720, passes axe, and shows every script its own way', { timeout: 240_000 }, async () => {
  const { site, ui } = await startWithScripts()
  const { page } = ui
  async function check(scene: string, ...rightToLeft: Locator[]) {
    for (const text of rightToLeft) expect.soft(await runsLeftwards(text.first()), `${scene}: ${text}`).toBe(true)
    expect.soft(await overflowing(page), scene).toEqual([])
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
      await page.locator(`html[data-mantine-color-scheme="${colorScheme}"]`).waitFor()
      expect.soft(await faultsOfAccess(page), `${scene}, ${colorScheme}`).toEqual([])
    }
  }

  await ui.choose('news')
  await ui.show('Stored feed')
  await ui.items.filter({ hasText: ARABIC }).click()
  await check(
    'reader',
    ui.sources.getByText(HEBREW),
    ui.items.getByText(ARABIC),
    ui.output.getByRole('heading', { name: ARABIC }),
  )
  await ui.show('Links')
  await check('links', ui.output.getByText(ARABIC))
  await ui.button('Source actions').click()
  await check('menu')
  await page.keyboard.press('Escape')
  await ui.pick('Import and export', 'Import…')
  await check('import')
  await page.keyboard.press('Escape')

  await page.keyboard.press('Alt+M')
  await page.keyboard.type(site.origin)
  await page.keyboard.press('Enter')
  await page.getByRole('listbox', { name: 'Groups' }).waitFor()
  await check('site map')

  const monitor = await showMonitor(ui)
  await monitor.row(HEBREW).click()
  await check('monitor', monitor.table.getByText(HEBREW), monitor.details.getByText(HEBREW))

  // The Archive's own test runs axe over it.
  const archive = await showArchive(ui)
  expect(await runsLeftwards(archive.rows.getByText(ARABIC).first())).toBe(true)
  expect(await archive.box.evaluate((box) => getComputedStyle(box).unicodeBidi)).toBe('plaintext')
  expect(await overflowing(page)).toEqual([])
})

test('the workbench tells a problem once, and a failed call can be tried again', async () => {
  const { ui } = await startWithScripts()
  const { page } = ui
  const tellings = () => page.getByText('HTTP 404').filter({ visible: true }).count()
  await ui.choose('gone')
  await ui.output.getByText('HTTP 404').waitFor()
  await eventually(tellings).toBe(1)
  await ui.button('Browse').click()
  await ui.output.getByRole('list', { name: 'Trace' }).getByText('failed').waitFor()
  await eventually(tellings).toBe(1)

  await page.route(/\/(tryRules|listItems)$/, (route) => route.abort())
  await ui.choose('news')
  await ui.show('Stored feed')
  await eventually(() => ui.button('Try again').count()).toBe(2)
  await page.unrouteAll()
  await ui.button('Try again', ui.output).click()
  await eventually(() => ui.items.count()).toBe(2)
  await ui.button('Try again', ui.configurator).click()
  await ui.configurator.locator('.count').getByText('2\u00a0links').waitFor()
})
