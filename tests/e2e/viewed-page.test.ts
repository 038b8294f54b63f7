import { expect, test } from 'vitest'
import { builtCommand } from '../support/cli'
import { serve } from '../support/serve'
import { addSource, eventually, openWorkbench } from './harness'

const html = (body) => (_request, response) => response.setHeader('content-type', 'text/html').end(body)

async function openOn(origin, feedwright, server) {
  await addSource(
    feedwright,
    'site',
    `configurators:\n  - path: [${origin}/]\n    structure: { title: h1, content: main }\n`,
  )
  return openWorkbench(server.address)
}

test('a viewed page runs no script, and reaches neither the API nor another server', async () => {
  const neighbour = await serve((_request, response) => response.end(), '127.0.0.2')
  const feedwright = builtCommand()
  const server = await feedwright.serve('--port', '0')
  const script = `top.document.title='ran';fetch('${neighbour.origin}/script')`
  const reaching = (target) => `
    <img src="${target}/img" srcset="${target}/srcset 2x" onerror="${script}">
    <link rel="stylesheet" href="${target}/css"><link rel="prefetch" href="${target}/prefetch">
    <style>@import "${target}/import"; main { background: url(${target}/background) }</style>
    <script src="${target}/js"></script><iframe src="${target}/frame"></iframe><object data="${target}/object"></object>
    <video poster="${target}/poster" src="${target}/video"></video>
    <form action="${target}/form" method="post"><button>Send</button></form>`
  const site = await serve(
    html(`<h1>&lt;img src=x onerror="${script}"&gt;</h1><main><p>Plain words.</p>
      <script>${script}</script><svg onload="${script}"><script>${script}</script></svg>
      <a href="javascript:${script}">Script link</a> <a href="/next" target="_top" ping="${neighbour.origin}/ping">Next</a>
      ${reaching(neighbour.origin)}${reaching(`${new URL(server.address).origin}/api`)}</main>`),
  )
  const ui = await openOn(site.origin, feedwright, server)
  const { page } = ui
  const fromFrames = []
  page.on('request', (request) => request.frame() !== page.mainFrame() && fromFrames.push(request.url()))

  await ui.choose('site')
  await ui.rendered.getByText('Script link').click()
  for (const send of await ui.rendered.getByText('Send').all()) await send.click()
  await ui.rendered.getByText('Next').click()
  await eventually(() => ui.address.inputValue()).toBe(`${site.origin}/next`)
  for (const view of ['Text', 'Headings']) {
    await ui.show(view)
    await ui.output.getByText('<img src=x').waitFor()
  }
  await ui.button('Browse').click()
  await ui.items.getByText('<img src=x').waitFor()
  await page.frameLocator('[title="Content of the item"]').getByText('Plain words.').waitFor()
  await page.frames()[1].waitForLoadState('load')

  expect(await page.title()).toBe('Feedwright')
  expect(page.context().pages()).toHaveLength(1)
  expect(neighbour.requests).toEqual([])
  expect(fromFrames.length).toBeGreaterThan(0)
  expect(fromFrames.filter((url) => !url.startsWith(`${new URL(server.address).origin}/preview/`))).toEqual([])
})

test('Raw shows, marks and searches a minified page of 2 MB', async () => {
  const filler = '<div class="card"><a href="/story">A story</a></div>'.repeat(40_000)
  const site = await serve(html(`<html><body>${filler}<h1>Far down</h1><main>A needle</main></body></html>`))
  const feedwright = builtCommand()
  const ui = await openOn(site.origin, feedwright, await feedwright.serve('--port', '0'))
  await ui.show('Raw')
  await ui.choose('site')
  await ui.line('structure:').getByText('title', { exact: true }).click()
  await ui.output.locator('.current-match').first().waitFor()
  await ui.output
    .locator('.view-line', { hasText: /Far|down/ })
    .first()
    .waitFor()

  await ui.page.keyboard.press('ControlOrMeta+3')
  await ui.page.keyboard.press('ControlOrMeta+F')
  await ui.page.keyboard.type('needle')
  await eventually(() => ui.output.locator('.matchesCount').innerText()).toBe('1 of 1')
})
