import fc from 'fast-check'
import { expect, test } from 'vitest'
import { structureOfTemplate } from '../../../../src/main/learn/templates/structure'
import { summaryOf } from '../../../../src/main/learn/templates/summary'
import { compareTemplates, isConstant, partsIn } from '../../../../src/main/learn/templates/template'
import { Page } from '../../../../src/main/page/page'
import { selectOne } from '../../../../src/main/page/select'
import { wholePage } from '../../../../src/main/page/span'

const pagesOf = (bodies) => bodies.map((body, at) => new Page(`https://news.example/n/${at}`, `<body>${body}`))

/** Such as `div(h1=*, p="Hello"?, li=*+)`. */
const written = (parts) =>
  parts
    .map((part) => {
      const inside = {
        element: () => `(${written(part.parts)})`,
        constant: () => `="${part.text}"`,
        changing: () => '=*',
      }
      return `${part.selector ?? ''}${inside[part.kind]()}${part.isRepeated ? '+' : ''}${part.isOptional ? '?' : ''}`
    })
    .join(', ')

test.each([
  ['constant and changing text', ['<b>By</b><i>Ann</i>', '<b>By</b><i>Bo</i>'], 'b="By", i=*'],
  ['an optional part', ['<h1>A</h1><p>End</p>', '<h1>B</h1><em>New</em><p>End</p>'], 'h1=*, em=*?, p="End"'],
  ['a list', ['<ul><li>a<li>b</ul>', '<ul><li>c<li>d<li>e</ul>'], 'ul(li=*+)'],
  ['pairs that repeat', ['<dl><dt>a<dd>b</dl>', '<dl><dt>c<dd>d<dt>e<dd>f</dl>'], 'dl(dt=*+, dd=*+)'],
  ['siblings that keep their places', ['<p>Top</p><p>a</p>', '<p>Top</p><p>b</p>'], 'p="Top", p=*'],
  [
    'a box among nameless boxes',
    [
      '<div><b>Menu</b></div><div><h1>A</h1></div>',
      '<div><b>Menu</b></div><div><em>Sale</em></div><div><h1>B</h1></div>',
    ],
    'div="Menu", div(em=*)?, div(h1=*)',
  ],
  ['a name that is on one page', ['<p class="n-1 lead">a</p>', '<p class="n-2 lead">b</p>'], 'p.lead=*'],
  ['text beside an element', ['<p>By <a>Ann</a></p>', '<p>By <a>Bo</a></p>'], 'p(="By", a=*)'],
])('comparison finds %s', (_name, bodies, expected) => {
  expect(written(summaryOf(compareTemplates(pagesOf(bodies))))).toContain(`body(${expected})`)
})

const NAMES = ['Ann', 'Bo', 'Cy', 'Di', 'Ed']
const latest = (own) => `<ul>${NAMES.map((name) => (name === own ? '' : `<li>${name}`)).join('')}</ul>`

test.each([
  ['a footer', NAMES.map((name) => `<h1>${name}</h1><footer>Ours</footer>`), 'footer', true],
  ['a list that leaves out its own page', NAMES.map(latest), 'ul', true],
  ['an author of most pages', ['A', 'A', 'A', 'A', 'B'].map((name) => `<i>${name}</i>`), 'i', false],
  ['a label with its value', NAMES.map((name) => `<p><b>By</b> ${name}</p>`), 'p', false],
  ['an element with no text', NAMES.map(() => '<hr>'), 'hr', false],
  ['anything on a single page', ['<p>Alone</p>'], 'p', false],
])('isConstant judges %s', (_name, bodies, css, expected) => {
  const pages = pagesOf(bodies)
  expect(isConstant(compareTemplates(pages), pages[0], selectOne(pages[0], css, wholePage(pages[0])))).toBe(expected)
})

