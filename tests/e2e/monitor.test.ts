import { unzipSync } from 'fflate'
import { expect, onTestFinished, test } from 'vitest'
import { databaseFile } from '../../src/main/store/folder'
import { connect } from '../../src/main/store/sqlite'
import { Store } from '../../src/main/store/store'
import { builtCommand } from '../support/cli'
import { reply, serveSite, sourceText } from '../support/engine'
import { eventually, openWorkbench } from './harness'
import { showMonitor } from './monitor'

const notices = (count) => Array.from({ length: count }, (_, at) => `<li><b>Notice ${at}</b></li>`).join('')
const DOWN = ['d1', 'd2', 'd3', 'd4']

/** Three sources that work, one whose rule finds nothing, and four whose pages fail alike. */
async function startNewsroom() {
  const pages = { '/harbour': notices(3), '/mina': notices(5), '/port': notices(1), '/bare': '<p>No list here</p>' }
  for (const id of DOWN) pages[`/${id}`] = reply(500)
  const [site, feedwright] = [await serveSite(pages), builtCommand()]
  const settings = {
    harbour: { title: 'Harbour <b>News</b>', tags: ['local'] },
    mina: { title: 'صحيفة الميناء', tags: ['world'] },
    port: { title: '港湾日报', tags: ['world'] },
  }
  const files = Object.keys(pages).map((path) => {
    const text = sourceText(
      site.origin,
      { path: [path], structure: { items: 'li', title: 'b' } },
      settings[path.slice(1)],
    )
    return feedwright.file(`${path.slice(1)}.json`, text)
  })
  await feedwright.run('add', ...files)
  await feedwright.run('scan')
  const server = await feedwright.serve('--port', '0')
  const ui = await openWorkbench(server.address)
  await ui.page.setViewportSize({ width: 1280, height: 720 })
  return { pages, feedwright, server, ui, monitor: await showMonitor(ui) }
}

test('what needs attention is a short list, and each entry leads to its next step', async () => {
  const { pages, ui, monitor } = await startNewsroom()
  await eventually(() => monitor.concerns.allInnerTexts()).toEqual([
    expect.stringMatching(/Broken\s+4 sources.*HTTP 500.*Scan again/s),
    expect.stringMatching(/Broken\s+bare.*matches nothing(?!.*repair).*Open$/s),
  ])
  expect(await monitor.count.getAttribute('aria-label')).toBe('2 things need attention')
  expect(await monitor.chart.innerText()).toContain('Today: 9')

  await ui.button('Show them').click()
  await eventually(monitor.titles).toEqual(DOWN)
  await eventually(monitor.log).toMatch(/A scan got nothing.*Became broken.*Added/s)
  for (const id of DOWN) pages[`/${id}`] = notices(2)
  await ui.button('Scan again', monitor.attention).click()
  await eventually(() => monitor.concerns.count()).toBe(1)
  await eventually(() => monitor.chart.innerText()).toContain('Today: 17')
  await eventually(monitor.log).toContain('Working again')
  expect(await monitor.rows.count()).toBe(8)

  // It has no stored items that a repair could learn from.
  await ui.button('Open', monitor.attention).click()
  await ui.configurator.locator('header').getByText('bare', { exact: true }).waitFor()
})

test('quiet sources are a click away, and their note is no alarm', async () => {
  const { feedwright, ui, monitor } = await startNewsroom()
  const store = await Store.open(feedwright.dataFolder)
  store.sources.setHealth(store.sources.byId('port').key, 'ok', [{ code: 'quiet', message: 'Nothing new.', fix: '' }])
  store.close()
  await ui.button('Quiet 1').click()
  await eventually(monitor.titles).toEqual(['港湾日报'])
  await monitor.row('港湾日报').click()
  await monitor.details.getByRole('note').getByText('Nothing new.').waitFor()
  expect(await monitor.concerns.count()).toBe(2)
  await ui.button(/unusually long/).click()
  await eventually(() => monitor.rows.count()).toBe(8)
})

test('scans that cannot be stored are told of until one is, as no source’s state can show it', async () => {
  const { feedwright, ui, monitor } = await startNewsroom()
  const database = connect(databaseFile(feedwright.dataFolder), {})
  onTestFinished(() => void database.close())
  const alert = ui.page.getByRole('alert').getByText('Scans cannot be stored. No room.')
  database.exec(
    "CREATE TRIGGER refuse BEFORE UPDATE OF scan_count ON sources BEGIN SELECT raise(ABORT, 'No room.'); END",
  )
  await monitor.row('Harbour').click()
  await ui.button('Scan', monitor.table).click()
  await alert.waitFor()
  database.exec('DROP TRIGGER refuse')
  await ui.button('Scan', monitor.table).click()
  await alert.waitFor({ state: 'detached' })
})

