import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { judgeColumn, learnField, learnFields, locate } from '../../../../src/main/learn/fields'
import { lineOf, oneLine } from '../../../../src/main/page/text'
import { readSource } from '../../../../src/shared/source/read'
import { writeSource } from '../../../../src/shared/source/write'
import { framed, nodeOf, recordsIn, scopeOf, THINGS, valueIn } from './pages'

const pagesOf = (body) => THINGS.map((thing) => scopeOf(framed(body(thing))))
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;')

function learned(field, scopes, at, more = []) {
  const marked = new Set([scopes[0], ...more.map(({ scope }) => scope)])
  const others = scopes.slice(0, 6).filter((scope) => !marked.has(scope))
  const result = learnField({ name: 'x', ...field, examples: [{ scope: scopes[0], at }, ...more], others })
  return { ...result, values: scopes.map((scope) => valueIn(field, result.rule, scope)) }
}

function problemOf(work) {
  try {
    work()
  } catch (error) {
    return { ...error.problem, kind: error.kind }
  }
}

describe('locate', () => {
  test.each([
    ['whatever the case and spacing', '<p>Brass\n  Lamp</p>', 'brass lamp', 'Brass Lamp'],
    ['across tags', '<p>Buy a <b>brass</b> lamp now</p>', 'brass lamp', 'brass lamp'],
    ['after entities', '<p>R&D &amp; more&nbsp;: Caf&eacute; Vik, Leeds</p>', 'Café Vik', 'Café Vik'],
    ['with other quotes', '<p>O’Dea – Rye</p>', "O'Dea - Rye", 'O’Dea – Rye'],
    ['with other marks between its words', '<p>Holm, Vik &amp; Bell</p>', 'Holm; Vik / Bell', 'Holm, Vik & Bell'],
    ['a number however it is printed', '<p>Now 1,299.00 only</p>', '1299', '1,299.00'],
    ['a day however it is printed', '<p>x</p><p>5 March 2025</p>', '2025-03-05', '5 March 2025'],
    [
      'a long text by its ends',
      '<div><p>It began well.</p><p>So it ended.</p></div>',
      'It began…it ended.',
      'It began well. So it ended.',
    ],
    ['in a script with no spaces', '<p>价格为四十元整</p>', '四十元', '四十元'],
  ])('finds a value %s', (_name, html, value, text) => {
    const scope = scopeOf(html)
    expect(lineOf(scope.context.page, locate(scope, { value })[0])).toBe(text)
  })

  test('puts a whole element before a mention and an attribute', () => {
    const scope = scopeOf('<img alt="Holm"><p>Ask Holm about it when you come.</p><b>Holm</b>')
    expect(locate(scope, { value: 'Holm' })[0].element.name).toBe('b')
  })

  test('keeps to the element that a selection lies in', () => {
    const scope = scopeOf('<b>Holm</b><p>by Holm</p>')
    expect(locate(scope, { value: 'Holm', node: nodeOf(scope, 'p') })).toEqual([{ start: 17, end: 21 }])
  })

  test.each([
    ['a misspelt value', { value: 'Bras lamb' }, /nearest text is “Brass lamp”/],
    ['a part of a number', { value: '45' }, /nearest text is “450”/],
    ['an element that there is not', { node: 99 }, /outside/],
    ['an attribute that there is not', { node: 0, attr: 'title' }, /no attribute “title”/],
    ['an empty selection', { range: [4, 4] }, /Nothing is selected/],
  ])('refuses %s', (_name, pointer, message) => {
    const scope = scopeOf('<p>A fine Brass lamp for the hall</p><p>450</p>')
    expect(problemOf(() => locate(scope, pointer))).toMatchObject({
      code: 'not-on-page',
      kind: 'wrong-input',
      message: expect.stringMatching(message),
    })
  })
})

