import { expect, test } from 'vitest'
import { startArchive } from './archive'
import { faultsOfAccess } from './axe'
import { eventually } from './harness'

test('the palette, and the shell, reach sources, screens, commands and the archive', async () => {
  const { ui, archive } = await startArchive()
  const { page, dialog, button } = ui
  const choices = page.getByRole('listbox', { name: 'Choices' }).getByRole('option')
  const screen = () => page.locator('nav [aria-current="page"]').innerText()
  const isOpen = (id) => ui.configurator.locator('header').getByText(id, { exact: true }).waitFor()
  async function ask(text, ...keys) {
    await page.keyboard.press('ControlOrMeta+K')
    await page.keyboard.type(text)
    for (const key of keys) await page.keyboard.press(key)
  }

  await ask('')
  await choices.getByText('Harbour <b>News</b>').waitFor()
  expect(await faultsOfAccess(page)).toEqual([])
  const { y, height } = await dialog.boundingBox()
  expect(y + height).toBeLessThan(720)
  await page.keyboard.press('Escape')

  await ask('الميناء', 'Enter')
  await isOpen('mina')
  // From the editor, which has keys of its own that begin with Ctrl+K.
  await ui.typeInTitle('')
  await ask('colour', 'ArrowUp', 'ArrowUp', 'Enter')
  await page.locator('html[data-mantine-color-scheme="dark"]').waitFor()
  expect(await page.evaluate(() => !!document.activeElement.closest('.source-editor'))).toBe(true)

  await ask('ferries')
  await dialog.getByText('No command or source matches.').waitFor()
  await page.keyboard.press('Enter')
  await eventually(archive.total).toBe('4 items')
  await ask('harbour')
  expect(await faultsOfAccess(page)).toEqual([])
  await page.keyboard.press('Shift+Enter')
  await eventually(() => archive.box.inputValue()).toBe('harbour')

  await ask('new s', 'Enter')
  await page.keyboard.type('news.example')
  expect(await dialog.getByLabel('Address').inputValue()).toBe('news.example')
  await page.keyboard.press('Escape')
  await ask('pause', 'Enter')
  await button('Resume the schedule').waitFor()
  await button('Command palette').click()
  await choices.getByText('Settings').click()
  expect(await screen()).toBe('Settings')

  // A click on a notification may open the window, whose workbench is then still loading.
  const release = await ui.holdCalls('listDrafts')
  await page.reload()
  await page.evaluate(() => {
    location.hash = `open=${encodeURIComponent('{"source":"wire"}')}`
  })
  await page.waitForFunction(() => location.hash === '')
  release()
  await isOpen('wire')
})
