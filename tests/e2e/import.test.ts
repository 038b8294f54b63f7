import { expect, test } from 'vitest'
import { serveSite } from '../support/engine'
import { articlePage, rss } from '../support/feeds'
import { eventually, startFresh, startNewspaper } from './harness'
import { serveBarePage, serveQuayPost, serveSilence } from './sites'

async function fillImport(ui, lines, files = {}) {
  await ui.pick('Import and export', 'Import…')
  await ui.dialog.getByRole('textbox', { name: 'Addresses' }).fill(lines.join('\n'))
  await ui.dialog
    .locator('input[type=file]')
    .setInputFiles(
      Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
    )
}

test('addresses and a list end in a table of what worked and what needs a look', async () => {
  const [origin, listed, bare, { ui }] = await Promise.all([
    startNewspaper(),
    serveQuayPost(),
    serveBarePage(),
    startFresh(),
  ])
  await fillImport(ui, [origin, bare.origin, 'the other paper'], { 'sites.csv': `name,url\nListed,${listed.origin}/` })
  expect(await ui.dialog.getByLabel('Read private addresses too').isChecked()).toBe(false)
  await ui.button('Import', ui.dialog).click()
  await ui.dialog.getByText('1 worked, 3 need a look').waitFor()
  expect(await ui.dialog.locator('tbody tr').allInnerTexts()).toEqual([
    expect.stringMatching(/^refused.*the other paper.*one address a line/s),
    expect.stringMatching(/^failed/),
    expect.stringMatching(/^paused.*private address/s),
    expect.stringMatching(/^added.*harbour-gazette/s),
  ])
  expect(listed.requests).toEqual([])

  // A row opens its source, and the table waits.
  await ui.button('harbour-gazette').click()
  await ui.configurator.getByText('harbour-gazette', { exact: true }).waitFor()
  await ui.button('Show import').click()
  await ui.button('Resume and read').click()
  await ui.button('Done').click()
  await eventually(() => ui.sources.getByRole('option').filter({ hasText: 'Listed' }).innerText()).toMatch(/\b6$/)
  expect(await ui.button('Show import').count()).toBe(0)
})

test('the feeds of an OPML file are imported for their full text when asked', async () => {
  const pages = { '/rss': rss([{ title: 'Ferry', link: '/2026/ferry' }]), '/2026/ferry': articlePage('Ferry', 'ferry') }
  const [site, { feedwright, ui }] = await Promise.all([serveSite(pages), startFresh()])
  await fillImport(ui, [], { 'reader.opml': `<opml><outline text="Quay" xmlUrl="${site.origin}/rss"/></opml>` })
  await ui.dialog.getByLabel('Fetch the full text of feeds').check()
  await ui.dialog.getByLabel('Read private addresses too').check()
  await ui.button('Import', ui.dialog).click()
  await ui.dialog.getByText('1 worked').waitFor()
  await eventually(() => feedwright.lines('feed', 'quay')).toMatchObject([{ text: expect.stringContaining('ferry0') }])
})

test('a cancelled import keeps what it has added, private entries too when asked', async () => {
  const [listed, silent, { feedwright, ui }] = await Promise.all([serveQuayPost(), serveSilence(), startFresh()])
  const opml = `<opml><body><outline text="Post" htmlUrl="${listed.origin}/"/></body></opml>`
  await fillImport(ui, [silent.origin], { 'reader.opml': opml })
  await ui.dialog.getByLabel('Read private addresses too').check()
  await ui.button('Import', ui.dialog).click()
  await ui.dialog.getByText('1 of 2 done').waitFor()
  await ui.button('Cancel').click()
  await ui.dialog.getByText('Stopped after 1 of 2: 1 worked').waitFor()
  await eventually(silent.waitingCount).toBe(0)
  expect((await feedwright.lines('list')).map(({ id }) => id).sort()).toEqual(['demo', 'quay-post'])
})
