import { expect, test } from 'vitest'
import { eventually, startFresh, startNewspaper } from './harness'
import { serveBarePage, serveQuayPost, serveSilence, serveTerseSite } from './sites'

test('from a pasted address to a saved source', async () => {
  const [origin, { feedwright, ui }] = await Promise.all([startNewspaper(), startFresh()])
  const { page } = ui
  const findings = page.getByRole('complementary', { name: 'Suggestion' })
  const herring = 'Herring return to the Sound after forty years'

  await ui.suggest(`${origin}/`)
  await ui.items.filter({ hasText: herring }).waitFor()
  expect(await ui.savedState()).toBe('never saved')
  expect(await findings.getByLabel('What was checked').innerText()).toMatch(/sample/)
  await ui.button('Save').click()
  await eventually(ui.savedState).toBe('saved, revision 1')
  await findings.waitFor({ state: 'detached' })
  await eventually(() => feedwright.lines('feed', 'harbour-gazette')).toContainEqual(
    expect.objectContaining({ title: herring, text: expect.stringContaining('The shoals that built Port Ellery') }),
  )

  // The same address again is pointed out, and gets an id of its own, which can be changed.
  await ui.button('New').click()
  await ui.dialog.getByLabel('Address').fill(origin)
  await ui.dialog.getByText('already starts at this address').waitFor()
  await ui.button('Make a feed').click()
  await ui.configurator.getByText('harbour-gazette-2', { exact: true }).waitFor()
  await ui.changeId('second')
  await ui.items.filter({ hasText: herring }).waitFor()
  await ui.button('Open it', findings).click()
  await eventually(ui.savedState).toBe('saved, revision 1')
})

test('another list takes the place of the first, which can be taken again', async () => {
  const [site, { ui }] = await Promise.all([serveQuayPost(), startFresh()])
  const recipe = ui.items.filter({ hasText: 'Kelp crisps' })
  const take = async (words) => {
    await ui.button(/other list/).click()
    await ui.dialog.getByRole('button').filter({ hasText: words }).first().click()
    await ui.dialog.waitFor({ state: 'detached' })
  }
  await ui.suggest(site.origin)
  await eventually(ui.browseStatus).toMatch(/^6 items/)
  await ui.configurator.getByRole('complementary').getByText('/rss.xml').waitFor()

  await take('From the kitchen')
  await recipe.waitFor()
  await eventually(ui.browseStatus).toMatch(/^4 items/)
  await take('Latest news')
  await eventually(ui.browseStatus).toMatch(/^6 items/)
  expect(await recipe.count()).toBe(0)
  expect(await ui.sources.getByRole('option').count()).toBe(2)
})

test('a failed suggestion says why, and leads on to the site map or a blank draft', async () => {
  const [site, { ui }] = await Promise.all([serveBarePage(), startFresh()])
  await ui.suggest(site.origin)
  expect(await ui.dialog.getByRole('alert').innerText()).toMatch(/list|script/)
  expect(await ui.page.locator('[aria-label=Sources] [role=option]').count()).toBe(1)
  await ui.button('Map the site').click()
  await ui.page.getByText('The start page links to no other page').waitFor()

  await ui.button('Workbench').click()
  await ui.suggest(site.origin)
  await ui.button('Try again').waitFor()
  await ui.button('Start by hand').click()
  await ui.line('# title: h1').waitFor()
  await ui.rendered.getByText('Closed for the winter').waitFor()
})

test('cancelling a suggestion lets go of the site, and keeps the address', async () => {
  const [site, { ui }] = await Promise.all([serveSilence(), startFresh()])
  await ui.suggest(site.origin)
  await ui.dialog.getByRole('progressbar').waitFor()
  await eventually(site.waitingCount).toBe(1)
  await ui.button('Cancel').click()
  await eventually(site.waitingCount).toBe(0)
  expect(await ui.dialog.getByLabel('Address').inputValue()).toBe(site.origin)
  expect(await ui.dialog.getByRole('progressbar').count()).toBe(0)
})

test('selected links give the mask that covers them, and it becomes a step', async () => {
  const [site, { ui }] = await Promise.all([serveQuayPost(), startFresh()])
  const { page, output } = ui
  const click = (text, ...modifiers) => output.getByRole('row').getByText(text).click({ modifiers })
  const selectedCount = () => output.getByRole('row', { selected: true }).count()
  const takes = () => output.getByLabel('Links that the mask takes').innerText()
  await ui.startByHand(site.origin)
  await ui.rendered.getByText('Latest news').waitFor()
  await ui.show('Links')

  await click('Sea wall is')
  await click('Town clock stays', 'Shift')
  expect([await selectedCount(), await takes()]).toEqual([3, 'takes 6 links'])
  expect(await output.getByLabel('Taken by the mask').count()).toBe(6)
  await click('Chowder for', 'ControlOrMeta')
  expect([await selectedCount(), await takes()]).toEqual([4, 'takes 10 links'])

  for (const key of ['Escape', 'ControlOrMeta+ArrowDown', 'Space', 'Shift+ArrowDown']) await page.keyboard.press(key)
  expect([await selectedCount(), await takes()]).toEqual([2, 'takes 4 links'])
  await ui.button('Add to the path').click()
  await eventually(() => ui.countOn("- links: '/recipes/")).toBe('4 links')
})

test('a suggestion says what needs a look, and its address is shown in its own script', async () => {
  const [site, { ui }] = await Promise.all([serveTerseSite(), startFresh()])
  await ui.suggest(`${site.origin}/новини/`)
  await ui.page.getByRole('complementary', { name: 'Suggestion' }).getByText('No date was found').waitFor()
  await eventually(() => ui.address.inputValue()).toBe(`${site.origin}/новини/`)
})
