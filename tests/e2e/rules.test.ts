import { expect, test } from 'vitest'
import { builtCommand } from '../support/cli'
import { reply, serveSite } from '../support/engine'
import { serve } from '../support/serve'
import { addSource, eventually, openWorkbench, startWithGazette } from './harness'

test('counts follow the typing, and the cursor shows its page with the matches marked', async () => {
  const { origin, ui } = await startWithGazette()
  const { page, output } = ui
  const marked = () => ui.rendered.locator('[data-fw-match]').allInnerTexts()
  await eventually(() => ui.countOn('href=')).toBe('4 links')

  await ui.clickLine('title: h1')
  await eventually(marked).toEqual([expect.stringContaining('Council backs a higher sea wall')])
  await page.keyboard.press('Alt+Period')
  await eventually(marked).toEqual([expect.stringContaining('Town clock')])
  await page.keyboard.press('Alt+R')
  await output.locator('.current-match').first().waitFor()
  await output.locator('.view-line', { hasText: /<h1.*Town.clock/ }).waitFor()

  await ui.line('title: h1').locator('.count').hover()
  await page.locator('.monaco-hover', { hasText: 'Town clock' }).waitFor()

  await page.keyboard.press('End')
  await page.keyboard.type('.nonex')
  await page.keyboard.press('ArrowLeft')
  await page.keyboard.press('Delete')
  await eventually(() => ui.countOn('title: h1')).toBe('0 matches')
  await ui.line('title: h1.none').filter({ hasNotText: 'nonex' }).waitFor()
  await page.keyboard.type('\nauthr: b')
  await ui.configurator.getByRole('button', { name: /Line 10.*author/ }).waitFor()
  await ui.configurator.locator('.squiggly-error').waitFor()
  expect([await ui.countOn('title: h1'), await ui.countOn('authr')]).toEqual(['0 matches', ''])
  expect(await ui.address.inputValue()).toContain(origin)
})

test('the cursor leaves alone a page opened by hand, and the result of Browse', async () => {
  const { origin, ui } = await startWithGazette()
  const { page } = ui
  await eventually(() => ui.countOn('title: h1')).toBe('1 match')
  await ui.clickLine('title: h1')
  await eventually(() => ui.address.inputValue()).toContain('sea-wall')
  await ui.rendered.getByRole('link', { name: 'Notices' }).first().click()
  await eventually(() => ui.address.inputValue()).toBe(`${origin}/notices.html`)

  await page.keyboard.press('ControlOrMeta+4')
  await page.keyboard.press('End')
  await page.keyboard.type('\nauthor: .author')
  await eventually(() => ui.countOn('author:')).toMatch(/match/)
  expect(await ui.address.inputValue()).toBe(`${origin}/notices.html`)
  await ui.button('Back').click()
  await eventually(() => ui.address.inputValue()).toContain('sea-wall')

  await ui.button('Browse').click()
  await ui.button('More').waitFor()
  await ui.clickLine('href=')
  await eventually(() => ui.address.inputValue()).toBe(`${origin}/`)
  expect(await ui.items.count()).toBeGreaterThan(0)
  await ui.button('Show this page').click()
  await ui.rendered.locator('[data-fw-match]').first().waitFor()
})

test('an empty Browse names the step that matched nothing', async () => {
  const { ui } = await startWithGazette()
  await ui.clickLine('li.teaser')
  await ui.page.keyboard.press('End')
  await ui.page.keyboard.type('s')
  await ui.page.keyboard.press('ControlOrMeta+Enter')
  await ui.output.getByRole('alert').getByText('li.teasers').first().waitFor()
  expect(await ui.output.getByRole('list', { name: 'Trace' }).innerText()).toMatch(/li\.teasers\s+0 links kept/)
})

test('Browse streams, sends a secret once it is set, and stops asking when it is stopped', async () => {
  let waiting = 0
  const site = await serve((request, response) => {
    response.setHeader('content-type', 'text/html; charset=utf-8')
    if (request.headers['x-key'] !== 'sesame') response.writeHead(403).end()
    else if (request.url === '/') response.end('<a href="/quick">خبر</a> <a href="/slow">Slow</a>')
    else if (request.url === '/quick') response.end('<h1>خبر عاجل</h1><p>新闻正文</p>')
    else if (request.url === '/slow') {
      waiting++
      response.on('close', () => waiting--)
    } else response.writeHead(404).end()
  })
  const feedwright = builtCommand()
  const ui = await openWorkbench((await feedwright.serve('--port', '0')).address)
  await ui.startByHand(site.origin)
  await eventually(ui.savedState).toBe('never saved')
  await ui.page.keyboard.press('ControlOrMeta+4')
  await ui.page.keyboard.type('\n- css: a')
  await ui.typeInTitle("\nrequest: { headers: { X-Key: '${KEY}' } }")

  await ui.button('Set secrets…').click()
  await ui.dialog.getByLabel('KEY').fill('sesame')
  await ui.button('Set').click()
  await eventually(() => ui.countOn('- css: a')).toBe('2 links')
  await ui.configurator.and(ui.page.locator(':focus-within')).waitFor()

  await ui.button('Browse').click()
  await ui.items.getByText('خبر عاجل').waitFor()
  await eventually(() => waiting).toBe(1)
  await ui.button('Stop').click()
  await eventually(() => waiting).toBe(0)
  expect(await ui.page.getByLabel('Browse status').innerText()).toMatch(/^Stopped: 1 item/)
})

test('a cut between two landmarks is marked in Rendered, with the text between its elements', async () => {
  const body = '<h3>Head</h3>One\r\nline <b>two</b> three<p class="posted">By</p> after'
  const site = await serve((_request, response) => response.setHeader('content-type', 'text/html').end(body))
  const feedwright = builtCommand()
  const structure = '    structure:\n      content: { begin: </h3>, end: <p class }\n'
  await addSource(feedwright, 'soup', `configurators:\n  - path: [${site.origin}/]\n${structure}`)
  const ui = await openWorkbench((await feedwright.serve('--port', '0')).address)
  await ui.clickLine('content:')

  await eventually(() => ui.rendered.locator('[data-fw-match]').allInnerTexts()).toEqual(['two'])
  const loose = await ui.rendered
    .locator('body')
    .evaluate(() =>
      [...CSS.highlights.get('data-fw-match')].map((range) =>
        range.startContainer.data.slice(range.startOffset, range.endOffset),
      ),
    )
  expect(loose).toEqual(['One\nline', 'three'])
})

test('a JSON rule’s values are marked in Rendered, with their escapes undone', async () => {
  const body = '{"posts":[{"name":"Caf\\u00e9","by":"Ann"},{"name":"Quay","by":"Bo"}]}'
  const { origin } = await serveSite({ '/': reply(200, { 'content-type': 'application/json' }, body) })
  const feedwright = builtCommand()
  const structure = '    structure:\n      items: { json: $.posts }\n      title: { json: $.name }\n'
  await addSource(feedwright, 'api', `configurators:\n  - path: [${origin}/]\n${structure}`)
  const ui = await openWorkbench((await feedwright.serve('--port', '0')).address)
  await ui.choose('api')
  await ui.clickLine('$.name')
  await eventually(() => ui.rendered.locator('[data-fw-match]').allInnerTexts()).toEqual(['"Café"', '"Quay"'])
})
