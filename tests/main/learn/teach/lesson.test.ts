import { describe, expect, test } from 'vitest'
import { contextOf } from '../../../../src/main/extract/context'
import { followStep } from '../../../../src/main/extract/links'
import { nextPage } from '../../../../src/main/extract/next-page'
import { readTarget } from '../../../../src/main/extract/target'
import { learnLesson } from '../../../../src/main/learn/teach/lesson'
import { describePointer } from '../../../../src/main/learn/teach/pointed'
import { decodePage } from '../../../../src/main/page/page'
import { selectAll } from '../../../../src/main/page/select'
import { wholePage } from '../../../../src/main/page/span'
import { withValue } from '../../../../src/shared/source/edit'
import { sourceOrThrow } from '../../../../src/shared/source/read'
import { stepsOf } from '../../../../src/shared/source/types'

const settings = { nowMs: 0 }
const bytesOf = (html, path = '') => ({
  url: `https://site.example/${path}`,
  body: Buffer.from(html),
  mediaType: 'text/html',
  charset: 'utf-8',
})
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at + 1)).join('')

/** One page under an operator's clicks. A click is a selector, with `@2` for its third match and `!` to exclude. */
function marking(html, start = 'configurators:\n  - path: https://site.example/\n') {
  const bytes = bytesOf(html)
  const page = decodePage(bytes)
  let text = start
  const level = () => {
    const [owner] = sourceOrThrow(text).configurators
    return { step: stepsOf(owner)[0], structure: owner.structure ?? {}, settings }
  }
  const pointer = (click) => {
    const [css, place = 0] = click.replace(/^!/, '').split('@')
    return { node: selectAll(page, css, wholePage(page))[place].id }
  }
  const context = (on = page) => contextOf(on, settings, level().structure)
  return {
    level,
    context,
    describe: (click) => describePointer({ bytes, level: level(), at: pointer(click) }),
    mark(aim, clicks, samples = []) {
      const marks = [clicks].flat().map((click) => ({ page: 0, at: pointer(click), excludes: click.startsWith('!') }))
      const result = learnLesson({ ...level(), stepIndex: 1, aim, marks, marked: [bytes], samples })
      for (const { path, value } of result.edits) text = withValue(text, ['configurators', 0, ...path], value)
      return result
    },
    links: () => followStep(context(), level().step, []).links,
    paths: () => followStep(context(), level().step, []).links.map(({ url }) => new URL(url).pathname.slice(1)),
    items: (on) =>
      readTarget(context(on), { structure: level().structure, settings }).readings.map(({ values }) => values),
  }
}

const MENU = `<ul><li><a href="/home">Home</a></li><li><a href="/about">About</a></li></ul>`
const card = (n, extra = '', inner = '') =>
  `<div class="card ${extra}"><h2><a href="/s${n}">Story ${n}</a></h2>${inner}<p>By <a href="/by${n}">Ann ${n}</a></p></div>`

