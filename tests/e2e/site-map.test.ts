import { expect, test } from 'vitest'
import { eventually, startFresh, startNewspaper, startWithGazette } from './harness'
import { serveSilence } from './sites'

async function map({ page }, url) {
  await page.getByLabel('Address of the site').fill(url)
  await page.keyboard.press('Enter')
}

test('from the site map to a saved feed, losing nothing on either screen', async () => {
  // The open source starts at another port, and may not reach the mapped site.
  const [origin, { feedwright, ui }] = await Promise.all([startNewspaper(), startWithGazette()])
  const { page } = ui
  const groups = page.getByRole('listbox', { name: 'Groups' })
  const details = page.getByRole('complementary', { name: 'Chosen group' })
  const chosen = () => groups.getByRole('option', { selected: true }).getAttribute('aria-label')
  await ui.typeInTitle(' draft')
  await page.keyboard.press('Alt+M')
  await map(ui, origin)
  await eventually(chosen).toMatch(/^Articles: 30 /)
  expect(await details.innerText()).toMatch(/Inter-link degree\s+0\.\d\d.*\\d\{4\}.*title: /s)

  // The workbench's keys are not heard from here.
  await page.keyboard.press('ControlOrMeta+S')
  await groups.press('Home')
  expect(await chosen()).toMatch(/: 1 \/ /)
  await groups.press('ArrowRight')
  expect(await chosen()).not.toMatch(/: 1 \/ /)
  await groups.getByRole('option', { name: /^Articles/ }).click()

  await details.getByRole('button', { name: /^Herring return/ }).click()
  await ui.rendered.getByText('The shoals that built Port Ellery').waitFor()
  expect(await ui.address.inputValue()).toContain(origin)
  await ui.line('title: Gazette draft').waitFor()
  expect(await ui.savedState()).toBe('unsaved draft')

  await ui.button('Site map').click()
  const library = await ui.download(() => ui.button('Export templates as XML').click())
  expect([library.name, String(library.content)]).toEqual([
    '127.0.0.1-templates.xml',
    expect.stringMatching(/^<\?xml.*<group/s),
  ])
  await page.getByRole('tab', { name: 'Tree' }).click()
  const tree = page.getByRole('tree')
  await tree.press('ArrowDown')
  await tree.press('ArrowLeft')
  expect(await tree.getByRole('treeitem').count()).toBe(1)
  await tree.press('ArrowRight')
  await tree.getByText('Primary school makes more power').click()

  await ui.button('Make a feed of this group').click()
  await ui.items.filter({ hasText: 'Herring return' }).waitFor()
  await ui.line('- links:').first().waitFor()
  await ui.button('Save').click()
  await eventually(() => feedwright.lines('feed', '127-0-0-1')).toContainEqual(
    expect.objectContaining({ title: 'Herring return to the Sound after forty years' }),
  )
}, 120_000)

test('a map that fails says why, and one that is cancelled leaves the last in place', async () => {
  const [origin, silent, { ui }] = await Promise.all([startNewspaper(), serveSilence(), startFresh()])
  const screen = ui.page.getByRole('region', { name: 'Site map' })
  await ui.button('Site map').click()
  await map(ui, `${origin}/nowhere`)
  expect(await screen.getByRole('alert').innerText()).toContain('404')
  await map(ui, origin)
  const totals = await screen.getByLabel('Totals').innerText()

  await map(ui, silent.origin)
  await screen.getByRole('progressbar').waitFor()
  await eventually(silent.waitingCount).toBe(1)
  await ui.button('Cancel').click()
  await eventually(silent.waitingCount).toBe(0)
  expect(await screen.getByLabel('Totals').innerText()).toBe(totals)
})
