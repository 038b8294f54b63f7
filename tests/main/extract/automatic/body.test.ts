import fc from 'fast-check'
import { expect, test } from 'vitest'
import { HEADLINE, LINES, linkedData, MENU, meta, paragraphs, repeat, STORY, teaser, valuesOf } from './support'

const [first, second, ...rest] = LINES
const TEXT = LINES.join('\n\n')
const RANT = 'I have taken that boat every morning for thirty years, and I could tell you a thing or two about it. '
const comments = (names) => repeat(12, () => `<div class="${names}"><p>${RANT.repeat(3)}</p></div>`)
const around = (insert) => `${HEADLINE}<div>${paragraphs([first, second])}${insert}${paragraphs(rest)}</div>`

test.each([
  ['menus', `${MENU}${HEADLINE}${STORY}${MENU}`],
  ['comments that are longer', `<article>${HEADLINE}${STORY}</article><div id="comments">${comments('comment')}</div>`],
  ['teasers with no telling name', `${HEADLINE}${STORY}<div>${repeat(12, teaser)}</div>`],
  ['a share bar', around('<div class="shareBar"><a href="https://social.example/">Tell a friend</a></div>')],
  [
    'a pointer to another story',
    around('<p>Read also: <a href="/news/7">The bridge will open a year late, and cost more</a></p>'),
  ],
  ['a teaser in its middle', around(teaser(1))],
  ['a caption', around('<figure><img src="/a.jpg"><figcaption>The ferry. Picture: the yard</figcaption></figure>')],
  ['a box that asks for an address', around('<div><p>Get our news each morning.</p><input><button>Go</button></div>')],
  ['hidden text', around('<p style="display: none">Thank you for your vote, which has been counted.</p>')],
  ['its headline and byline', `<div>${HEADLINE}<p>Posted on 5 March 2026 by Harbour Desk</p>${paragraphs()}</div>`],
  [
    'what follows its closing byline',
    `<div>${HEADLINE}${paragraphs()}<p class="posted">5 March 2026</p><h2>Pings</h2><p class="tech">Send your pings to this address.</p></div>`,
  ],
  ['the heading of what was left out', `${HEADLINE}<div>${paragraphs()}<h2>More</h2>${MENU}</div>`],
  [
    'the next story',
    `<main><article>${HEADLINE}${STORY}</article><article><h1>Bridge</h1><div>${paragraphs([RANT, RANT, RANT])}</div></article></main>`,
  ],
])('the text is found without %s', (_name, html) => {
  expect(valuesOf(html).text).toBe(TEXT)
})

const piece = (lines) => `<div class="row"><div class="copy">${paragraphs(lines)}</div></div>`

test.each([
  [
    'in pieces between adverts',
    `${HEADLINE}<div>${piece([first])}<div class="ad">Buy</div>${piece([second, ...rest])}</div>`,
  ],
  [
    'in a box for each paragraph',
    `${HEADLINE}<div>${LINES.map((line) => `<div><div><span>${line}</span></div></div>`).join('')}</div>`,
  ],
  [
    'between line breaks in a table',
    `<title>Ferry returns</title><table><tr><td>${MENU}<td><b>Ferry returns</b><br><br>${LINES.join('<br><br>')}</table>`,
  ],
  ['in a wrapper that is named after the sidebar', `<div class="sidebar-layout">${HEADLINE}${STORY}</div>`],
  [
    'in a box with a misleading name',
    `${HEADLINE}<div class="share-zone">${paragraphs()}</div><div>Printed on the island.</div>`,
  ],
  ['inside a form', `<form>${MENU}${HEADLINE}${STORY}</form>`],
  [
    'with its lead under the headline',
    `<header>${HEADLINE}<p class="standfirst">${first}</p></header><div>${paragraphs([second, ...rest])}</div>`,
  ],
  ['with no headline', `${MENU}${STORY}`],
])('the whole text is found %s', (_name, html) => {
  expect(valuesOf(html).text).toBe(TEXT)
})

const blog = (post) =>
  `${MENU}<div><div>${HEADLINE}<div>${post}</div></div><div>${MENU}<div><p>${RANT}</p></div></div></div>`

