import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { builtCommand } from '../support/cli'
import { serve } from '../support/serve'
import { addSource, eventually, gazetteSource, openWorkbench, startFresh, startWithGazette } from './harness'

test('1,500 sources are imported, listed, filtered and exported', async () => {
  const site = await serve((_request, response) => response.setHeader('content-type', 'text/html').end('<h1>News</h1>'))
  const textOf = (n) => `title: Paper ${n}\ntags: [t${n % 10}]\nconfigurators:\n  - path: [${site.origin}/${n}]\n`
  const files = Object.fromEntries(Array.from({ length: 1500 }, (_, n) => [`paper-${n}.yaml`, strToU8(textOf(n))]))
  const { ui } = await startFresh()
  const { page } = ui
  const rows = ui.sources.getByRole('option')

  await ui.pick('Import and export', 'Import…')
  await ui.dialog.locator('input[type=file]').setInputFiles([
    { name: 'all.zip', mimeType: 'application/zip', buffer: Buffer.from(zipSync(files)) },
    { name: 'wrong.yaml', mimeType: 'text/yaml', buffer: Buffer.from('titel: x') },
  ])
  await ui.button('Import', ui.dialog).click()
  await ui.dialog.getByText('1,500 worked, 1 needs a look').waitFor({ timeout: 60_000 })
  expect(await ui.dialog.getByRole('row').nth(1).innerText()).toMatch(/refused.*wrong\.yaml.*titel/s)
  await ui.button('Done').click()

  await eventually(() => rows.first().getAttribute('aria-setsize')).toBe('1501')
  expect(await rows.count()).toBeLessThan(50)
  await ui.sources.press('End')
  await ui.line('title: Paper 1499').waitFor()
  await page.getByLabel('Tag', { exact: true }).selectOption('t7')
  await eventually(() => rows.first().getAttribute('aria-setsize')).toBe('150')
  await page.getByLabel('Filter sources').fill('paper-1237')
  await page.keyboard.press('Enter')
  await ui.line('title: Paper 1237').waitFor()

  const exported = unzipSync((await ui.download(() => ui.pick('Import and export', 'Export all'))).content)
  expect(Object.keys(exported)).toHaveLength(1501)
  expect(strFromU8(exported['paper-1237.yaml'])).toBe(textOf(1237))
}, 120_000)

test('a source is paused, renamed, duplicated and deleted', async () => {
  const { ui, feedwright } = await startWithGazette()
  const states = async () => Object.fromEntries((await feedwright.lines('status')).map(({ id, state }) => [id, state]))
  const copyFeed = async () => {
    await ui.page.evaluate(() => navigator.clipboard.writeText(''))
    await ui.button('Copy feed').click()
    await eventually(ui.clipboard).not.toBe('')
    return ui.clipboard()
  }
  await ui.button('Stored feed 30').waitFor()
  await ui.pick('Source actions', 'Pause scans')
  await eventually(states).toMatchObject({ gazette: 'paused' })

  const feed = await copyFeed()
  await ui.typeInTitle(' draft')
  await ui.pick('Source actions', 'Rename…')
  await ui.dialog.getByLabel('New id').fill('harbour')
  await ui.button('Rename').click()
  await ui.configurator.getByText('harbour', { exact: true }).waitFor()
  await ui.line('title: Gazette draft').waitFor()
  expect(await copyFeed()).toBe(feed)

  await ui.pick('Source actions', 'Duplicate…')
  await ui.button('Duplicate').click()
  await eventually(ui.savedState).toBe('never saved')
  await ui.pick('Source actions', 'Delete…')
  await ui.button('Delete').click()
  await ui.sources.getByText('harbour-copy').waitFor({ state: 'detached' })

  await ui.choose('harbour')
  await ui.pick('Source actions', 'Delete…')
  expect(await ui.dialog.getByLabel('Also delete its 30 stored items').isChecked()).toBe(false)
  await ui.button('Delete').click()
  await ui.sources.getByText('harbour', { exact: true }).waitFor({ state: 'detached' })
  expect(await states()).toEqual({})
})

test('a dropped file is imported, and its failing scan is explained', async () => {
  const site = await serve((request, response) => response.writeHead(request.url === '/' ? 410 : 404).end())
  const { ui } = await startFresh()
  const dataTransfer = await ui.page.evaluateHandle((text) => {
    const transfer = new DataTransfer()
    transfer.items.add(new File([text], 'gone.yaml'))
    return transfer
  }, gazetteSource(site.origin))
  await ui.sources.dispatchEvent('drop', { dataTransfer })
  await ui.button('Import', ui.dialog).click()
  await ui.button('Done').click()

  await ui.page.getByLabel('State', { exact: true }).selectOption('broken')
  await ui.choose('gone')
  expect(await ui.page.getByLabel('State of the source').innerText()).toContain('Broken')
  await ui.output.getByText('HTTP 410').waitFor()
})

test('Scan now reads one source, Scan all reads each, and export gives their files', async () => {
  let edition = 1
  const site = await serve((_request, response) => {
    const notes = Array.from({ length: edition }, (_, n) => `<li><h2>Note ${n}</h2><p>Text ${n}</p></li>`)
    response.setHeader('content-type', 'text/html').end(`<ul>${notes.join('')}</ul>`)
  })
  const textOf = (id) => `configurators:\n  - path: [${site.origin}/${id}]\n    structure: { items: li, title: h2 }\n`
  const feedwright = builtCommand()
  for (const id of ['east', 'west']) await addSource(feedwright, id, textOf(id))
  const ui = await openWorkbench((await feedwright.serve('--port', '0')).address)
  const counts = async () =>
    (
      await ui.sources
        .getByRole('option')
        .filter({ hasText: /east|west/ })
        .allInnerTexts()
    )
      .join()
      .match(/\d+/g)
  await eventually(counts).toEqual(['1', '1'])

  edition = 2
  await ui.choose('east')
  await ui.button('Scan now').click()
  await eventually(counts).toEqual(['2', '1'])
  edition = 3
  await ui.button('Scan all').click()
  await eventually(counts).toEqual(['3', '3'])

  const file = await ui.download(() => ui.pick('Source actions', 'Export the saved file'))
  expect([file.name, String(file.content)]).toEqual(['east.yaml', textOf('east')])
  const opml = await ui.download(() => ui.pick('Import and export', 'Export the feeds as OPML'))
  expect(String(opml.content)).toMatch(/<opml.*east.*west/s)
})
