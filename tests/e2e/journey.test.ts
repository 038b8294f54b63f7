import { parseRssFeed } from 'feedsmith'
import { expect, test } from 'vitest'
import { browseDemo } from './demo'
import { eventually, startFresh, startNewspaper } from './harness'

test('the first start has the demo source ready to Browse', async () => {
  const { ui } = await startFresh()
  await browseDemo(ui.page)
  await eventually(ui.browseStatus).toMatch(/^First 20 items/)
})

test('from a source written by hand to a subscribed feed', async () => {
  const [origin, { feedwright, ui }] = await Promise.all([startNewspaper(), startFresh()])
  const { page, output } = ui
  const stored = () => feedwright.lines('feed', 'gazette')

  // Open the site.
  await ui.startByHand(`${origin}/`)
  await ui.changeId('gazette')
  await eventually(ui.savedState).toBe('never saved')
  await eventually(() => ui.address.inputValue()).toBe(`${origin}/`)

  // Write the path: a mask by hand, and then a step from the list of a section's links.
  await page.keyboard.press('ControlOrMeta+4')
  await page.keyboard.type('\n- href="(/section/[^"/]+/)"')
  await eventually(() => ui.countOn('href=')).toBe('4 links')
  await ui.show('Links')
  await output.getByRole('button', { name: '/section/town/', exact: true }).first().click()
  await eventually(() => ui.address.inputValue()).toBe(`${origin}/section/town/`)
  const teaser = output.getByRole('row').filter({ hasText: 'Library starts lending' }).first()
  await output.getByLabel('Filter links').fill('Library starts lending')
  await ui.button('Insert the selector', teaser).click()
  await page.keyboard.type('\n  next: a[rel=next]')
  await eventually(() => ui.countOn('next:')).toBe('1 match')

  // Write the structure.
  await ui.clickLine('title: h1')
  await page.keyboard.press('ControlOrMeta+/')
  await page.keyboard.press('End')
  await page.keyboard.type('\ncontent: .story\nauthor: .byline .author')
  await eventually(() => ui.countOn('author:')).toBe('1 match')

  // Browse stops at 20, goes on when asked, and stores nothing.
  await page.keyboard.press('ControlOrMeta+Enter')
  await ui.button('More').waitFor()
  expect(await page.getByLabel('Browse status').innerText()).toMatch(/^First 20 items/)
  await ui.button('More').click()
  await eventually(() => page.getByLabel('Browse status').innerText()).toMatch(/^30 items/)
  await page.frameLocator('[title="Content of the item"]').locator('p').first().waitFor()
  await page.getByRole('tab', { name: 'RSS' }).click()
  await output.getByText('<channel>').waitFor()
  expect((await feedwright.run('list', '--format', 'jsonl')).stdout).not.toContain('"gazette"')

  // Save, and leave the scan to the schedule.
  await page.keyboard.press('ControlOrMeta+S')
  await eventually(ui.savedState).toBe('saved, revision 1')
  await ui.button('Stored feed 30').waitFor()
  const items = await stored()
  expect(items).toHaveLength(30)
  expect(items).toContainEqual(
    expect.objectContaining({
      title: 'Herring return to the Sound after forty years',
      text: expect.stringContaining('The shoals that built Port Ellery are back.'),
    }),
  )

  // A reader subscribes.
  await ui.button('Copy feed').click()
  await page.getByText('Copied the RSS address').waitFor()
  const feed = parseRssFeed(await (await fetch(await ui.clipboard())).text())
  expect(feed.items?.map(({ title }) => title).sort()).toEqual(items.map(({ title }) => title).sort())

  // A changed rule reads the stored items again, under the same ids.
  await ui.clickLine('author:')
  await page.keyboard.press('End')
  await page.keyboard.type('\nfields: { heading: h1 }')
  await page.keyboard.press('ControlOrMeta+S')
  await ui.button('Read again').click()
  await eventually(async () => (await stored()).filter(({ fields, title }) => fields?.heading === title).length).toBe(
    30,
  )
  expect((await stored()).map(({ id }) => id).sort()).toEqual(items.map(({ id }) => id).sort())
}, 120_000)
