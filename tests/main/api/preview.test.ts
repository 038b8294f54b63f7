import { getRequestListener } from '@hono/node-server'
import fc from 'fast-check'
import { Hono } from 'hono'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { createPreviews } from '../../../src/main/api/preview'
import { Page } from '../../../src/main/page/page'
import { previewOf } from '../../../src/main/page/preview'
import { launchChromium } from '../../support/chromium'
import { serve } from '../../support/serve'
import { pageOf, SEEDED, soup } from '../page/soup'

const GIF = Buffer.from('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7', 'base64')
const downloaded = (url: string, mediaType: string, body: string | Buffer) => ({
  outcome: 'downloaded',
  cookies: [],
  download: { url, mediaType, charset: null, body: Buffer.from(body) },
})

function mount(build, fetchAsset) {
  const previews = createPreviews()
  return { previews, app: new Hono().route('/preview', previews.routes), path: previews.add(build, fetchAsset) }
}

function askForAsset(address: string, fetchAsset) {
  const { app, path } = mount(async () => '', fetchAsset)
  return app.request(`${path}asset/${encodeURIComponent(address)}`)
}

test('a preview may load from its own asset path alone', async () => {
  const { app, path } = mount(async (assetPrefix) => assetPrefix, null)
  const response = await app.request(`http://127.0.0.1:8000${path}`)
  expect(await response.text()).toBe(`${path}asset/`)
  expect(response.headers.get('referrer-policy')).toBe('no-referrer')
  expect(response.headers.get('content-security-policy')).toContain(
    `sandbox allow-same-origin; default-src 'none'; img-src http://127.0.0.1:8000${path}asset/ data:;`,
  )
})

test('the oldest preview expires, with its assets', async () => {
  const { app, path, previews } = mount(async () => '', null)
  const paths = new Set(Array.from({ length: 300 }, () => previews.add(async () => '', null)))
  expect(paths.size).toBe(300)
  expect((await app.request(path)).status).toBe(404)
  expect((await app.request(`${path}asset/https%3A%2F%2Fnews.example`)).status).toBe(404)
})

test.each([
  ['an SVG picture', 'image/svg+xml', '<svg/>', 200, 'image/svg+xml'],
  ['a picture with a generic type', 'application/octet-stream', GIF, 200, 'image/gif'],
  ['a font with a generic type', 'text/plain', 'wOF2', 200, 'font/woff2'],
  ['a stylesheet', 'text/css', 'a{}', 200, 'text/css'],
  ['HTML', 'text/html', '<p>', 415, 'text/plain'],
  ['HTML with a generic type', 'application/octet-stream', '<p>', 415, 'text/plain'],
  ['a script', 'text/javascript', 'run()', 415, 'text/plain'],
])('answers for %s', async (_name, mediaType, body, status, type) => {
  const response = await askForAsset('https://news.example/a', async (url) => downloaded(url, mediaType, body))
  expect([response.status, response.headers.get('content-type')?.split(';')[0]]).toEqual([status, type])
  expect(response.headers.get('x-content-type-options')).toBe('nosniff')
  expect(response.headers.get('content-security-policy')).toMatch(/^sandbox; default-src 'none'/)
})

test('a stylesheet is decoded, and its addresses resolve against where it was found', async () => {
  const css = Buffer.from('@charset "koi8-r";a{content:"\xcd";b:url(c)}', 'latin1')
  const response = await askForAsset('https://news.example/a', async () =>
    downloaded('https://cdn.example/b/', 'text/css', css),
  )
  expect(await response.text()).toMatch(/"м";b:url\("\/preview\/[\w-]+\/asset\/https%3A%2F%2Fcdn.example%2Fb%2Fc"\)/)
})

test.each([
  [
    'passes an address on unchanged',
    'https://news.example/a%20b%2F%25?c=%26#',
    502,
    'https://news.example/a%20b%2F%25?c=%26#',
  ],
  ['refuses other schemes', 'file:///a', 400, 'An asset needs an http(s) address.'],
])('%s', async (_name, address, status, text) => {
  const response = await askForAsset(address, async (url) => ({ outcome: 'failed', problem: { message: url } }))
  expect([response.status, await response.text()]).toEqual([status, text])
})