describe('types and core fields', () => {
  const scopes = pagesOf(
    (t) => `<h1>${t.name}</h1><p class="meta">Posted ${t.day} by <a href="/by/${t.at}">${t.maker}</a></p>
      <img class="photo" src="/i/${t.at}.jpg"><p class="cost">Now £${t.price}</p>
      <div class="text"><p>It is from ${t.city}.</p><p>Ask for ${t.code}.</p></div>
      <p>Tags: ${[t.city, t.maker, 'Home']
        .slice(0, 2 + (t.at % 2))
        .map((tag) => `<a href="/t">${tag}</a>`)
        .join(', ')}</p>
      <p class="uses">Rooms: hall, ${t.city}</p>`,
  )
  const node = (css, attr) => ({ node: nodeOf(scopes[0], css), attr })

  test.each([
    ['a title', { core: 'title' }, { value: 'Brass lamp' }, 'Glass jar 2 l'],
    ['a date', { core: 'published' }, { value: '5 March 2025' }, '2025-10-21T00:00:00Z'],
    ['a picture by its element', { core: 'image' }, node('img'), 'https://shop.example/i/7.jpg'],
    [
      'a picture by its address',
      { core: 'image' },
      { value: 'https://shop.example/i/0.jpg' },
      'https://shop.example/i/7.jpg',
    ],
    ['a picture as a plain field', {}, node('img'), '/i/7.jpg'],
    ['a link', { type: 'url' }, node('.meta a'), 'https://shop.example/by/7'],
    ['an attribute', {}, node('.meta a', 'href'), '/by/7'],
    ['content by its element', { core: 'content' }, node('.text'), 'It is from Derby.\n\nAsk for G-8080.'],
    [
      'content by its ends',
      { core: 'content' },
      { value: 'It is from…A-1041.' },
      'It is from Derby.\n\nAsk for G-8080.',
    ],
    ['a number', { type: 'number' }, { value: '49.9' }, 2450.1],
    ['categories', { core: 'categories' }, node('[href="/t"]'), ['Derby', 'Vik', 'Home']],
    ['all of a list in one text', { all: true }, { value: 'hall' }, ['hall', 'Derby']],
  ])('reads %s', (_name, field, at, wanted) => {
    const { values, rule } = learned(field, scopes, at)
    expect(values[7], JSON.stringify(rule)).toEqual(wanted)
  })

  test('takes a selection in the source', () => {
    const start = scopes[0].context.page.source.indexOf('A-1041')
    expect(learned({}, scopes, { range: [start, start + 6] }).values).toEqual(THINGS.map(({ code }) => code))
  })

  test('writes the plainest rule', () => {
    expect(learned({ core: 'title' }, scopes, node('h1')).rule).toBe('h1')
    expect(learned({ type: 'number' }, scopes, { value: '49.90' }).rule).toEqual({ css: '.cost', type: 'number' })
  })

  test('refuses a value that is not of its type', () => {
    expect(problemOf(() => learned({ type: 'number' }, scopes, node('h1')))).toMatchObject({ code: 'unreadable-value' })
  })

  test('reads plain text', () => {
    const texts = THINGS.map((t) =>
      scopeOf(`${t.at % 2 ? 'URGENT\n' : ''}Item: ${t.name}\nMaker: ${t.maker}\nEnd`, 'text'),
    )
    expect(learned({}, texts, { value: 'Holm' }).values).toEqual(THINGS.map(({ maker }) => maker))
  })
})

describe('records', () => {
  test.each([
    ['cells', 'tr', (t) => `<tr><td>${t.name}</td><td>${t.maker}</td><td>${t.city}</td></tr>`],
    ['a line of text', 'p', (t) => `<p>${t.code} | ${t.maker} | ${t.city}</p>`],
    ['labels', 'p', (t) => `<p>${t.at % 2 ? `<b>Town:</b> ${t.city}` : ''} <b>Maker:</b> ${t.maker}</p>`],
  ])('rules run inside records of %s', (_name, css, record) => {
    const list = THINGS.map(record).join('')
    const records = recordsIn(scopeOf(css === 'tr' ? `<table>${list}</table>` : list), css)
    expect(learned({}, records, { value: 'Holm' }).values).toEqual(THINGS.map(({ maker }) => maker))
  })
})