describe('links', () => {
  test.each([
    ['a headline selects its like', `${MENU}<main>${times(3, card)}</main>`, ['h2 a@1'], 's1 s2 s3'],
    ['a card stands for its headline', `${MENU}<main>${times(3, card)}</main>`, ['.card'], 's1 s2 s3'],
    [
      'a box of like cards elsewhere is left out',
      `<main>${times(3, card)}</main><aside class="popular">${card(8)}${card(9)}</aside>`,
      ['main h2'],
      's1 s2 s3',
    ],
    [
      'rows of a grid are one list',
      `<div>${times(2, (row) => `<div class="row">${times(2, (n) => card(row * 10 + n))}</div>`)}</div>`,
      ['h2'],
      's11 s12 s21 s22',
    ],
    [
      'a second click adds the lead story',
      `<section class="lead"><h1><a href="/top">Top</a></h1></section><main>${times(2, card)}</main>`,
      ['h2 a', 'h1 a'],
      'top s1 s2',
    ],
    [
      'an excluded card takes those of its class along',
      `<main>${card(1)}${card(2, 'paid')}${card(3)}${card(4, 'paid')}${card(5)}</main>`,
      ['h2 a', '!h2 a@1'],
      's1 s3 s5',
    ],
    [
      'an excluded card takes those with its badge along',
      `<main>${times(5, (n) => card(n, '', n % 2 ? '' : '<span class="advert">Ad</span>'))}</main>`,
      ['h2 a', '!.card@1'],
      's1 s3 s5',
    ],
    [
      'a card with nothing of its own is excluded alone',
      `<main>${times(4, card)}</main>`,
      ['h2 a', '!h2 a@2'],
      's1 s2 s4',
    ],
    [
      'a column of a bare table keeps apart from the next',
      `<table><tr><td>${MENU}</td><td><table>${times(3, (n) => `<tr><td><a href="/t${n}">Topic</a></td><td><a href="/u${n}">User</a></td></tr>`)}</table></td></tr></table>`,
      ['a[href="/t2"]'],
      't1 t2 t3',
    ],
    [
      'the first of an entry’s bare links keeps apart from the second',
      `<ol>${times(3, (n) => `<li><a href="/t${n}">Topic</a> by <a href="/u${n}">User</a></li>`)}</ol>`,
      ['a'],
      't1 t2 t3',
    ],
  ])('%s', (_name, html, clicks, expected) => {
    const page = marking(html)
    page.mark({ kind: 'links' }, clicks)
    expect(page.paths().join(' ')).toBe(expected)
  })

  test('links whose addresses hold commas are excluded one by one', () => {
    const page = marking(`<ul>${times(6, (n) => `<li><a href='/Lamp, "no" ${n}'>Lamp</a></li>`)}</ul>`)
    page.mark({ kind: 'links' }, ['a', '!a@2', '!a@3'])
    expect(page.paths().map((path) => path.at(-1))).toEqual(['1', '2', '5', '6'])
  })

  test('messages become entries when their links are followed', () => {
    const page = marking(`<main>${times(3, card)}</main>`)
    page.mark({ kind: 'records', field: [] }, '.card')
    page.mark({ kind: 'value', field: ['author'] }, 'p a')
    page.mark({ kind: 'links' }, 'h2')
    expect(page.level().structure).toEqual({})
    expect(page.links().map(({ entry }) => entry.core.author)).toEqual(['Ann 1', 'Ann 2', 'Ann 3'])
  })

  test('an element with no link is refused by its words', () => {
    expect(() => marking('<p>Tides</p>').mark({ kind: 'links' }, 'p')).toThrow('“Tides” has no link')
  })

  const paged = (own) =>
    `<main>${times(3, card)}</main><div class="pager">${times(3, (n) => (n === own ? `<b>${n}</b>` : `<a href="/?page=${n}">${n}</a>`))}</div>`

  test('a marked page number becomes a rule for the next, and moves into the step', () => {
    const page = marking(paged(1))
    const second = bytesOf(paged(2), '?page=2')
    page.mark({ kind: 'next' }, '.pager a', [second])
    page.mark({ kind: 'links' }, 'h2')
    expect(page.level().structure).toEqual({})
    expect(nextPage(page.context(decodePage(second)), page.level().step, [])).toBe('https://site.example/?page=3')
  })

  test('a value on a listing becomes a rule of the entry, and a mask stays', () => {
    const start = `configurators:\n  - path:\n      - https://site.example/\n      - href="(/s\\d)"\n`
    const page = marking(`<main>${times(3, card)}</main>`, start)
    expect(page.mark({ kind: 'value', field: ['author'] }, 'p a').summary).toBe('Found in 2 of 2 other teasers.')
    expect(page.level().step.mask).toBe('href="(/s\\d)"')
    expect(page.links().map(({ entry }) => entry.core.author)).toEqual(['Ann 1', 'Ann 2', 'Ann 3'])
  })
})

const post = (name, replies = '') =>
  `<div class="post"><b class="who">${name}</b><p class="said">Words of ${name}.</p><div class="replies">${replies}</div></div>`
