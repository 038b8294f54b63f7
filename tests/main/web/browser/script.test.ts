import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { placesOfSecrets } from '../../../../src/main/web/browser/screenshot'
import { serve } from '../../../support/serve'
import { downloadOf, failureOf, hostsOf, html, redirect, reply, servePages } from '../support'
import { app, mainOf, requestFor, sharedWeb, sourceOf } from './support'

const { web, get } = sharedWeb()

const FORM = `<main></main><form><input name="q" value="old"></form><button hidden class="go">Hidden</button><button class="go">Go</button>
  <select><option value="a">Oldest</option><option value="b">Newest</option></select><x-menu></x-menu>
  <button id="under" style="position:fixed;right:0;top:0">Under</button><div style="position:fixed;right:0;top:0;width:200px;height:99px"></div>`
const form = app(
  `for (const button of document.querySelectorAll('button')) button.onclick = () => show(button.textContent)
  $('input').onkeyup = ({ target }) => show(target.value)
  $('select').onchange = ({ target }) => show(target.value)
  const menu = $('x-menu').attachShadow({ mode: 'closed' })
  menu.innerHTML = '<button>Inside</button>'
  menu.firstChild.onclick = () => show('Inside')
  if (location.search) show(location.search)
  if (location.hash) setTimeout(() => show('<p>Late</p>'), 4000)`,
  FORM,
)

test.each([
  ['clicks the first match that is shown', { element: '.go', do: 'click' }, 'Go'],
  ['clicks under a banner', { element: '#under', do: 'click' }, 'Under'],
  ['clicks inside a shadow root', { element: 'x-menu > button', do: 'click' }, 'Inside'],
  ['types in place of a value', { element: 'input', do: 'type', text: '潮 tides' }, '潮 tides'],
  ['types and submits', { element: 'input', do: 'type', text: 'tides', enter: true }, '?q=tides'],
  ['selects by label', { element: 'select', do: 'select', option: 'Newest' }, 'b'],
  ['selects by value', { element: 'select', do: 'select', option: 'b' }, 'b'],
  ['passes over an optional element', { element: '#consent', do: 'click', optional: true }, ''],
  ['waits for an element', { element: 'main p', do: 'wait' }, '<p>Late</p>', '#late'],
  ['waits for a time', { do: 'wait', time: '4.5s' }, '<p>Late</p>', '#late'],
])('a step %s', async (_name, step, expected, hash = '') => {
  const site = await servePages({ '/': form })
  expect(mainOf(await get(site.origin + hash, { browser: false, script: [step] }))).toBe(expected)
})

test('an extract waits for the items of its structure', async () => {
  const site = await servePages({ '/': form })
  const script = [{ do: 'extract', structure: { items: 'main p' } }]
  expect(mainOf(await get(`${site.origin}#late`, { script, rows: 'main p' }))).toBe('<p>Late</p>')
})

test.each([
  ['an element that is hidden', { element: '[hidden]', do: 'click' }, 'hidden or disabled'],
  ['a missing option', { element: 'select', do: 'select', option: 'Best' }, 'no option “Best”'],
  ['nothing to extract', { element: '.post', do: 'extract' }, 'Nothing on the page matches it'],
  ['Playwright’s text engine', { element: 'text=Go', do: 'click' }, 'does not know this selector'],
  ['Playwright’s chains', { element: 'body >> button', do: 'click' }, 'does not know this selector'],
  ['a secret that is not set', { element: 'input', do: 'type', text: '${WORD}' }, 'WORD is not set'],
  ['typing into a button', { element: '.go', do: 'type', text: 'a' }, 'does not take this text'],
])('a step fails on %s, with its number, its element and a picture', async (_name, step, cause) => {
  const site = await servePages({ '/': form })
  const reply = await get(site.origin, { script: [{ element: 'form', do: 'wait' }, step] })
  expect(failureOf(reply).message).toContain(`Step 2 of the script, ${step.do} “${step.element}”, failed.`)
  expect(failureOf(reply).message).toContain(cause)
  expect(Buffer.from(reply.screenshot.subarray(1, 4)).toString()).toBe('PNG')
})

test('a screenshot is the same whatever the secret, typed or echoed', async () => {
  const echo = `$('input').oninput = ({ target: { value } }) => {
    show('<p>Hello <b>' + value.slice(0, 2) + '</b>' + value.slice(2) + '</p><p style="text-transform:uppercase">' + value +
      '</p><textarea placeholder="' + value + '"></textarea><p class="added" data-text="' + value + '"></p>')
    $('input').blur()
  }`
  const style = '<style>* { font-family: monospace } .added::after { content: attr(data-text) }</style>'
  const site = await servePages({ '/': app(echo, `${style}<input><main></main>`) })
  const script = [
    { element: 'input', do: 'type', text: '${WORD}' },
    { element: 'text=fail', do: 'click' },
  ]
  const pictureWith = async (WORD) => Buffer.from((await get(site.origin, { script, secrets: { WORD } })).screenshot)
  const [one, other, longer] = [await pictureWith('zq7x'), await pictureWith('kw9j'), await pictureWith('kw9jzq7x')]
  expect([one.equals(other), one.equals(longer)]).toEqual([true, false])
})

test.each([
  ['a whole text', ['a', 'is s3cret!', 'b'], [1]],
  ['several texts', ['a', 'S3', ' cr', 'ET', 'b'], [1, 2, 3]],
  ['no text', ['s3', 'x', 'cret'], []],
])('a secret is found in %s', (_name, texts, places) => {
  expect(placesOfSecrets(texts, { WORD: 's3cret', EMPTY: '' })).toEqual(places)
})