describe('further examples and questions', () => {
  const twoPrices = pagesOf((t) => `<p class="one">${t.price}</p><p class="two">${t.at === 3 ? '11.00' : t.price}</p>`)

  test('asks about the page on which independent rules disagree', () => {
    const { doubt, isVerified } = learned({}, twoPrices, { value: '49.90' })
    expect(doubt.scope).toBe(twoPrices[3])
    expect(doubt.choices.map(({ value }) => value)).toEqual(['18.50', '11.00'])
    expect(isVerified).toBe(true)
  })

  test('takes the answer, and asks no more', () => {
    const answer = { scope: twoPrices[3], at: { value: '11.00' } }
    expect(learned({}, twoPrices, { value: '49.90' }, [answer])).toMatchObject({ rule: '.two', doubt: null })
  })

  test('does not ask about a value that was clicked', () => {
    expect(learned({}, twoPrices, { node: nodeOf(twoPrices[0], '.two') })).toMatchObject({ rule: '.two', doubt: null })
  })

  test('asks about the page on which two names of one element part', () => {
    const scopes = pagesOf((t) =>
      t.at === 3 ? `<p class="firm">Quay</p><p class="maker">${t.maker}</p>` : `<p class="maker firm">${t.maker}</p>`,
    )
    const { doubt } = learned({ name: 'maker' }, scopes, { node: nodeOf(scopes[0], '.maker') })
    expect(doubt.scope).toBe(scopes[3])
    expect(doubt.choices.map(({ value }) => value)).toEqual(['Holm', 'Quay'])
  })

  test('refines landmarks by a second example', () => {
    const scopes = pagesOf(
      (t) => `${t.at % 2 ? `<i>${t.code}</i>` : ''}<hr><i>${t.maker}</i>${t.at % 3 ? `<hr><i>${t.city}</i>` : ''}`,
    )
    const examples = [0, 1].map((at) => ({ scope: scopes[at], at: { value: THINGS[at].maker } }))
    const { rule } = learnField({ name: 'x', examples, others: [] })
    expect(rule).toHaveProperty('begin')
    expect(scopes.map((scope) => valueIn({}, rule, scope))).toEqual(THINGS.map(({ maker }) => maker))
  })

  test('wants a second example when no rule verifies, and then covers both designs', () => {
    const scopes = pagesOf((t) =>
      t.at % 7 === 0
        ? `<h3 class="old">${t.maker}</h3><hr>${t.code}`
        : `<ul><li>${t.code}</li><li class="new">${t.maker}</li></ul>`,
    )
    expect(learned({}, scopes, { value: 'Holm' })).toMatchObject({ isVerified: false, foundCount: 0 })
    const second = learned({}, scopes, { value: 'Holm' }, [{ scope: scopes[2], at: { value: 'Vik' } }])
    expect(second).toMatchObject({ isVerified: true, values: THINGS.map(({ maker }) => maker) })
  })

  test('keeps off a page that is said to have no value', () => {
    const scopes = pagesOf(
      (t) => `<div class="${t.at % 4 === 2 ? 'advert' : 'item'}"><b class="by">${t.maker}</b></div>`,
    )
    const { values } = learned({}, scopes, { value: 'Holm' }, [{ scope: scopes[2], at: null }])
    expect(values).toEqual(THINGS.map(({ at, maker }) => (at % 4 === 2 ? null : maker)))
  })

  test('chooses the occurrence that stands with the other fields', () => {
    const filler = '<p>Words</p>'.repeat(40)
    const scopes = pagesOf(
      (t) => `<i>${t.at > 5 ? 'Oslo' : t.city}</i>${filler}<p><u>${t.code}</u><em>${t.city}</em></p>`,
    )
    const task = (name, value) => ({
      name,
      examples: [{ scope: scopes[0], at: { value } }],
      others: scopes.slice(1, 6),
    })
    const [{ rule }] = learnFields([task('a', 'Leeds'), task('b', 'A-1041')])
    expect(valueIn({}, rule, scopes[7])).toBe('Derby')
  })
})