test('the table is sorted, filtered and acted on from the keyboard', async () => {
  const { feedwright, ui, monitor } = await startNewsroom()
  const { keyboard } = ui.page
  const paused = async () =>
    (await feedwright.lines('status')).filter(({ state }) => state === 'paused').map(({ id }) => id)
  await ui.button('Sort by items').click()
  expect((await monitor.titles()).slice(0, 3)).toEqual(['صحيفة الميناء', 'Harbour <b>News</b>', '港湾日报'])
  await ui.button('OK 3').click()
  await ui.page.getByLabel('With the tag').selectOption('world')
  await eventually(monitor.titles).toEqual(['صحيفة الميناء', '港湾日报'])
  await ui.page.getByLabel('Filter the table').fill('nowhere')
  await ui.button('Clear the filter').click()

  await ui.page.getByLabel('Filter the table').fill('world')
  await keyboard.press('Enter')
  await keyboard.press('Shift+ArrowDown')
  await keyboard.press('p')
  await eventually(() => monitor.row('Paused').count()).toBe(2)
  expect(await paused()).toEqual(['mina', 'port'])
  const { content } = await ui.download(() => keyboard.press('e'))
  expect(Object.keys(unzipSync(content))).toEqual(['mina.yaml', 'port.yaml'])

  // What the filter hides is left alone, though it was selected.
  await keyboard.press('f')
  await keyboard.insertText('港湾')
  await keyboard.press('Enter')
  await keyboard.press('Delete')
  await ui.dialog.getByText('Delete 1 source?').waitFor()
  await ui.button('Delete', ui.dialog).click()
  await ui.button('Clear the filter').click()
  await ui.button('Resume', monitor.table).click()
  await eventually(paused).toEqual([])
  expect(await monitor.rows.count()).toBe(7)

  await ui.page.getByLabel('Select all').check()
  await ui.pick('More for the selection', 'Delete…')
  await ui.dialog.getByLabel('Also delete 8 stored items for good').check()
  await ui.button('Delete', ui.dialog).click()
  await ui.page.getByText('No sources to watch yet').waitFor()
  expect(await ui.page.getByText('elsewhere').count()).toBe(0)
})

test('a paused schedule shows on every screen, and a scan shows while it runs', async () => {
  const { pages, feedwright, ui, monitor } = await startNewsroom()
  const notice = ui.page.getByRole('banner').getByText('The schedule is paused')
  await ui.button('Pause schedule').click()
  await eventually(() => monitor.row('on hold').count()).toBe(8)

  let answer
  pages['/harbour'] = (_, response) => {
    response.writeHead(200, { 'content-type': 'text/html' }).flushHeaders()
    answer = () => response.end(notices(4))
  }
  await feedwright.run('pause', 'port')
  await monitor.row('Paused').click()
  await monitor.row('Harbour').click({ modifiers: ['ControlOrMeta'] })
  await ui.button('Scan', monitor.table).click()
  await monitor.scans.getByRole('listitem').getByText('Harbour').waitFor()
  await eventually(() => answer).toBeDefined()
  answer()
  await eventually(monitor.log).toContain('2 scans read 2 pages and found 4 new items.')
  await monitor.row('Paused').click()
  await eventually(monitor.log).toMatch(/^Paused/)

  await ui.page.keyboard.press('Alt+W')
  await notice.waitFor()
  await feedwright.run('resume', '--all')
  await notice.waitFor({ state: 'detached' })
})

test('a change to one source fetches that source alone, and an idle window only its pulse', async () => {
  const { feedwright, ui, monitor } = await startNewsroom()
  await monitor.row('Harbour').click()
  await eventually(monitor.log).toContain('3 new items')
  const asked = []
  ui.page.on('request', (request) => asked.push(new URL(request.url()).pathname))
  const nextReply = (name) => ui.page.waitForResponse(`**/api/${name}`)

  const [changes] = await Promise.all([nextReply('getMonitor'), feedwright.run('pause', 'port')])
  expect((await changes.json()).sources).toMatchObject([{ id: 'port', state: 'paused' }])
  await nextReply('pulse')
  await nextReply('pulse')
  expect(asked.filter((path) => /^\/api\/(?!pulse|tryRules|openPage|getPage)/.test(path))).toEqual(['/api/getMonitor'])
})