test('a secret is not typed into another origin’s page', async () => {
  const other = await serve(form, '127.0.0.2')
  const site = await servePages({ '/': redirect(other.origin) })
  const script = [{ element: 'input', do: 'type', text: '${WORD}', enter: true }]
  const reply = await get(site.origin, { script, secrets: { WORD: 'lighthouse' }, privateHosts: hostsOf(site, other) })
  expect([failureOf(reply).code, other.requests]).toEqual(['secret-abroad', ['/']])
})

test('an open tab logs in a step at a time, from a page with an error status', async () => {
  const site = await servePages({
    '/': (_, response) =>
      response.writeHead(401, { 'content-type': 'text/html' }).end(`<form method="post" action="/in">
        <input type="password" name="word" oninput="this.setAttribute('value', this.value)"><button>In</button></form>`),
    '/in': async (request, response) =>
      redirect('/home', { 'set-cookie': `in=${await text(request)}` })(request, response),
    '/home': html('<main>Welcome</main>'),
  })
  const tab = await web.openTab(requestFor(site.origin, { browser: false }))
  onTestFinished(() => tab.close())
  await tab.perform({ element: 'input', do: 'type', text: '${WORD}' }, 1, { WORD: 'zq7' })
  expect(sourceOf(await tab.snapshot())).not.toContain('zq7')
  await expect(tab.perform({ element: 'text=In', do: 'click' }, 2)).rejects.toThrow('Step 2')
  await tab.perform({ element: 'button', do: 'click' }, 2)
  expect(await tab.snapshot()).toMatchObject({ url: `${site.origin}/home`, status: 200 })
  expect(await tab.cookies()).toMatchObject([{ key: 'in', value: 'word=zq7' }])
})

test('a list that only grows costs one document', async () => {
  const grow = `let n = 0; $('button').onclick = () => n < 3 && $('main').insertAdjacentHTML('beforeend', '<p>Row ' + ++n + '</p>')`
  const site = await servePages({ '/': app(grow, '<main></main><button>More</button>') })
  const reply = await get(site.origin, { script: [{ element: 'button', do: 'click', repeat: true }], rows: 'main p' })
  const { earlier, cut } = downloadOf(reply)
  expect([mainOf(reply), earlier, cut]).toEqual(['<p>Row 1</p><p>Row 2</p><p>Row 3</p>', undefined, undefined])
})

const linked = (name, next?) => html(`<p>${name}</p>${next ? `<a href="${next}">Next</a>` : ''}`)
test.each([
  ['each of its pages', linked('Three'), ['One', 'Two', 'Three'], undefined],
  ['those before one that fails', reply(500, { 'content-type': 'text/html' }, '<p>Sorry</p>'), ['One', 'Two'], 500],
])('a pager of real links leaves %s', async (_name, third, names, status) => {
  const site = await servePages({ '/': linked('One', '/2'), '/2': linked('Two', '/3'), '/3': third })
  const script = [
    { element: 'a', do: 'click', repeat: true },
    { element: 'p', do: 'extract' },
  ]
  const [last] = downloadOf(await get(site.origin, { script, rows: 'p' })).extracts
  expect([...last.earlier, last].map((each) => /<p>(\w+)/.exec(sourceOf(each))[1])).toEqual(names)
  expect(last.cut?.problem.status).toBe(status)
})

test('a counter that robots.txt forbids is no failure of a list', async () => {
  const grow = `$('button').onclick = () => { fetch('/count'); show('<p>Row</p>'); $('button').remove() }`
  const site = await servePages({
    '/robots.txt': reply(200, {}, 'User-agent: *\nDisallow: /count'),
    '/': app(grow, '<main></main><button>More</button>'),
  })
  const script = [{ element: 'button', do: 'click', repeat: true }]
  expect(downloadOf(await get(site.origin, { script, rows: 'main p', obeysRobots: true })).cut).toBeUndefined()
})

test('scrolling waits for rows that take longer than a restless page is given', async () => {
  const site = await servePages({
    '/': app(
      `addEventListener('scroll', () => fetch('/slow').then(() => show('<p>One</p><p>Two</p>')), { once: true })`,
      '<main style="height:1200px"><p>One</p></main>',
    ),
    '/slow': (_, response) => void setTimeout(() => response.end(), 13_000),
  })
  expect(mainOf(await get(site.origin, { script: [{ do: 'scroll' }], rows: 'main p' }))).toBe('<p>One</p><p>Two</p>')
})

test.each([
  ['on a tab begins a new list', '#tab', ['Other']],
  ['on a banner keeps what the list has dropped', '#banner', ['Row 0', 'Row 1']],
])('a click %s', async (_name, element, expected) => {
  const script = `$('#next').onclick = () => show('<p>Row 1</p>'); $('#tab').onclick = () => show('<p>Other</p>')`
  const buttons = ['next', 'tab', 'banner'].map((id) => `<button id="${id}">${id}</button>`).join('')
  const site = await servePages({ '/': app(script, `<main><p>Row 0</p></main>${buttons}`) })
  const steps = [
    { element: '#next', do: 'click', repeat: 1 },
    { element, do: 'click' },
  ]
  const last = downloadOf(await get(site.origin, { script: steps, rows: 'main p' }))
  expect([...(last.earlier ?? []), last].map((each) => /<p>([^<]+)/.exec(sourceOf(each))[1])).toEqual(expected)
})
