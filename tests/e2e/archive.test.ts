import { expect, test } from 'vitest'
import { FEED_FORMATS } from '../../src/shared/item'
import { builtCommand } from '../support/cli'
import { serveSite, sourceText } from '../support/engine'
import { showArchive, startArchive } from './archive'
import { faultsOfAccess } from './axe'
import { addSource, eventually, openWorkbench } from './harness'
import { showMonitor } from './monitor'

const [ORIGINAL, COPY, OTHER, WALK] = [
  'Ferry crews strike over winter pay',
  'Skerry Line ferry halted by strike',
  'Norholm cut off as Skerry Line ferry crews strike',
  'Walking the coast path',
]
const OARS = 'Oars for sale <img src=x>'
const ALL = '137 items'

test('a search follows the typing, says what is wrong in place, and never shows a late answer', async () => {
  const { ui, archive } = await startArchive()
  const { page } = ui
  await eventually(archive.total).toBe(ALL)

  await page.keyboard.type('/ferries')
  await eventually(archive.total).toBe('4 items')
  expect((await archive.titles()).at(-1)).toBe(WALK)
  expect(await archive.rows.first().locator('.hit-title mark').innerText()).toMatch(/^ferry$/i)
  await page.getByRole('search').getByText('Newest').click()
  await eventually(archive.titles).toEqual([OTHER, COPY, ORIGINAL, WALK])

  await archive.box.fill('boath')
  await eventually(archive.titles).toEqual([OARS])
  await page.getByText('These match boath*').waitFor()

  await archive.box.fill('oars after:someday')
  await page.getByRole('search').getByRole('alert').getByText('someday').waitFor()
  expect(await archive.box.getAttribute('aria-invalid')).toBe('true')
  expect(await ui.button('Export').isDisabled()).toBe(true)

  const held = []
  await page.route('**/api/search', (route) =>
    route.request().postDataJSON().query.text === 'tide' ? held.push(route) : route.continue(),
  )
  await archive.box.fill('tide')
  await eventually(() => held.length).toBe(1)
  expect(await archive.titles()).toEqual([OARS])
  await archive.box.fill('灯塔')
  await eventually(archive.titles).toEqual(['新灯塔今天启用'])
  await held[0].continue()
  await eventually(archive.matches).toEqual(['灯塔'])
  expect(await archive.titles()).toEqual(['新灯塔今天启用'])

  await archive.box.fill('渔民港口')
  await page.getByText('These match 渔民 港口').waitFor()
  await archive.box.fill('ferry or oars')
  await page.getByText('The operator is OR.').waitFor()

  await archive.box.fill('zeppelin')
  await page.getByText('No item matches').waitFor()
  await page.keyboard.press('Escape')
  await eventually(archive.total).toBe(ALL)

  await ui.button('How to search').click()
  const examples = await ui.dialog.getByRole('term').allInnerTexts()
  expect(examples.length).toBeGreaterThan(5)
  await page.keyboard.press('Escape')
  for (const example of examples) {
    const answer = page.waitForResponse(
      (reply) => reply.request().postData()?.includes(JSON.stringify(example)) === true,
    )
    await archive.box.fill(example)
    expect([example, (await answer).status()]).toEqual([example, 200])
  }
})

test('facets, dates and the histogram narrow the results, and any result is exported', async () => {
  const { ui, archive } = await startArchive()
  const { page } = ui
  await archive.facet('Languages', 'Arabic 1').click()
  await eventually(archive.titles).toEqual(['افتتاح سوق السمك الجديد'])
  expect(await archive.rows.locator('.hit-title').evaluate((title) => title.matches(':dir(rtl)'))).toBe(true)
  await archive.facet('Languages', 'Chinese 1').click()
  await eventually(archive.total).toBe('2 items')
  expect(await archive.chips()).toEqual(['Arabic', 'Chinese'])
  await ui.button('Remove all').click()

  await archive.facet('Sources', 'All 6 sources').click()
  await ui.dialog.getByRole('textbox').fill('harb')
  await page.keyboard.press('Enter')
  await page.keyboard.press('Escape')
  await eventually(archive.titles).toEqual([ORIGINAL, WALK, OARS])
  expect(await archive.chips()).toEqual(['Harbour <b>News</b>'])

  for (const [at, format] of FEED_FORMATS.entries()) {
    await ui.button('Export').click()
    const { content } = await ui.download(() => page.getByRole('menuitem').nth(at).click())
    const has = (title) => content.toString().includes(title)
    expect([format, has(ORIGINAL), has(WALK), has(OTHER)]).toEqual([format, true, true, false])
  }

  await ui.pick('Dates: Any time', 'Last 7 days')
  await eventually(archive.titles).toEqual([ORIGINAL])
  await ui.button('Dates Last 7 days: remove').click()
  await eventually(archive.total).toBe('3 items')

  const { x, y, width } = (await archive.histogram.boundingBox())!
  await page.mouse.click(x + 1, y + 5)
  await eventually(archive.titles).toEqual([OARS])
  await ui.button('Back').click()
  await eventually(archive.total).toBe('3 items')
  await page.mouse.move(x + width * 0.8, y + 5)
  await page.mouse.down()
  await page.mouse.move(x - 40, y + 60, { steps: 3 })
  await page.mouse.up()
  await eventually(archive.titles).toEqual([WALK, OARS])
  await eventually(archive.total).toBe('2 items')
  await archive.histogram.press('Delete')
  await eventually(archive.total).toBe('3 items')
  for (const key of ['Home', 'ArrowRight', 'Shift+End']) await archive.histogram.press(key)
  expect(await archive.histogram.getAttribute('aria-valuetext')).toMatch(/: 2 items$/)
  await archive.histogram.press('Enter')
  await eventually(archive.titles).toEqual([ORIGINAL, WALK])
  await archive.histogram.press('Delete')

  await ui.button('Filtered and hidden').click()
  await eventually(() => archive.rows.allInnerTexts()).toEqual([expect.stringMatching(/a ferry holiday.*sponsored/s)])
  await archive.item.getByText('Kept out of feeds').waitFor()

  await ui.button('Filtered and hidden').click()
  await archive.rows.filter({ hasText: WALK }).click()
  await eventually(archive.reading).toBe(WALK)
  await ui.button('Hide from feeds and alerts').click()
  await eventually(archive.titles).toEqual([ORIGINAL, OARS])
  await eventually(archive.reading).toBe(OARS)
})

