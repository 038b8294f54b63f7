import { parse } from 'csv-parse/sync'
import { expect, test } from 'vitest'
import { serve } from '../support/serve'
import { openShop, productsUnder } from '../support/shops/index.js'
import { eventually, startFresh } from './harness'
import { markingOf, servePages, startMarking } from './marking'

const rowsOf = (csv) => parse(csv, { bom: true, columns: true })

test('a shop’s category is set up from one product page by clicks alone, and exported', async () => {
  const shop = openShop('chandlery')
  const { origin } = await serve(shop.handle)
  const ropes = shop.categories.find(({ slug }) => slug === 'ropes')
  const product = ropes.own.find(({ price, oldPrice, categories }) => price && oldPrice && categories.length === 1)
  const ui = markingOf((await startFresh()).ui)
  await ui.startByHand(origin + product.path)
  await eventually(() => ui.address.inputValue()).toBe(origin + product.path)
  await ui.button('Mark').click()

  await ui.point('h1')
  await ui.press(/^Assign to.title/)
  await ui.point('.sku')
  await ui.press(/^Assign to.sku/)
  await ui.point('.summary ins .amount')
  expect(await ui.menu.getByRole('button', { pressed: true }).innerText()).toMatch(`${product.price}`)
  let { question } = await ui.press(/^Assign to.price/)
  while (question) {
    const { priceText } = shop.productAt(new URL(question.url).pathname)
    const answer = ui.button(priceText ? new RegExp(`^\\d ?${priceText}$`) : 'This page has none', ui.output)
    ;({ question } = await ui.taught(() => answer.click()))
  }
  await eventually(() => ui.address.inputValue()).toBe(origin + product.path)

  await ui.button('Whole category').click()
  await ui.dialog.getByText(`Ropes: ${ropes.own.length} products`).waitFor()
  await ui.button(/^Deck gear/, ui.dialog).click()
  const all = productsUnder(ropes.parent)
  await ui.dialog.getByText(`Deck gear: ${all.length} products`).waitFor()
  await ui.button('Browse', ui.dialog).click()
  await eventually(ui.browseStatus).toMatch(/^First 20 items/)

  const csv = await ui.exportCsv()
  expect(csv[0]).toBe('\ufeff')
  const exported = rowsOf(csv).map((row) => [row.title, row['fields.sku'], row['fields.price']])
  expect(exported.sort()).toEqual(all.map(({ name, sku, price }) => [name, sku, String(price ?? '')]).sort())

  await ui.button('Save').click()
  await ui.show('Stored feed')
  await ui.output.getByText(`${all.length} items`).waitFor()
  const stored = await ui.exportCsv()
  expect([stored[0], rowsOf(stored).length]).toEqual(['\ufeff', all.length])
}, 120_000)

const THREAD = [
  [
    'Ada',
    'Which varnish lasts longest?',
    [
      ['Bo', 'Tung oil, six coats.', ['Fine', 'Slow to dry']],
      ['Cy', 'Two-pack.', []],
    ],
  ],
  ['Dee', 'Mine peeled in one summer.', []],
  ['Eli', 'Sand between the coats.', [['Ada', 'With what grit?', ['240', '320']]]],
  ['Fay', 'Keep it out of the sun.', [['Bo', 'On a boat?', []]]],
]
const reply = ([who, said, notes]) => `<li class="reply"><b class="nick">${who}</b> <span class="words">${said}</span>
  <div class="notes">${notes.map((note) => `<div class="note">Note: <i>${note}</i></div>`).join('')}</div></li>`
const post = ([who, said, replies]) => `<div class="post"><div class="head"><span class="username">${who}</span></div>
  <p class="body">${said}</p><ul class="replies">${replies.map(reply).join('')}</ul></div>`
const threadPage = (posts, next = '') =>
  `<h1>Varnish</h1><div id="thread">${posts.map(post).join('')}</div><p class="pager">${next}</p>`

test('a thread’s posts, their replies and the notes on those are marked by clicks alone', async () => {
  const { origin } = await servePages({
    '/thread': threadPage(THREAD.slice(0, 3), '<a href="/thread?page=2">Next</a>'),
    '/thread?page=2': threadPage(THREAD.slice(3), '<a href="/thread">Previous</a>'),
  })
  const ui = await startMarking(`configurators:\n  - path: [${origin}/thread]\n`)
  const level = () => ui.menu.getByRole('group', { name: 'Level' }).getByRole('button', { pressed: true }).innerText()
  const climb = async (target, levels) => {
    await ui.point(target)
    for (let up = 0; up < levels; up++) await ui.inMenu('Parent')
  }

  await climb('.body', 2)
  await ui.inMenu('List')
  await ui.press(/^List of.the items/)
  await climb('.body', 1)
  await ui.press(/^One of.the items/)
  await ui.point('.username')
  expect(await level()).toBe('each item')
  await ui.press(/^Assign to.author/)
  await ui.point('.body')
  await ui.press('content')

  await climb('.nick', 1)
  await ui.inMenu('Record')
  await ui.press(/^One of.replies/)
  await ui.point('.nick')
  expect(await level()).toBe('› replies')
  await ui.press(/^Assign to.nick/)
  await ui.point('.words')
  await ui.press(/^Assign to.words/)
  await climb('.note i', 1)
  await ui.inMenu('Record')
  await ui.press(/^One of.notes/)
  await ui.point('.note i')
  expect(await level()).toBe('› notes')
  await ui.press(/^Assign to.note/)
  await ui.point('.pager a')
  await ui.press('Next page')

  await ui.button('Check').click()
  expect(await ui.output.getByRole('gridcell').last().innerText()).toMatch(/nick\s+Bo\s+words\s+Tung oil.*notes.*Fine/s)
  await ui.output.getByRole('gridcell').last().click()
  await eventually(() => ui.rendered.locator('li[data-fw-match]').count()).toBe(3)
  await ui.button('Browse').click()
  const found = rowsOf(await ui.exportCsv()).map((row) => [
    row.author,
    row.text,
    JSON.parse(row['fields.replies'] || '[]').map(({ nick, words, notes }) => [
      nick,
      words,
      (notes ?? []).map(({ note }) => note),
    ]),
  ])
  expect(found.sort()).toEqual(THREAD)
}, 120_000)
