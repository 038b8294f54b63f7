import { expect, test } from 'vitest'
import { eventually, startFresh } from './harness'
import { markingOf, servePages, startMarking } from './marking'

const BOOKS = ['Tides', 'Knots', 'Gales', 'Buoys', 'Sails', 'Oars']
const book = (name, at) => `<main><h1>${name}</h1>
  <p class="facts">Bound in cloth, ${200 + at} pages, printed at <a href="/">Port ${name}</a>.</p>
  <ul class="offer"><li class="cost" data-code="c-${at}">1.${at}99,50 €</li><li class="stock">In stock</li></ul>
  <p class="warning">&lt;img src=x&gt; ${name}</p></main><div style="height: 2000px"></div><p id="end">End of ${name}</p>`
const card = (path, name, kind = '') => `<li class="card ${kind}" style="position: relative"><h2>${name}</h2>
  <a href="${path}" style="position: absolute; inset: 0"></a></li>`
const SHELF = {
  '/': `<ul class="shelf" style="display: flex; gap: 3em">${BOOKS.slice(0, 4)
    .map((name) => card(`/book/${name}`, name))
    .join('')}${card('/book/Advert', 'Advert', 'paid')}</ul>
    <aside><p><a href="/book/Sails">Our pick</a></p></aside><nav><a rel="next" href="/?page=2">Older</a></nav>`,
  '/?page=2': `<ul class="shelf">${card('/book/Oars', 'Oars')}</ul>`,
  ...Object.fromEntries([...BOOKS, 'Advert'].map((name, at) => [`/book/${name}`, book(name, at)])),
}

async function startOnBook(structure = '') {
  const { origin } = await servePages(SHELF)
  const text = `# Mine\ntitle: Books\nconfigurators:\n  - path: [${origin}/, { css: .card }]\n${structure}`
  const ui = await startMarking(text)
  await ui.button('Go to a target').click()
  await ui.rendered.locator('h1').waitFor()
  return { ui, origin, text }
}

const columnOf = async (ui, index) => {
  await ui.output.getByRole('grid').waitFor()
  return ui.output.locator(`tbody td:nth-of-type(${index + 1})`).allInnerTexts()
}

test('a card selects its like, further clicks add and leave out, and undo takes the marks back too', async () => {
  const { origin } = await servePages(SHELF)
  const ui = await startMarking(`configurators:\n  - path: [${origin}/]\n`)
  const followed = async () => (await ui.labels()).filter((name) => name === 'links').length
  const shiftClick = (target) => ui.taught(() => ui.click(target, { modifiers: ['Shift'] }))

  await ui.point('h2')
  expect(await ui.outlined()).toMatch(/h2$/)
  await ui.press('Follow links')
  await eventually(followed).toBe(5)
  await shiftClick('.paid h2')
  await eventually(followed).toBe(4)
  await ui.page.keyboard.press('ControlOrMeta+Z')
  await eventually(followed).toBe(5)
  await shiftClick('aside a')
  await eventually(followed).toBe(6)
  await ui.point('.paid h2')
  await ui.press('Leave out')
  await eventually(followed).toBe(5)

  await ui.point('nav a')
  await ui.taught(() => ui.page.keyboard.press('Enter'))
  await ui.button('Go to a target').click()
  await ui.point('h1')
  await ui.press('title')
  await ui.button('Browse').click()
  await eventually(ui.browseStatus).toMatch(/^6 items/)
  for (const name of BOOKS) await ui.items.getByText(name, { exact: true }).waitFor()
})