test('a site’s text stays text, in a rule that a source file can hold', () => {
  const unit = fc.constantFrom(...`ab é"'\\()[]{}$^*+?.|<>&:#/-=,`, '${', '价')
  const text = fc.string({ unit, maxLength: 8 })
  const layouts = [
    (label, value) => `<dl><dt>Other</dt><dd>zz</dd><dt>${label}</dt><dd>${value}</dd></dl>`,
    (label, value) => `<p>Other: zz<br>${label}: ${value}<br>End</p>`,
    (label, value) => `<p class="${label}" data-k="${label}">${label} ${value} ${label}</p>`,
  ]
  fc.assert(
    fc.property(text, text, fc.constantFrom(...layouts), (label, middle, layout) => {
      const values = ['Q', 'W', 'R'].map((letter) => oneLine(`${letter}x${middle}y${letter}`))
      const scopes = values.map((value) => scopeOf(framed(layout(escaped(`L${label}`), escaped(value)))))
      const { rule } = learned({}, scopes, { value: values[0] })
      const source = { configurators: [{ path: ['https://shop.example/'], structure: { fields: { x: rule } } }] }
      const saved = readSource(writeSource(source, [])).source.configurators[0].structure.fields.x
      expect(
        scopes.map((scope) => valueIn({}, saved, scope)),
        JSON.stringify(rule),
      ).toEqual(values)
    }),
    { seed: 4, numRuns: 30 },
  )
})

test('any stretch of a page’s words is found where it stands', () => {
  const word = fc.constantFrom('a', 'Café', '&amp;', 'R&D', '&#233;t&eacute;', 'ﬁn', '😀', 'İ', '<b>x</b>', '\n')
  fc.assert(
    fc.property(fc.array(word, { maxLength: 6 }), fc.array(word, { maxLength: 4 }), (around, inside) => {
      const marked = `Qq ${inside.join(' ')} Zz`
      const scope = scopeOf(`<p>k ${around.join(' ')} ${marked} ${around.join(' ')}</p>`)
      const alone = scopeOf(marked)
      const [{ start, end }] = locate(scope, { value: lineOf(alone.context.page, alone.span) })
      expect(scope.context.page.source.slice(start, end)).toBe(marked)
    }),
    { seed: 4 },
  )
})

test.each([
  ['a miss', ['£5.00', null, []], ['£4.10'], ['fine', 'missing', 'missing']],
  ['words among prices', ['£1,205.00', 'Add to basket'], ['£4.10'], ['fine', /no digits/]],
  ['a label among names', ['Ann Lee', 'Author:'], ['Bo Vik'], ['fine', /label/]],
  ['a paragraph among names', ['Ann', 'word '.repeat(40)], ['Bo Vik'], ['fine', /much longer/]],
  ['a number that is far off', [12, 30, 18, 978_000_000], [20], ['fine', 'fine', 'fine', /far larger/]],
  [
    'an outlier with nothing marked',
    ['A-1', 'B-22', 'C-31', 'Sold out today'],
    [],
    ['fine', 'fine', 'fine', /the others/],
  ],
  ['lists and records', [['Hall', 'Loft'], [{ who: 'Ann' }]], [['Yard']], ['fine', 'fine']],
])('judgeColumn tells %s', (_name, values, marked, wanted) => {
  expect(judgeColumn(values, marked)).toEqual(
    wanted.map((each) =>
      typeof each === 'string' ? { verdict: each } : { verdict: 'odd', reason: expect.stringMatching(each) },
    ),
  )
})

test('a value that a page lacks is not taken from a card for another product', () => {
  const price = (now, was) => `<div class="prices"><span>£${now}</span>${was ? `<s class="was">£${was}</s>` : ''}</div>`
  const wasOf = (at) => (at % 3 === 0 ? `${200 + at}.00` : null)
  const card = (at, n) =>
    `<a class="card" href="/p/${100 + n}"><img src="/${n}.jpg">${price('9.00', at > 0 && n === 1 ? `${300 + at}.00` : null)}</a>`
  const scopes = pagesOf(
    ({ at, name, price: now }) =>
      `<div class="buy"><h1>${name}</h1>${price(now, wasOf(at))}</div><div>${[0, 1, 2].map((n) => card(at, n)).join('')}</div>`,
  )
  const { values } = learned({ type: 'number' }, scopes, { value: '£200.00' })
  expect(values).toEqual(THINGS.map(({ at }) => wasOf(at) && Number(wasOf(at))))
})
