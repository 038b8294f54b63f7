import { expect, test } from 'vitest'
import { addSource, gazetteSource, startWithGazette } from './harness'

async function startWithTwo() {
  const started = await startWithGazette()
  await addSource(started.feedwright, 'other', gazetteSource(started.origin, 'Second'))
  return started
}

test('a Save that ends while another source is open keeps its offer', async () => {
  const { ui } = await startWithTwo()
  await ui.button(/^Stored feed [1-9]/).waitFor()
  await ui.typeInTitle('\ntimezone: Asia/Tokyo')
  const release = await ui.holdCalls('saveSource')
  await ui.page.keyboard.press('ControlOrMeta+S')
  await ui.choose('other')
  expect(await ui.button('Save').getAttribute('data-loading')).toBeNull()
  release()
  await ui.sources.getByText('draft', { exact: true }).waitFor({ state: 'detached' })
  expect(await ui.button('Read again').count()).toBe(0)
  await ui.choose('gazette')
  await ui.button('Read again').waitFor()
})

test('a Save that is refused while another source is open says so', async () => {
  const { origin, feedwright, ui } = await startWithTwo()
  await ui.typeInTitle(' mine')
  await addSource(feedwright, 'gazette', gazetteSource(origin, 'Theirs'))
  const release = await ui.holdCalls('saveSource')
  await ui.page.keyboard.press('ControlOrMeta+S')
  await ui.choose('other')
  release()
  await ui.page.getByText('gazette was not saved').waitFor()
  await ui.choose('gazette')
  await ui.dialog.getByText('title: Theirs').waitFor()
})

test('keys never land in a source that they were not meant for', async () => {
  const { feedwright, ui } = await startWithTwo()
  const { keyboard } = ui.page
  const release = await ui.holdCalls('getSource')
  await ui.sources.getByRole('option').filter({ hasText: 'other' }).click()
  await ui.typeInTitle('123')
  release()
  await ui.choose('other')

  await ui.choose('gazette')
  await keyboard.press('ControlOrMeta+4')
  await feedwright.run('remove', 'gazette')
  await ui.page.getByText('gazette was removed or renamed elsewhere.').waitFor()
  await ui.configurator.locator('header').getByText('other', { exact: true }).waitFor()
  await keyboard.type('456')
  expect(await ui.sources.getByText('draft', { exact: true }).count()).toBe(0)
})

test('a rename typed without a pause keeps the source open throughout', async () => {
  const { ui } = await startWithGazette()
  const { keyboard } = ui.page
  const release = await ui.holdCalls('getMonitor')
  await keyboard.press('F2')
  await keyboard.type('zones')
  await keyboard.press('Enter')
  await ui.configurator.locator('header').getByText('zones', { exact: true }).waitFor()
  release()
  await ui.dialog.waitFor({ state: 'detached' })
  expect(await ui.page.getByText('renamed elsewhere').count()).toBe(0)
})

test('the narrowest window of the desktop app still shows the buttons and the state of the draft', async () => {
  const { ui } = await startWithGazette()
  await ui.page.setViewportSize({ width: 800, height: 600 })
  await ui.button('Browse').click()
  await ui.button('More').waitFor()
  await ui.typeInTitle('X')
  await ui.output.getByText('edited since').waitFor()
  for (const pane of [ui.output, ui.configurator]) {
    const header = pane.locator('header').first()
    expect(await header.evaluate((bar) => bar.scrollWidth - bar.clientWidth)).toBe(0)
  }
  expect(await ui.page.getByLabel('Saved or not').evaluate((state) => state.scrollWidth - state.clientWidth)).toBe(0)
})