const THREAD = `${MENU}<h1>Tides</h1><div id="thread">${post('Ann', post('Bo', post('Cy')) + post('Di'))}${post('Ed')}${post('Flo', post('Gus'))}</div>`

describe('records', () => {
  test('a post selects every post, replies included', () => {
    const page = marking(THREAD)
    expect(page.mark({ kind: 'records', field: [] }, '.post').summary).toBe('Takes 7 messages on this page.')
    page.mark({ kind: 'value', field: ['author'] }, '.who@1')
    expect(page.items().map(({ author }) => author)).toEqual(['Ann', 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Gus'])
  })

  test('a list, its records and their records nest to any depth', () => {
    const page = marking(THREAD)
    page.mark({ kind: 'list', field: ['posts'] }, '#thread')
    page.mark({ kind: 'value', field: ['posts', 'who'] }, '.who')
    page.mark({ kind: 'records', field: ['posts', 'replies'] }, '.post@1')
    page.mark({ kind: 'value', field: ['posts', 'replies', 'who'] }, '.who@1')
    page.mark({ kind: 'records', field: ['posts', 'replies', 'replies'] }, '.post@2')
    expect(page.describe('.who@2').within).toEqual(['posts', 'replies', 'replies'])
    expect(page.describe('h1').within).toBeNull()
    expect(page.items()[0].fields.posts).toEqual([
      {
        who: 'Ann',
        replies: [
          { who: 'Bo', replies: [{ text: 'Cy Words of Cy.' }] },
          { who: 'Di', replies: null },
        ],
      },
      { who: 'Ed', replies: null },
      { who: 'Flo', replies: [{ who: 'Gus', replies: null }] },
    ])
  })

  test('replies marked inside a message stop being messages', () => {
    const page = marking(THREAD)
    page.mark({ kind: 'records', field: [] }, '.post')
    page.mark({ kind: 'value', field: ['author'] }, '.who')
    page.mark({ kind: 'records', field: ['replies'] }, '.post@1')
    page.mark({ kind: 'value', field: ['replies', 'who'] }, '.who@1')
    expect(page.items().map(({ author, fields }) => [author, fields.replies?.map(({ who }) => who)])).toEqual([
      ['Ann', ['Bo', 'Di']],
      ['Ed', undefined],
      ['Flo', ['Gus']],
    ])
  })

  test('a table’s heading row is no record, and a total can be excluded', () => {
    const rows = times(4, (n) => `<tr><td>Port ${n}</td><td>${n} m</td></tr>`)
    const page = marking(
      `<h1>Tides</h1><table><tr><th>Port</th><th>Height</th></tr>${rows}<tr><td><b>All</b></td><td>10 m</td></tr></table>`,
    )
    page.mark({ kind: 'records', field: ['tides'] }, ['tr@1', '!tr@5'])
    page.mark({ kind: 'value', field: ['tides', 'height'], type: 'number' }, 'td@1')
    expect(page.items()[0].fields.tides).toEqual([1, 2, 3, 4].map((height) => ({ height })))
  })

  const withStructure = (structure) =>
    JSON.stringify({ configurators: [{ path: ['https://site.example/'], structure }] })

  test('a mark keeps what was written by hand beside it', () => {
    const posts = { each: '.post', fields: { text: ':scope', who: { css: 'b', replace: [['Ann', 'Anne']] } } }
    const page = marking(THREAD, withStructure({ fields: { posts } }))
    page.mark({ kind: 'value', field: ['posts', 'said'] }, '.said')
    page.mark({ kind: 'value', field: ['posts', 'who'] }, '.who')
    expect(page.items()[0].fields.posts[0]).toEqual({ text: expect.any(String), who: 'Anne', said: 'Words of Ann.' })
    expect(() => page.mark({ kind: 'value', field: ['posts'] }, 'h1')).toThrow('the name of a record')
  })

  test('a value outside every record is refused', () => {
    const page = marking(THREAD)
    page.mark({ kind: 'records', field: [] }, '.post')
    expect(() => page.mark({ kind: 'value', field: ['title'] }, 'h1')).toThrow('outside every message')
  })
})

test('a click is described by what it could be taken as', () => {
  const page = marking(
    '<html lang="de"><a href="/lamp" title="Lampe" class="x"><span class="price">1.299,50 €</span></a>',
  )
  expect(page.describe('.price')).toMatchObject({
    text: '1.299,50 €',
    number: 1299.5,
    link: 'https://site.example/lamp',
  })
  expect(page.describe('a').attributes.map(({ name }) => name)).toEqual(['href', 'title'])
})

test.each([
  ['in its element', '<p id="it"><b>Net weight :</b> 400 g</p>', { name: 'Net weight', value: '400 g' }],
  ['with a wide colon', '<p id="it">重量：400克</p>', { name: '重量', value: '400克' }],
  ['in the text before it', '<p>Maker: <a id="it" href="/h">Holm</a></p>', { name: 'Maker', value: null }],
  [
    'in a heading cell',
    '<table><tr><th>Height</th> <td id="it">4 m</td></tr></table>',
    { name: 'Height', value: null },
  ],
  ['not in a headline', '<h2><span id="it">Review: The Tides</span></h2>', null],
  ['not in a time of day', '<p id="it">Today at 10:30</p>', null],
  ['not in a sentence', '<p id="it">This is what she said: no</p>', null],
  ['not in a mere neighbour', '<p><b>Ann</b> <i id="it">Oslo</i></p>', null],
])('a value’s label is found %s', (_name, html, caption) => {
  expect(marking(html).describe('#it').caption).toEqual(caption)
})

describe('a part of a record', () => {
  const reply = (n) => `<li class="reply"><b class="nick">Bo ${n}</b></li>`
  const post = (n, replies) => `<div class="post"><b class="who">Ann ${n}</b>
    <div class="main"><p class="said">Words ${n}</p></div><ul>${times(replies, reply)}</ul></div>`
  const thread = (replies) => marking(`<h1>Tides</h1><div>${times(3, (n) => post(n, replies))}</div>`)
  const ITEMS = { kind: 'records', field: [] }

  test.each([
    ['a post’s text', '.said@1', '.post@1'],
    ['a reply’s author', '.nick@2', '.reply@2'],
    ['a whole post', '.post', null],
    ['what is not repeated', 'h1', null],
  ])('the record of %s', (_name, click, whole) => {
    const page = thread(2)
    expect(page.describe(click).wholeRecord).toBe(whole && page.describe(whole).place.nodes[0])
  })

  test('does not grow out of the record that it is marked in', () => {
    const page = thread(1)
    page.mark(ITEMS, '.post')
    expect(page.describe('.nick').wholeRecord).toBeNull()
  })

  test.each([
    ['.said', '.post'],
    ['.said', '.post@2'],
    ['.reply', '.post'],
  ])('marked as %s gives way to a later mark on %s', (part, wider) => {
    const page = thread(2)
    page.mark(ITEMS, part)
    expect(page.mark(ITEMS, [part, wider]).summary).toBe('Takes 3 messages on this page.')
    page.mark({ kind: 'value', field: ['author'] }, '.who')
    expect(page.items().map(({ author }) => author)).toEqual(['Ann 1', 'Ann 2', 'Ann 3'])
  })
})

test('once a page is said to have none, a rare field is not asked for on every other', () => {
  const [sale, ...plain] = [0, 1, 2, 3].map((n) => bytesOf(`<h1>Lamp ${n}</h1>${n ? '' : '<s>£9</s>'}`, `p${n}`))
  const [struck] = marking(sale.body.toString()).describe('s').place.nodes
  const ask = (...more) =>
    learnLesson({
      ...{ structure: {}, settings, stepIndex: 1, aim: { kind: 'value', field: ['was'] } },
      marks: [{ page: 0, at: { node: struck } }, ...more],
      marked: [sale, plain[0]],
      samples: plain.slice(1),
    }).question
  expect(ask()).toMatchObject({ reason: 'unverified' })
  expect(ask({ page: 1, at: null })).toBeNull()
})