test.each([
  [
    'a post of one line',
    blog('<p>She is back, and on time for once, which nobody expected.</p>'),
    '<p>She is back, and on time for once, which nobody expected.</p>',
  ],
  [
    'a post that is a picture',
    `${MENU}<article>${HEADLINE}<div><img src="/a.jpg"></div></article><footer>${RANT}</footer>`,
    '<img src="https://gazette.example/a.jpg">',
  ],
  [
    'a listing with comments in it',
    around('<pre><span class="comment"># sail</span>\n  go()</pre>'),
    '<pre># sail\n  go()</pre>',
  ],
  [
    'a list of sources',
    around('<ul><li><a href="https://yard.example/">The yard</a></li></ul>'),
    '<li><a href="https://yard.example/">The yard</a></li>',
  ],
  ['a footnote', around('<aside class="footnote">Weather allowing.</aside>'), 'Weather allowing.'],
  ['a section about comments', around('<h2 id="comments">Comments</h2>'), '<h2>Comments</h2>'],
  ['a table', around('<table><tr><td>Mon<td>9:00</table>'), '<td>Mon</td><td>9:00</td>'],
  [
    'the picture of a dropped caption',
    around('<div class="wp-caption"><img src="/a.jpg"><p>The ferry</p></div>'),
    'a.jpg"></div>',
  ],
  [
    'text that only JSON-LD has',
    `${linkedData({ '@type': 'Article', articleBody: TEXT })}${HEADLINE}<div>Loading</div>`,
    first,
  ],
])('the content keeps %s', (_name, html, kept) => {
  expect(valuesOf(html).content).toContain(kept)
})

test('Chinese text outweighs a longer notice in Latin letters', () => {
  const text = '渡轮在船厂修理三个星期之后，于星期二恢复了往返小岛的航班，船长说海面十分平静。'
  expect(valuesOf(`<div><p>${text}</p></div><div><div>${MENU}<p>${RANT}</p></div></div>`).text).toBe(text)
})

test('bounds narrow the text, and do not hide the head', () => {
  const html = `${meta('og:title', 'Ferry returns')}<div>${paragraphs([first])}<!-- a -->${paragraphs([second])}<!-- b -->${paragraphs(rest)}</div>`
  const structure = { begin: '<!-- a -->', end: '<!-- b -->' }
  expect(valuesOf(html, { structure })).toMatchObject({ title: 'Ferry returns', text: second })
})

test('what a rule took for the date is not text', () => {
  const { text } = valuesOf(`${HEADLINE}<div>${paragraphs()}<i>yesterday</i></div>`, { structure: { published: 'i' } })
  expect(text).toBe(TEXT)
})

test('any jumble of tags gives only text that is on the page', () => {
  const tags = [
    'div',
    'p',
    'h1',
    'a href=/x',
    'article',
    'aside',
    'li',
    'td',
    'table',
    'time',
    'b',
    'div class=author',
    'figure',
  ]
  const token = fc.constantFrom(
    ...tags.map((tag) => `<${tag}>`),
    ...tags.map((tag) => `</${tag.split(' ')[0]}>`),
    '<img src=a.jpg>',
    ' 5 March 2026 ',
    ` ${first} `,
    ' By Desk ',
  )
  const property = fc.property(fc.array(token, { maxLength: 60, size: 'max' }), (tokens) => {
    const text = valuesOf(tokens.join(''))?.text ?? ''
    expect(text.split(first).length - 1).toBeLessThanOrEqual(tokens.filter((each) => each.includes(first)).length)
    expect(
      text
        .replaceAll(first, '')
        .replace(/5 March 2026|By Desk/g, '')
        .trim(),
    ).toBe('')
  })
  fc.assert(property, { seed: 3, numRuns: 500 })
})

const POST = 'The ferry is back today.'
const FORM = '<form><textarea></textarea><button>Send</button></form>'
const entries = (lineOf) =>
  repeat(
    3,
    (at) => `<div>${lineOf(['Gull', 'Tern', 'Skua'][at], `${at + 5} March 2026`)}<p>${RANT.repeat(4)}</p></div>`,
  )
const [signed, dated] = [entries((name) => `<b>${name}</b>`), entries((_, day) => `<small>${day}</small>`)]

test.each([
  [
    'signed and dated comments under a heading',
    `<h3>Your say</h3>${entries((name, day) => `<p>${name} on ${day}</p>`)}`,
  ],
  ['dated comments that a heading counts', `<div><h3>3 thoughts</h3><div>${dated}</div></div>`],
  ['signed comments above a form', `<div>${signed}</div>${FORM}`],
  ['a line of tags', '<p>Tags: ferries, harbour, timetables, repairs</p>'],
  ['links to its tags', '<p>Unter <a href="/tag/a">ferries</a>, <a href="/tag/b">harbour</a></p>'],
])('a one-line post is found without %s', (_name, after) => {
  expect(valuesOf(`<div>${HEADLINE}<p>${POST}</p>${after}</div>`).text).toBe(POST)
})

test.each([
  ['a live report', `<p>${POST}</p><h2>As it happened</h2>${dated}`],
  ['a list of tips', `<p>${POST}</p><h2>3 boats to try</h2>${signed}`],
  ['a board’s thread', `${signed}${FORM}`],
])('the entries of %s are its text', (_name, html) => {
  expect(valuesOf(`<div>${HEADLINE}${html}</div>`).text).toContain(RANT.trim())
})