test('the keys go through an endless list and into an item, and arrivals wait to be asked for', async () => {
  const { sources, site, feedwright, ui, archive } = await startArchive()
  const { page } = ui
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  await eventually(archive.reading).toBe(OTHER)
  await press('ArrowDown', 'j', 'j', 'k')
  await eventually(archive.reading).toBe(ORIGINAL)
  const [original] = await Promise.all([page.context().waitForEvent('page'), press('o')])
  await original.waitForURL(`${site.origin}/harbour/0`, { waitUntil: 'commit' })
  await original.close()

  sources.wire.entries.push([1, 'Talks brought forward', '<p>Both sides will meet tonight.</p>'])
  await feedwright.run('scan', 'wire')
  await ui.button('1 new').waitFor()
  expect([(await archive.titles())[0], await archive.reading()]).toEqual([OTHER, ORIGINAL])
  await press('n')
  await eventually(archive.reading).toBe('Talks brought forward')
  await eventually(archive.total).toBe('138 items')
  expect(await ui.button('1 new').count()).toBe(0)

  await eventually(() => press('End').then(archive.reading)).toBe('Tide 129')
  expect(await archive.rows.last().getAttribute('aria-posinset')).toBe('138')
  expect(await archive.rows.count()).toBeLessThan(30)

  await page.keyboard.type('/ferry gorse\n')
  await eventually(archive.reading).toBe(WALK)
  await page.keyboard.type('/ferry source:harbour NOT strike\n')
  await eventually(archive.matches).toEqual(['ferries', 'ferry'])
  const scrolled = () => archive.frame.locator('body').evaluate(() => scrollY)
  const first = await scrolled()
  expect(first).toBeGreaterThan(0)
  await press('F4')
  await eventually(() => archive.matches('current-match')).toEqual(['ferry'])
  const second = await scrolled()
  expect(second).toBeGreaterThan(first)
  await press('Shift+Space')
  await eventually(scrolled).toBeLessThan(second)

  const focused = () => page.evaluate(() => document.activeElement?.role ?? document.activeElement?.tagName)
  await press('Enter')
  expect(await focused()).toBe('IFRAME')
  await press('Escape')
  expect(await focused()).toBe('listbox')
  await press('Backspace', 'Backspace')
  await eventually(archive.total).toBe('138 items')
})

test('an item leads to its copies, versions, story, keywords and source', async () => {
  const { sources, feedwright, ui, archive } = await startArchive()
  const { page } = ui
  const tab = (name) => archive.item.getByRole('tab', { name })
  await archive.rows.filter({ hasText: ORIGINAL }).filter({ hasText: '1 copy' }).click()
  await eventually(archive.reading).toBe(ORIGINAL)
  await archive.frame.getByText('Maren Tolliver').waitFor()
  await tab('Copies 1').click()
  await archive.item.getByRole('button', { name: COPY }).click()
  await eventually(archive.reading).toBe(COPY)
  await ui.button('The whole story').click()
  await eventually(archive.titles).toEqual([OTHER, COPY, ORIGINAL])

  await eventually(archive.reading).toBe(OTHER)
  const keyword = archive.item.getByTitle('Search for this keyword').first()
  const word = await keyword.innerText()
  await keyword.click()
  await eventually(() => archive.box.inputValue()).toContain(word)
  await eventually(() => archive.list.locator('mark').count()).toBeGreaterThan(0)

  await ui.button('Today’s stories').click()
  const story = page.getByRole('listbox', { name: 'Stories' }).getByRole('option')
  await eventually(() => story.allInnerTexts()).toEqual([expect.stringMatching(/^3\s+sources.*3 articles/s)])
  await story.click()
  await eventually(archive.titles).toEqual([OTHER, COPY, ORIGINAL])
  await page.keyboard.press('ArrowDown')
  await eventually(archive.reading).toBe(COPY)

  sources.harbour.entries[2].splice(2, 2, '<p>A pair of oak oars, hardly used, from the boathouse.</p>', 35)
  await feedwright.run('scan', 'harbour')
  const monitor = await showMonitor(ui)
  await monitor.row('Harbour').click()
  await ui.button(/items in the archive$/).click()
  await eventually(archive.titles).toEqual([ORIGINAL, WALK, OARS])
  await archive.rows.last().click()
  await archive.item.getByText('price 35').waitFor()
  await tab('Versions 1').click()
  const changed = async (role) => (await archive.item.getByRole(role).allInnerTexts()).map((text) => text.trim())
  await eventually(() => changed('deletion')).toEqual(expect.arrayContaining(['ash', '40']))
  expect(await changed('insertion')).toEqual(expect.arrayContaining(['oak', '35']))

  await ui.button('Harbour <b>News</b>', archive.item).click()
  await ui.configurator.locator('header').getByText('harbour', { exact: true }).waitFor()
  await page.keyboard.press('Alt+A')
  await eventually(archive.reading).toBe(OARS)
})