describe('in Chromium', () => {
  let browser
  beforeAll(async () => {
    browser = await launchChromium()
  })
  afterAll(() => browser?.close())

  async function newTab() {
    const tab = await browser.newPage()
    onTestFinished(() => tab.close())
    return tab
  }

  const busyPage = (site: string, workbench: string) => `<!doctype html>
    <meta http-equiv=refresh content="0;url=${site}/refresh"><base href="${site}/">
    <link rel=stylesheet href=site.css><link rel=prefetch href=prefetch><link rel=preload as=image href=preload>
    <link rel=preconnect href="${site}"><link rel=icon href=icon>
    <style>@import "imported.css"; h1{background:url(style.gif)} h2{background:u\\72l(${workbench}/api/escaped)}</style>
    <script src=script.js></script><script>parent.ran = true</script>
    <body onload="parent.ran = true" background=body.gif><h1>a</h1><h2>b</h2>
    <img id=lazy data-src=lazy.gif onload="parent.ran = true" attributionsrc="${site}/attribution">
    <img srcset="set.gif 1x"><p style="background:url(inline.gif)">c</p>
    <a href="${site}/link" ping="${site}/ping" target=_top>link</a><a href="javascript:parent.ran = true">link</a>
    <form action="${site}/form"><input id=parentElement><button formaction="${site}/button">send</button></form>
    <iframe src="${site}/frame"></iframe><iframe srcdoc="<img src=${site}/srcdoc>"></iframe>
    <object data="${site}/object"></object><embed src="${site}/embed"><audio src="${site}/audio" autoplay></audio>
    <video src="${site}/video" poster=poster.gif></video><noscript><img src="${site}/noscript"></noscript>
    <svg onload="parent.ran = true"><image href=svg.gif width=9 height=9 /><script>parent.ran = true</script></svg>`

  async function show(prepare: (page: Page, assetPrefix: string) => string) {
    const site = await serve((_request, response) => response.end())
    const fetched = new Set<string>()
    const { app, path } = mount(
      async (assetPrefix) => prepare(new Page(site.origin, busyPage(site.origin, workbench.origin)), assetPrefix),
      async (url) => {
        fetched.add(url.replace(`${site.origin}/`, ''))
        if (!url.endsWith('.css')) return downloaded(url, 'application/octet-stream', GIF)
        return downloaded(url, 'text/css', 'h1{color:rgb(1,2,3)} a{background:url(sheet.gif)}')
      },
    )
    app.get('/', (c) =>
      c.html(`<link rel=icon href="data:,"><iframe sandbox="allow-same-origin" src="${path}"></iframe>`),
    )
    const workbench = await serve(getRequestListener(app.fetch))
    const tab = await newTab()
    await tab.goto(workbench.origin, { waitUntil: 'networkidle' })
    const strays = () =>
      workbench.requests.filter((url) => !['/', path].includes(url) && !url.startsWith(`${path}asset/`))
    return { tab, site, fetched, strays }
  }

  test('a busy page looks right, runs nothing and asks only for its assets, even when clicked', async () => {
    const { tab, site, fetched, strays } = await show(previewOf)
    const seen = await tab.evaluate(() => {
      const page = frames[0].document
      for (const control of page.querySelectorAll('a, button')) control.click()
      return {
        colour: getComputedStyle(page.querySelector('h1')).color,
        lazyWidth: page.querySelector('#lazy').naturalWidth,
        formParent: page.querySelector('form').parentElement.localName,
      }
    })
    await tab.waitForFunction(() => frames[0].location.hash === '#fw-inert')
    expect(seen).toEqual({ colour: 'rgb(1, 2, 3)', lazyWidth: 1, formParent: 'body' })
    expect([...fetched].sort().join(' ')).toBe(
      'body.gif imported.css inline.gif lazy.gif poster.gif set.gif sheet.gif site.css style.gif svg.gif',
    )
    expect([await tab.evaluate(() => window.ran), site.requests, strays()]).toEqual([undefined, [], []])
  })

  test('the headers alone stop its scripts and loads', async () => {
    const { tab, site, strays } = await show(({ source }) => source.replace(/<link rel=pre.*>/g, ''))
    expect([await tab.evaluate(() => window.ran), site.requests, strays()]).toEqual([undefined, [], []])
  })

  test('parsing a preview again gives only stamped, inert elements', async () => {
    const previews = fc.sample(soup, SEEDED).map((source) => previewOf(pageOf(source), '/asset/'))
    const faults = await (await newTab()).evaluate((pages) => {
      const isActive = ({ name, value }) =>
        /^(on|name$)/.test(name) || (/^(src|href)$/.test(name) && !/^(#|\/asset\/)/.test(value))
      const isFaulty = (element) =>
        element.matches('script, iframe, object, meta, template, noscript, :is(img, a):not([data-fw])') ||
        [...element.attributes].some(isActive)
      return pages.filter((html) => [...new DOMParser().parseFromString(html, 'text/html').all].some(isFaulty))
    }, previews)
    expect(faults).toEqual([])
  })

  test.each([
    ['', 'BackCompat'],
    ['<?xml version="1.0"?>\n<!-- a --><!DOCTYPE html>', 'CSS1Compat'],
    ['<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">', 'BackCompat'],
    ['a<!doctype html>', 'BackCompat'],
  ])('a page that opens with %j is laid out as %s', async (opening, mode) => {
    const modeOf = (html) => new DOMParser().parseFromString(html, 'text/html').compatMode
    expect(await (await newTab()).evaluate(modeOf, previewOf(pageOf(`${opening}<p>`), '/asset/'))).toBe(mode)
  })
})