test('every node with text fills exactly one part, however the pages differ', () => {
  const token = fc.constantFrom('<div>', '<div class=a>', '</div>', '<p>', '<li>', '<b>', '</b>', 'x', 'y', '<hr>')
  const body = fc.array(token, { maxLength: 150, size: 'max' }).map((tokens) => tokens.join(''))
  const property = fc.property(fc.array(body, { minLength: 1, maxLength: 4 }), (bodies) => {
    const pages = pagesOf(bodies)
    const nodes = [...partsIn(compareTemplates(pages).parts)].flatMap((part) =>
      part.occurrences.map(({ node }) => node),
    )
    const elements = pages.flatMap(({ tree }) => tree.elements.filter(({ name }) => name !== 'head'))
    const texts = elements.flatMap(({ children }) => children.filter(({ type }) => type === 'text'))
    expect([nodes.length, new Set(nodes).size]).toEqual(Array(2).fill(elements.length + texts.length))
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test('pages at the depth limit, and with thousands of different siblings, are compared', () => {
  const wide = Array.from({ length: 5000 }, (_, at) => `<p class="c${at}">Same</p>`).join('')
  const pages = pagesOf(NAMES.map((name, at) => `${'<i>a</i>'.repeat(at)}${wide}${'<div>'.repeat(600)}${name}`))
  const last = selectOne(pages[1], '.c4999', wholePage(pages[1]))
  expect(isConstant(compareTemplates(pages), pages[1], last)).toBe(true)
})

const prose = (name) =>
  ['opened', 'closed', 'mended'].map(
    (verb) =>
      `<p>${name} ${verb} the harbour gate at dawn, and told the crews that the tide, the wind and ${name} agreed.</p>`,
  )
const story =
  ({ inside = () => '', after = () => '', box = 'class="story"' } = {}) =>
  (name, at) =>
    `<title>${name} takes the helm</title><nav><a href="/">Gazette</a></nav><article><h1>${name} takes the helm</h1>
    <time datetime="2026-03-0${at + 1}">March ${at + 1}</time>
    <div ${box}>${prose(name).join('')}${inside(name, at)}</div></article>${after(name, at)}`
const structureOf = (page) =>
  structureOfTemplate(compareTemplates(pagesOf(NAMES.map(page))), { nowMs: Date.UTC(2026, 5) })
const times = (count, item) => Array.from({ length: count }, (_, nth) => item(nth)).join('')

test('a template is written as short rules', () => {
  expect(structureOf(story())).toEqual({ title: 'h1', published: 'time', content: '.story' })
})

test.each([
  ['a hashed class', { box: 'class="css-1x9k2z"' }, 'article > div'],
  [
    'a constant box',
    { inside: () => '<div class="plea">Support our work</div>' },
    { css: '.story', remove: ['.plea'] },
  ],
  [
    'a constant paragraph',
    { inside: () => '<p>We depend on readers like you, every day.</p>' },
    { css: '.story', remove: ['p:contains("We depend on readers like you, every day")'] },
  ],
  ['a constant heading', { inside: (name) => `<h2 id="verdict">Verdict</h2>${prose(`${name}’s mate`)[0]}` }, '.story'],
])('content copes with %s', (_name, parts, expected) => {
  expect(structureOf(story(parts)).content).toEqual(expected)
})

test.each([
  ['a term', (_, at) => `<dl><dt>Berth size<dd>${at + 10} m</dl>`, { berth_size: 'dt:contains("Berth size") + dd' }],
  [
    'rows of varying number',
    (name, at) => `<table><tr><th>Ship<td>${name} II${at ? `<tr><th>Draught<td>${at} m` : ''}</table>`,
    { ship: 'th:contains("Ship") + td' },
  ],
  ['a label in the text', (_, at) => `<p>Crew: ${at}</p>`, { crew: { css: 'p', regex: '^Crew ?[:：] ?(.+)' } }],
  ['a class', (_, at) => `<span class="readingTime">${at} min</span>`, { reading_time: '.readingTime' }],
  [
    'a list',
    (name, at) => `<ul class="ports">${times(at + 1, (nth) => `<li>${name}port ${nth}`)}</ul>`,
    { ports: { css: '.ports > li', all: true } },
  ],
  [
    'records',
    (name, at) =>
      `<section class="calls">${times(at + 2, (nth) => `<div class="call"><b class="port">${name}${nth}</b><i class="cargo">${at}${nth} t</i></div>`)}</section>`,
    { calls: { each: '.call', fields: { port: '.port', cargo: '.cargo' } } },
  ],
  ['a part that some pages lack', (_, at) => (at < 3 ? `<span class="score">${at}</span>` : ''), undefined],
  ['a link to another story', (name) => `<a class="older" href="/n">${name} gives up the helm</a>`, undefined],
  ['the date again', (_, at) => `<span class="stamp">${at + 1} March 2026</span>`, undefined],
])('fields come from %s', (_name, after, expected) => {
  expect(structureOf(story({ after })).fields).toEqual(expected)
})

test('no rule is written for pages that share nothing, or for none', () => {
  expect(structureOf((name, at) => (at % 2 ? `<b>${name}</b>` : ''))).toEqual({})
  expect(structureOfTemplate(compareTemplates([]), { nowMs: 0 })).toEqual({})
})