test('axe finds no fault, in light or dark', { timeout: 240_000 }, async () => {
  const { ui, archive } = await startArchive()
  const { page } = ui
  const scenes = {
    async results() {
      await archive.box.fill('ferry')
      await archive.facet('Tags', 'local 3').click()
      await eventually(archive.total).toBe('3 items')
      await eventually(archive.matches).not.toEqual([])
    },
    async wrongQuery() {
      await archive.box.fill('after:someday')
      await page.getByRole('search').getByRole('alert').waitFor()
    },
    async picker() {
      await ui.button('All items').click()
      await archive.facet('Sources', 'All 6 sources').click()
      await ui.dialog.waitFor()
    },
    async filtered() {
      await ui.button('Filtered and hidden').click()
      await archive.item.getByText('Kept out of feeds').waitFor()
      await archive.item.getByRole('tab', { name: 'Details' }).click()
    },
    async stories() {
      await ui.button('Today’s stories').click()
      await page.getByRole('listbox', { name: 'Stories' }).waitFor()
    },
  }
  for (const [name, setUp] of Object.entries(scenes)) {
    await setUp()
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
      await page.locator(`html[data-mantine-color-scheme="${colorScheme}"]`).waitFor()
      expect.soft(await faultsOfAccess(page), `${name}, ${colorScheme}`).toEqual([])
    }
  }
})

test('the screen says when it is empty, waits for analysis, or has failed', async () => {
  const feedwright = builtCommand()
  const { origin } = await serveSite({ '/': '<p>Nothing yet</p>' })
  await addSource(feedwright, 'bare', sourceText(origin, { path: ['/'], structure: { items: 'article' } }))
  const ui = await openWorkbench((await feedwright.serve('--port', '0')).address)
  const { page } = ui
  await showArchive(ui)
  await page.getByText('The archive is empty').waitFor()
  await ui.button('Today’s stories').click()
  await page.getByText('No stories in this period').waitFor()
  await ui.button('Filtered and hidden').click()
  await page.getByText('Nothing is filtered or hidden').waitFor()

  await page.route('**/api/search', (route) => route.abort())
  await ui.button('All items').click()
  await page.getByRole('alert').getByText('Feedwright is not answering').waitFor()
  await page.unroute('**/api/search')
  await ui.button('Try again').click()
  await page.getByText('The archive is empty').waitFor()

  await ui.pick('More for the archive', 'Redo the analysis')
  const [redone] = await Promise.all([page.waitForResponse('**/api/redoAnalysis'), ui.button('Redo it').click()])
  expect(redone.status()).toBe(200)
  await page.route('**/api/getAnalysis', (route) => route.fulfill({ json: { waiting: 1200 } }))
  await page.getByRole('status').getByText('Analysing 1,200 items').waitFor()
  await page.getByText('The archive is being prepared').waitFor()
})

test('out of sight, the screen asks for nothing, even while items arrive', async () => {
  const { ui, archive, sources, feedwright } = await startArchive()
  const { page } = ui
  await eventually(archive.total).toBe(ALL)
  await ui.button('Today’s stories').click()
  await page.getByText(ORIGINAL).or(page.getByText(OTHER)).first().waitFor()
  await showMonitor(ui)
  await page.waitForResponse('**/api/pulse')
  const asked = new Set()
  page.on('request', (request) => asked.add(new URL(request.url()).pathname))

  sources.courier.entries.push([0, 'Ferry talks begin', '<p>Both sides met at the quay.</p>'])
  await feedwright.run('scan', 'courier')
  for (let beat = 0; beat < 3; beat++) await page.waitForResponse('**/api/pulse')
  expect(
    [...asked].filter((path) => !/^\/api\/(pulse|getMonitor|listLog|tryRules|openPage|getPage)/.test(path)),
  ).toEqual([])
})