test('keys move the outline, assign and leave, and each mark is one step of undo', async () => {
  const { ui, text } = await startOnBook()
  const { keyboard, mouse } = ui.page
  await ui.output.locator('.outlines').waitFor()
  await ui.rendered.locator('.stock').hover()
  await eventually(ui.outlined).toMatch(/stock$/)
  for (const [key, selector] of [
    ['ArrowUp', /offer$/],
    ['ArrowDown', /stock$/],
    ['ArrowLeft', /cost$/],
  ]) {
    await keyboard.press(key)
    await eventually(ui.outlined).toMatch(selector)
  }
  await keyboard.press('Enter')
  await ui.menu.getByRole('button', { name: 'Number 1099.5', pressed: true }).waitFor()
  const first = await ui.taught(() => keyboard.press('Enter'))
  expect(first.text.startsWith(text)).toBe(true)

  await ui.point('.stock')
  await keyboard.press('ArrowLeft')
  await ui.menuReady()
  await ui.menu.getByLabel('Take').selectOption('data-code')
  await ui.menu.getByLabel('Field name').fill('code')
  const second = await ui.taught(() => keyboard.press('Enter'))
  expect((await ui.configured()).structure.fields).toMatchObject({
    price: { type: 'number' },
    code: { attr: 'data-code' },
  })
  await eventually(ui.labels).toEqual(['price', 'code'])

  for (const [keys, expected] of [
    ['Z', first.text],
    ['Z', text],
    ['Shift+Z', first.text],
    ['Y', second.text],
  ]) {
    await keyboard.press(`ControlOrMeta+${keys}`)
    await eventually(ui.text).toBe(expected)
  }

  await ui.point('.warning')
  await ui.menu.getByText('<img src=x> Tides').waitFor()
  await keyboard.press('Escape')
  await ui.menu.waitFor({ state: 'detached' })
  await mouse.wheel(0, 3000)
  await eventually(ui.labels).toEqual([])
  await keyboard.press('Escape')
  await ui.output.locator('.outlines').waitFor({ state: 'detached' })
  await keyboard.press('Alt+K')
  await ui.output.locator('.outlines').waitFor()
})

/** Drags the mouse over some words of an element. */
async function dragOver(page, element, words) {
  await element.waitFor()
  const box = await element.boundingBox()
  const [from, to] = await element.evaluate((root, wanted) => {
    const walker = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_TEXT)
    const find = () => walker.currentNode.nodeValue.replaceAll('\u00a0', ' ').indexOf(wanted)
    while (walker.nextNode() && find() < 0);
    const range = root.ownerDocument.createRange()
    range.setStart(walker.currentNode, find())
    range.setEnd(walker.currentNode, find() + wanted.length)
    const [own, outer] = [range.getBoundingClientRect(), root.getBoundingClientRect()]
    return [own.left + 1, own.right - 1].map((x) => [x - outer.left, own.top + own.height / 2 - outer.top])
  }, words)
  // Playwright's own drag waits for a timer in every frame, and none runs in the sandbox.
  const input = await page.context().newCDPSession(page)
  const steps = Object.entries({ mousePressed: from, mouseMoved: to, mouseReleased: to })
  for (const [type, [x, y]] of steps)
    await input.send('Input.dispatchMouseEvent', {
      type,
      x: box.x + x,
      y: box.y + y,
      button: 'left',
      buttons: 1,
      clickCount: 1,
    })
}

test('a value is selected in Rendered, Text or Raw, or typed', async () => {
  const { ui } = await startOnBook()
  const { page, output } = ui
  const nameIt = async (name) => {
    await ui.menuReady()
    await page.keyboard.type(name)
    await ui.taught(() => page.keyboard.press('Enter'))
  }
  await output.locator('.outlines').waitFor()
  await dragOver(page, ui.rendered.locator('.facts'), '200')
  await nameIt('pages')
  await ui.show('Text')
  await dragOver(page, output.locator('pre'), '[1]Port Tides')
  await nameIt('place')
  await ui.show('Raw')
  await dragOver(page, output.getByText('"c-0"', { exact: true }), 'c-0')
  await nameIt('code')

  await output.getByLabel('Type a value').fill('In stick')
  await page.keyboard.press('Enter')
  await ui.menu.getByRole('alert').getByText('In stock').waitFor()
  await page.keyboard.press('Escape')
  await output.getByLabel('Type a value').fill('In stock')
  await page.keyboard.press('Enter')
  await nameIt('stock')

  await page.keyboard.press('Alt+G')
  const row = output.getByRole('row', { name: /Gales/ }).getByRole('gridcell')
  await eventually(() => row.allInnerTexts()).toEqual(['202', 'Port Gales', 'c-2', 'In stock'])
})

