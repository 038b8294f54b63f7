import { expect, test } from 'vitest'
import { eventually, startFresh, startNewspaper } from './harness'

test('a source is made, browsed and saved with the keyboard alone', async () => {
  const [origin, { ui }] = await Promise.all([startNewspaper(), startFresh()])
  const { page } = ui
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  const focusedPane = () => page.evaluate(() => document.activeElement?.closest('[data-pane]')?.ariaLabel)
  const isInEditor = () => page.evaluate(() => !!document.activeElement?.closest('.source-editor'))
  // The page before stays on view, with its links, while the next one loads.
  const linksOf = async (path) => {
    await ui.output.getByText(new URL(origin).host + path, { exact: true }).waitFor()
    await ui.output.getByRole('row').first().waitFor()
  }
  await ui.rendered.getByText('Front page').first().waitFor()

  // The third pane is the page's frame, which hears the keys apart from our own document.
  for (const pane of ['Sources', 'Page console', 'Output', 'Configurator', 'Sources']) {
    await press('F6')
    expect(await focusedPane()).toBe(pane)
  }
  await press('F1')
  await ui.dialog.getByText('Next sample page').waitFor()
  await press('Escape')
  await eventually(focusedPane).toBe('Sources')

  await press('n')
  await eventually(() => page.evaluate(() => document.activeElement?.getAttribute('inputmode'))).toBe('url')
  await page.keyboard.type(`${origin}/section/sport/`)
  // The next button is Start by hand.
  await press('Tab', 'Enter')
  await eventually(() => ui.address.inputValue()).toBe(`${origin}/section/sport/`)

  // From the address, past the three views and Headings, to Links.
  await press('ControlOrMeta+2', 'Tab', 'Tab', 'Tab', 'Tab', 'Tab', 'Enter')
  await ui.output.getByRole('grid', { name: 'Links' }).waitFor()
  await press('ControlOrMeta+3', 'Enter')
  await linksOf('/')
  await eventually(() => page.evaluate(() => document.activeElement?.role)).toBe('grid')
  await press('Alt+Period')
  await linksOf('/section/sport/')
  await press('ControlOrMeta+3', 'Shift+Tab')
  await page.keyboard.type('Rovers win\n')
  await press('i')
  await eventually(() => ui.countOn('      - css:')).toMatch(/^[1-9]\d* links/)

  await press('ArrowDown', 'ArrowDown', 'ArrowDown', 'End', 'Enter')
  await page.keyboard.type('auth')
  await page.locator('.suggest-widget.visible').getByText('author').first().waitFor()
  await press('Tab')
  await page.keyboard.type('.byline .author')
  await eventually(() => ui.countOn('author: .byline')).toBe('1 match')

  expect(await isInEditor()).toBe(true)
  await press('Escape', 'Shift+Tab')
  expect(await isInEditor()).toBe(false)

  await press('ControlOrMeta+Enter')
  await ui.items.nth(1).waitFor()
  await press('ControlOrMeta+3', 'ArrowDown')
  await eventually(() => ui.items.nth(1).getAttribute('aria-selected')).toBe('true')
  await press('ControlOrMeta+S')
  await eventually(ui.savedState).toBe('saved, revision 1')
})
