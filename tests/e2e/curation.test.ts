import { expect, test } from 'vitest'
import { builtCommand } from '../support/cli'
import { serveSite, sourceText } from '../support/engine'
import { showArchive } from './archive'
import { addSource, eventually, openWorkbench } from './harness'

const NOTICES = {
  '/harbour': [
    [
      'Sailings resume',
      'Ann Lee',
      '£12',
      'The island ferry sails again. Passengers board at the harbour, where the crew checks tickets.',
    ],
    [
      'Fares rise',
      'Ann Lee',
      '£14',
      'Tickets for the island ferry will cost more, the crew tells passengers at the harbour.',
    ],
    ['Brass lamps', 'Bo Chen', '£49', 'A sponsored word on lamps that light any cabin.'],
  ],
  '/hafen': [
    ['Flohmarkt', 'Uwe Berg', '3,00 €', 'Am Sonntag ist wieder Flohmarkt auf dem Kai, von acht bis vierzehn Uhr.'],
    [
      'Konzert',
      'Ida Roth',
      '18,50 €',
      'Der Chor singt am Freitag in der alten Halle, und Karten gibt es an der Kasse.',
    ],
  ],
}

const pageOf = (notices) =>
  notices
    .map(([title, by, sum, text]) => `<article><h2>${title}</h2><b>${by}</b><i>${sum}</i><p>${text}</p></article>`)
    .join('')

test('the operator filters, hides, defines rubrics and confirms a column, and the feed follows', async () => {
  const site = await serveSite(Object.fromEntries(Object.entries(NOTICES).map(([path, all]) => [path, pageOf(all)])))
  const feedwright = builtCommand()
  for (const [id, field] of Object.entries({ harbour: 'price', hafen: 'Preis' })) {
    const structure = { items: 'article', title: 'h2', author: 'b', content: 'p', fields: { [field]: 'i' } }
    await addSource(
      feedwright,
      id,
      sourceText(site.origin, { path: [`/${id}`], structure }, { filter: { exclude: ['lottery'] } }),
    )
  }
  await feedwright.run('scan')
  const ui = await openWorkbench((await feedwright.serve('--port', '0')).address)
  const { page, button, dialog, pick } = ui
  const { rows: results, item, box } = await showArchive(ui)
  const feed = () => feedwright.lines('feed')
  const titles = async () => (await feed()).map(({ title }) => title).sort()
  async function read(title) {
    await results.filter({ hasText: title }).click()
    await item.getByRole('heading', { name: title }).waitFor()
  }
  await eventually(() => results.count()).toBe(5)

  await button('Filters').click()
  await dialog.getByLabel('Kind').selectOption('Pattern')
  await dialog.getByLabel('Keep out').fill('(spons')
  await page.keyboard.press('Enter')
  await dialog.getByRole('alert').getByText('never closed').waitFor()
  await dialog.getByLabel('Keep out').fill('spons')
  await page.keyboard.press('Enter')
  await dialog.getByText('1 item kept out').waitFor()
  expect(await dialog.getByRole('listitem').filter({ hasText: 'in its source file' }).count()).toBe(2)
  expect(await titles()).not.toContain('Brass lamps')
  await button('Show the filtered items').click()
  await item.getByText('a filter for all sources excludes “spons”').waitFor()
  await button('Filters').click()
  await button('Remove spons').click()
  await eventually(() => dialog.getByRole('listitem').count()).toBe(2)
  await page.keyboard.press('Escape')
  await button('All items').click()

  await read('Flohmarkt')
  await pick('Filter this author', 'In this source')
  await eventually(() => results.count()).toBe(4)
  await read('Brass lamps')
  await button('Hide from feeds and alerts').click()
  await eventually(titles).toEqual(['Fares rise', 'Konzert', 'Sailings resume'])

  await read('Sailings resume')
  await button('Use as an example of a rubric').press('Enter')
  await page.locator('[role="menuitem"]:focus').waitFor()
  await page.getByRole('menuitem', { name: 'A new rubric…' }).click()
  await dialog.getByLabel('Name').fill('Ferries')
  await page.keyboard.press('Enter')
  await dialog.waitFor({ state: 'hidden' })
  await box.fill('Chor')
  await eventually(() => results.count()).toBe(1)
  await button('Rubrics').click()
  await button('From this search').click()
  await dialog.getByLabel('Name').fill('Music')
  await page.keyboard.press('Enter')
  await button('1 item', dialog).waitFor()
  await button('2 items', dialog).click()
  await eventually(() => results.count()).toBe(2)

  await button('Vocabulary').click()
  await dialog.getByText('18,50 €').waitFor()
  await dialog.getByRole('textbox', { name: 'Column' }).fill('fee')
  await button('Confirm').click()
  await dialog.getByText('confirmed').waitFor()
  expect((await feed()).map(({ rubrics, fields }) => `${rubrics} ${fields.fee}`).sort()).toEqual([
    'Ferries £12',
    'Ferries £14',
    'Music 18,50 €',
  ])
  await button('Undo the column').click()
  await button('Reject for good').click()
  await dialog.getByText('Nothing to propose').waitFor()
})