test('an answer that arrives late never overwrites typing', async () => {
  const { ui } = await startOnBook('    structure:\n      title: h2\n')
  const { page } = ui
  let release = await ui.holdCalls('teach')
  await ui.point('.stock')
  await page.keyboard.press('Enter')
  await ui.output.getByText('Learning').waitFor()
  await ui.typeInTitle(' alone')
  release()
  await eventually(ui.text).toMatch(/^# Mine alone\n.*stock/s)
  await page.keyboard.type('!')
  await eventually(ui.text).toMatch(/^# Mine alone!\n/)

  release = await ui.holdCalls('teach')
  await ui.point('h1')
  await ui.button('title', ui.menu).click()
  await ui.output.getByText('Learning').waitFor()
  await page.keyboard.press('ControlOrMeta+4')
  for (let line = 0; line < 5; line++) await page.keyboard.press('ArrowDown')
  await page.keyboard.press('End')
  await page.keyboard.type('.mine')
  release()
  await ui.output.getByRole('alert').getByText('edited meanwhile').waitFor()
  await eventually(async () => (await ui.configured()).structure.title).toBe('h2.mine')
})

const table = (rows) =>
  `<table>${Object.entries(rows)
    .map(([label, value]) => `<tr><th>${label}</th><td>${value}</td></tr>`)
    .join('')}</table>`

async function startOnLamps(lamps, structure = '') {
  const names = Object.keys(lamps)
  const { origin } = await servePages({
    '/': names.map((name) => `<p><a href="/lamp/${name}">${name}</a></p>`).join(''),
    ...Object.fromEntries(names.map((name) => [`/lamp/${name}`, `<h1>${name}</h1>${lamps[name]}`])),
  })
  return { origin, ui: await startMarking(`configurators:\n  - path: [${origin}/, { css: a }]\n${structure}`) }
}

test('the grid shows misses, opens a cell on its page, and learns from corrections', async () => {
  const { ui, origin } = await startOnLamps(
    {
      Arc: table({ Colour: 'Red', Weight: '2 kg' }),
      Brio: table({ Colour: 'Blue', Weight: '3 kg' }),
      Cove: table({ Weight: '4 kg', Colour: 'Green' }),
      Dune: table({ Weight: '5 kg' }),
      Echo: table({ Colour: 'Grey', Finish: 'Matt' }),
    },
    "    structure:\n      fields: { weight: 'tr:nth-child(2) td' }\n",
  )
  const { page, output } = ui
  const cell = (name) => output.getByRole('row', { name: new RegExp(name) }).getByRole('gridcell')
  const weights = () =>
    Promise.all(['Arc', 'Brio', 'Cove', 'Dune', 'Echo'].map(async (name) => (await cell(name).innerText()).trim()))
  await eventually(() => ui.countOn('weight')).toMatch('1 match')
  await ui.show('Field grid')
  await eventually(weights).toEqual([
    '2 kg',
    '3 kg',
    expect.stringContaining('Green'),
    'missing',
    expect.stringContaining('Matt'),
  ])

  await cell('Cove').click()
  await eventually(() => ui.rendered.locator('[data-fw-match]').allInnerTexts()).toEqual(['Green'])
  expect(await ui.address.inputValue()).toBe(`${origin}/lamp/Cove`)
  await ui.point('td')
  await ui.press(/^Assign to.weight/)
  await eventually(weights).toEqual(['2 kg', '3 kg', '4 kg', '5 kg', 'missing'])

  await page.keyboard.press('ControlOrMeta+Z')
  await eventually(() => cell('Dune').innerText()).toMatch('missing')
  await page.keyboard.press('F2')
  await page.keyboard.type('4 kg')
  await ui.taught(() => page.keyboard.press('Enter'))
  await eventually(weights).toEqual(['2 kg', '3 kg', '4 kg', '5 kg', 'missing'])

  await page.keyboard.press('ControlOrMeta+Z')
  await eventually(() => cell('Echo').innerText()).toMatch('Matt')
  await cell('Echo').hover()
  await ui.taught(() => ui.button('This page has none', cell('Echo')).click())
  await eventually(weights).toEqual(['2 kg', '3 kg', '4 kg', '5 kg', '—'])
  expect(await columnOf(ui, 0)).toHaveLength(5)
})

const credited = (first, second = first) => `<p class="one">${first}</p><p class="two">${second}</p>`

test('where two rules disagree, that page is shown once no menu is open, and the answer leads back', async () => {
  const { ui, origin } = await startOnLamps({
    Arc: credited('Alder'),
    Brio: credited('Borvik'),
    Cove: credited('Pier', 'Corrin'),
    Dune: credited('Dunmore'),
  })
  await ui.button('Go to a target').click()
  await ui.rendered.locator('h1').waitFor()
  const release = await ui.holdCalls('teach')
  await ui.output.getByLabel('Type a value').fill('Alder')
  await ui.page.keyboard.press('Enter')
  await ui.menuReady()
  await ui.page.keyboard.type('maker')
  await ui.page.keyboard.press('Enter')
  await ui.point('h1')
  await ui.taught(async () => release())
  expect(await ui.address.inputValue()).toBe(`${origin}/lamp/Arc`)
  await ui.press('title')

  const question = ui.output.getByRole('region', { name: 'Question' })
  await question.getByText('Which is the maker?').waitFor()
  expect(await ui.address.inputValue()).toBe(`${origin}/lamp/Cove`)
  await eventually(ui.labels).toEqual(['title', '1', '2'])
  await ui.taught(() => ui.button(/Corrin/, question).click())
  await eventually(() => ui.address.inputValue()).toBe(`${origin}/lamp/Arc`)
  await ui.button('Check').click()
  expect((await columnOf(ui, 1)).sort()).toEqual(['Alder', 'Borvik', 'Corrin', 'Dunmore'])
})

test('a second example is asked for when no rule holds, and a notice over the page can be hidden', async () => {
  const notice = '<div style="position: fixed; inset: 0; background: #eee"><h2>We use cookies</h2></div>'
  const { ui } = await startOnLamps({
    Arc: `<p class="maker">Alder</p>${notice}`,
    Brio: '<div><i>Borvik</i></div>',
    Cove: '<div><i>Corrin</i></div>',
  })
  await ui.button('Go to a target').click()
  await ui.point('h2')
  await ui.button('Hide', ui.menu).click()
  await ui.point('.maker')
  await ui.press(/^Assign to.maker/)
  await ui.output.getByText('No rule held').waitFor()
  await ui.point('i')
  await ui.press(/^Assign to.maker/)
  await ui.button('Check').click()
  expect((await columnOf(ui, 0)).sort()).toEqual(['Alder', 'Borvik', 'Corrin'])
})

test('with no source open, marking offers to start one at the page', async () => {
  const { origin } = await servePages(SHELF)
  const ui = markingOf((await startFresh()).ui)
  await ui.sources.getByRole('option').click()
  await ui.page.keyboard.press('Delete')
  await ui.button('Delete', ui.dialog).click()
  await ui.configurator.getByText('No source is open').waitFor()
  await ui.openAddress(`${origin}/book/Tides`)
  await ui.button('Mark').click()
  await ui.button('Start a source at this page').click()
  await ui.point('h1')
  await ui.press('title')
  expect(await ui.configured()).toMatchObject({
    path: [`${origin}/book/Tides`],
    structure: { title: expect.anything() },
  })
})

test('the search for a category can be cancelled, and says why it failed', async () => {
  const { origin } = await servePages({ '/lone': '<h1>A lone page</h1>' })
  const text = `configurators:\n  - path: [${origin}/lone]\n`
  const ui = await startMarking(text)
  const release = await ui.holdCalls('category')
  await ui.button('Whole category').click()
  await ui.dialog.getByRole('progressbar').waitFor()
  await Promise.all([ui.page.waitForEvent('requestfailed'), ui.button('Cancel', ui.dialog).click()])
  release()
  await ui.button('Whole category').click()
  await ui.dialog.getByRole('alert').waitFor()
  await ui.button('Try again').waitFor()
  expect(await ui.text()).toBe(text)
})

test('a headline’s name leaves the words above it in sight', async () => {
  const { origin } = await servePages({
    '/': '<p style="margin: 40px 0 0">Harbour</p><h1 style="margin: 0">Herring return to the Sound<br>after forty years</h1>',
  })
  const ui = await startMarking(`configurators:\n  - path: [${origin}/]\n    structure: { title: h1 }\n`)
  await eventually(ui.labels).toEqual(['title'])
  const name = await ui.output.locator('.outline bdi').getByText('title').boundingBox()
  const words = await ui.rendered.getByText('Harbour').boundingBox()
  expect(name.x).toBeGreaterThan(words.x + 100)
})
