import { expect, test } from 'vitest'
import { serve } from '../support/serve'
import { openShop } from '../support/shops/index.js'
import { eventually, startFresh } from './harness'
import { markingOf, servePages, startMarking } from './marking'

const post = (who) => `<div class="post"><b class="username">${who}</b>
  <div class="main"><div class="inner"><p class="body">Edit: words of ${who}.</p><p class="body">Bye.</p></div></div></div>`
const THREAD = `<h1>Varnish</h1><div>${['Ada', 'Bo', 'Cy'].map(post).join('')}</div>`

test('another site’s private address opens when it is typed, but not from a link', async () => {
  const other = await servePages({ '/thread': THREAD })
  const { origin } = await servePages({ '/': `<a href="${other.origin}/thread">Elsewhere</a>` })
  const ui = await startMarking(`configurators:\n  - path: [${origin}/]\n`)
  await ui.button('Mark').click()
  await ui.rendered.getByText('Elsewhere').click()
  await ui.output
    .getByText(/private/)
    .first()
    .waitFor()

  await ui.openAddress(`${other.origin}/thread`)
  await ui.rendered.getByText('Varnish').waitFor()
  await ui.button('Mark').click()
  await ui.button('Start a source at this page').click()
  await ui.point('h1')
  await ui.press('title')
  expect((await ui.configured()).path).toEqual([`${other.origin}/thread`])
})

test('a click in a post stands for the whole post or its whole text, and a narrow record can be widened', async () => {
  const { origin } = await servePages({ '/thread': THREAD })
  const ui = markingOf((await startFresh()).ui)
  await ui.button('New').click()
  await ui.dialog.getByLabel('Address').fill(`${origin}/thread`)
  await ui.button('Teach by clicks').click()

  await ui.point('.body')
  await ui.inMenu('Parent')
  await ui.inMenu('Record')
  expect(await ui.outlined()).toMatch(/main div$/)
  await ui.press(/^One of.the items/)

  await ui.point('.username')
  await ui.inMenu('Record')
  await eventually(ui.outlined).toMatch(/post$/)
  await ui.menuReady()
  await ui.press(/^One of.the items/)
  await ui.point('.username')
  await ui.press(/^Assign to.author/)
  await ui.point('.body')
  await ui.press('summary')
  await ui.point('.body')
  await ui.press('content')
  await ui.button('Check').click()
  await eventually(() => ui.output.getByRole('gridcell').allInnerTexts()).toEqual([
    expect.stringMatching(/Ada\s+Bo\s+Cy/),
    expect.stringMatching(/^Edit: words of Ada.\s+Edit/),
    expect.stringMatching(/^Edit: words of Ada.\s+Bye/),
  ])
})

test('a suggestion leads to marking, a label names its value, and a cell that has none is settled', async () => {
  const shop = openShop('maison')
  const { origin } = await serve(shop.handle)
  const product = shop.products.find(({ price, oldPrice }) => price && oldPrice)
  const ui = markingOf((await startFresh()).ui)
  await ui.suggest(origin + product.path)
  await ui.button('teach it by clicks').click()

  await ui.point(ui.rendered.getByText('Référence'))
  await ui.press(/^Assign to.référence/)
  await ui.point('s')
  await ui.press(/^Assign to.oldPrice/)
  await ui.button('Check').click()
  const skip = ui.button('Skip', ui.output)
  await ui.page.addLocatorHandler(skip, async () => {
    await skip.click()
    await ui.show('Field grid')
  })
  await ui.output.getByRole('gridcell', { name: product.sku, exact: true }).waitFor()

  const plain = shop.products.filter(({ oldPrice }) => !oldPrice).map(({ sku }) => sku)
  const row = ui.output.getByRole('row').filter({ hasText: new RegExp(plain.join('|')) })
  const cell = row.first().getByRole('gridcell').last()
  await cell.hover()
  await ui.taught(() => ui.button('This page has none', cell).click())
  await eventually(() => cell.innerText()).toBe('—')
  expect(await cell.getAttribute('data-verdict')).toBe('fine')

  await ui.openAddress(origin + product.path)
  await ui.button('Whole category').click()
  await ui.dialog.getByText('The path to them is now in the source file.').waitFor()
  expect(await ui.page.locator('[aria-label="Suggestion"]').count()).toBe(0)
}, 120_000)
