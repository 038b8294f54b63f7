import { expect, test } from 'vitest'
import { DAY_MS } from '../../src/shared/duration'
import { builtCommand } from '../support/cli'
import { article, following, listing, savedSource } from '../support/engine'
import { faultsOfAccess } from './axe'
import { eventually, openWorkbench, startFresh } from './harness'

function settingsOf(ui) {
  const section = (name) => ui.page.getByRole('region', { name, exact: true })
  async function save(name, label, value) {
    await section(name).getByLabel(label).fill(value)
    await ui.button('Save', section(name)).click()
  }
  return { section, save, field: (label) => ui.page.getByLabel(label, { exact: true }) }
}

test('settings are checked and stored, and a purge is asked about first', async () => {
  const site = await savedSource({ '/': listing('/a', '/b'), '/a': article('A'), '/b': article('B') }, following())
  site.engine.clock.ms = Date.now() - 40 * DAY_MS
  await site.scan()
  const { folder, store } = site.engine
  store.settings.set('isSchedulePaused', true)
  const ui = await openWorkbench((await builtCommand().serve('--port', '0', '--data', folder)).address)
  const { page, button, dialog } = ui
  const { section, save, field } = settingsOf(ui)
  await page.setViewportSize({ width: 1280, height: 720 })
  await button('Settings').click()
  expect(await section('Data folder').innerText()).toContain(folder)
  expect(await section('Data folder').innerText()).toContain('start feedwright serve with --data')
  expect([await button('Change…').count(), await section('Start at login').count()]).toEqual([0, 0])

  await save('Pacing', 'Gap', 'slowly')
  await section('Pacing').getByText('is not a duration').waitFor()
  await save('Browser', 'path', '/no/such/browser')
  await section('Browser').getByText('is not a program').waitFor()
  await section('Mail').getByLabel('SMTP server').waitFor()
  expect(await faultsOfAccess(page)).toEqual([])
  expect(await page.locator('.settings').evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0)

  await save('Pacing', 'Gap', '2')
  await eventually(() => field('Gap between requests to a site').inputValue()).toBe('2ms')
  const release = await ui.holdCalls('setDelay')
  await save('Pacing', 'Gap', '1500')
  await section('Pacing').locator('button[data-loading]').waitFor()
  release()
  await eventually(() => field('Gap between requests to a site').inputValue()).toBe('1.5s')
  expect(await section('Pacing').locator('button:focus').count()).toBe(1)
  await save('Browser', 'path', process.execPath)
  await section('Browser').getByText(`Using ${process.execPath}`).waitFor()
  await save('Proxy', 'address', 'ann:hunter2@proxy.test:3128')
  await eventually(() => field('Proxy’s address').inputValue()).toBe('http://proxy.test:3128')
  expect(await section('Proxy').getByLabel('Password').getAttribute('placeholder')).toBe('Stored')
  expect(store.settings.get('proxy')).toMatchObject({ user: 'ann', password: 'hunter2' })

  await save('Retention', 'Days', '30')
  await dialog.getByText('Purge 2 items?').waitFor()
  expect(await faultsOfAccess(page)).toEqual([])
  await button('Cancel').click()
  expect([store.settings.get('retentionDays'), site.titles()]).toEqual([undefined, ['A', 'B']])
  await save('Retention', 'Days', '30')
  await button('Purge').click()
  await page.getByText('Purged 2 items').waitFor()
  expect(site.titles()).toEqual([])

  await button('Workbench').click()
  await page.keyboard.press('ControlOrMeta+Comma')
  expect(await field('Gap between requests to a site').inputValue()).toBe('1.5s')
  expect(await field('Days to keep an item').inputValue()).toBe('30')
})

test('a failure to load can be tried again, and the app has settings of its own', async () => {
  const { ui } = await startFresh()
  const { page, button } = ui
  const { section } = settingsOf(ui)
  await page.route('**/getSettings', (route) => route.abort())
  await button('Settings').click()
  await page.getByRole('alert').getByText('not answering').waitFor()

  // The shell is stood in for; the smoke test has the real one.
  const desktop = { startsAtLogin: false, isFolderGiven: false }
  await page.route('**/getSettings', async (route) =>
    route.fulfill({ json: { ...(await (await route.fetch()).json()), desktop } }),
  )
  await page.route('**/setStartsAtLogin', (route) => {
    desktop.startsAtLogin = route.request().postDataJSON().isOn
    return route.fulfill({ body: 'null' })
  })
  await button('Try again').click()
  await section('Start at login').getByRole('checkbox').click()
  await eventually(() => desktop.startsAtLogin).toBe(true)
  await button('Change…').click()
  await section('Data folder').getByText('Only the desktop app can do that').waitFor()
  expect(await section('Start at login').getByRole('checkbox').isChecked()).toBe(true)
  expect(await faultsOfAccess(page)).toEqual([])
  await page.unrouteAll({ behavior: 'wait' })
})
