import { readFile } from 'node:fs/promises'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { serve } from '../support/serve'
import { eventually, gazetteSource, installFeedwright, openWorkbench, startWithGazette } from './harness'

test('1,500 sources are imported, listed, filtered and exported', async () => {
  const site = await serve((_request, response) => response.setHeader('content-type', 'text/html').end('<h1>News</h1>'))
  const textOf = (n) => `title: Paper ${n}\ntags: [t${n % 10}]\nconfigurators:\n  - path: [${site.origin}/${n}]\n`
  const files = Object.fromEntries(Array.from({ length: 1500 }, (_, n) => [`paper-${n}.yaml`, strToU8(textOf(n))]))
  const ui = await openWorkbench((await (await installFeedwright()).serve()).address)
  const { page } = ui
  const rows = ui.sources.getByRole('option')

  await ui.pick('Import and export', 'Import…')
  await ui.dialog.locator('input[type=file]').setInputFiles([
    { name: 'all.zip', mimeType: 'application/zip', buffer: Buffer.from(zipSync(files)) },
    { name: 'wrong.yaml', mimeType: 'text/yaml', buffer: Buffer.from('titel: x') },
  ])
  await ui.button('Import', ui.dialog).click()
  await ui.dialog.getByText('1 refused, 1,500 added').waitFor({ timeout: 60_000 })
  expect(await ui.dialog.getByRole('listitem').first().innerText()).toMatch(/wrong\.yaml.*titel/s)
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

  const [download] = await Promise.all([page.waitForEvent('download'), ui.pick('Import and export', 'Export all')])
  const exported = unzipSync(await readFile(await download.path()))
  expect(Object.keys(exported)).toHaveLength(1501)
  expect(strFromU8(exported['paper-1237.yaml'])).toBe(textOf(1237))
}, 120_000)

test('a source is paused, renamed, duplicated and deleted', async () => {
  const { ui, feedwright } = await startWithGazette()
  const states = async () => {
    const lines = (await feedwright.run('status', '--format', 'jsonl')).split('\n').filter(Boolean)
    return Object.fromEntries(lines.map((line) => JSON.parse(line)).map(({ id, state }) => [id, state]))
  }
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
  const ui = await openWorkbench((await (await installFeedwright()).serve()).address)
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
  expect(await ui.page.getByLabel('State of the source').innerText()).toMatch(/410.*Broken/s)
})
