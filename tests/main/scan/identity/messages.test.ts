import fc from 'fast-check'
import { expect, test } from 'vitest'
import { removeSource } from '../../../../src/main/scan/sources/catalogue'
import { savedSource, TEXTS } from '../../../support/engine'

const message = (title, text = '', { href = '', date = '', id = '' } = {}) =>
  `<li data-id="${id}"><b>${title}</b><p>${text}</p><time>${date}</time>${href && `<a href="${href}">more</a>`}</li>`
const board = (structure = {}) => ({
  path: ['/'],
  structure: { items: 'li', title: 'b', content: 'p', published: 'time', ...structure },
})
const form = (street) =>
  message(`Water off in ${street} Street`, 'The supply will be off from nine to five while the main is repaired.')
const withIds = { id: { attr: 'data-id' } }

/** Scans each state of the page in turn; every item that a scan stored must still be there after the last. */
async function scanThrough(states, structure) {
  const site = await savedSource({}, board(structure))
  const ids = []
  for (const state of states) {
    await site.scan({ '/': [state].flat().join('') })
    ids.push(...site.ids())
  }
  expect(site.ids()).toEqual([...new Set(ids)].sort())
  return site
    .items()
    .map(({ title, text }) => [title, text].filter(Boolean).join(': '))
    .sort()
}

test.each([
  [
    'keep their ids when their order changes',
    [
      [message('A', 'one'), message('B', 'two')],
      [message('C', 'three'), message('B', 'two'), message('A', 'one')],
    ],
    ['A: one', 'B: two', 'C: three'],
  ],
  [
    'are edited under the same title',
    [message('Road closed', 'Until May.'), message('Road closed', 'Open again from Friday.')],
    ['Road closed: Open again from Friday.'],
  ],
  [
    'are edited under a corrected title',
    [message('Fery returns', TEXTS.ferry), message('Ferry returns', TEXTS.ferry)],
    [`Ferry returns: ${TEXTS.ferry}`],
  ],
  [
    'are edited without having a title',
    [message('', TEXTS.ferry), message('', `${TEXTS.ferry} Fares stay.`)],
    [`${TEXTS.ferry} Fares stay.`],
  ],
  [
    'are new when they replace an unlike one',
    [message('A', TEXTS.ferry), message('B', TEXTS.bridge)],
    [`A: ${TEXTS.ferry}`, `B: ${TEXTS.bridge}`],
  ],
  [
    'are new when repeated under a later date',
    [message('Bins', 'Late.', { date: '2026-03-01' }), message('Bins', 'Late.', { date: '2026-03-08' })],
    ['Bins: Late.', 'Bins: Late.'],
  ],
  [
    'are not repeated when “today” becomes a date',
    [message('Bins', 'Late.', { date: 'today' }), message('Bins', 'Late.', { date: '15 March 2026' })],
    ['Bins: Late.'],
  ],
  [
    'that share a title are told apart',
    [
      [message('Notice', 'one'), message('Notice', 'two')],
      [message('Notice', 'three'), message('Notice', 'one')],
      message('Notice', 'four'),
    ],
    ['Notice: four', 'Notice: one', 'Notice: three', 'Notice: two'],
  ],
  ['that a page prints twice are one', [[message('A', 'one'), message('A', 'one')], message('A', 'one')], ['A: one']],
  ['survive a scan in which the page is empty', [message('A', 'one'), '', message('A', 'one')], ['A: one']],
])('messages with no link %s', async (_, states, expected) => {
  expect(await scanThrough(states)).toEqual(expected)
})

test.each([
  [
    'among others',
    [
      [form('Elm'), form('Ash')],
      [form('Oak'), form('Elm')],
    ],
    3,
  ],
  [
    'when the whole page turns over',
    [
      [form('Elm'), form('Ash')],
      [form('Oak'), form('Yew')],
    ],
    4,
  ],
])('a notice made from the same form as one that left is no edit of it, %s', async (_, states, count) => {
  expect(await scanThrough(states)).toHaveLength(count)
})

test.each([
  [
    'keep their id under a wholly new headline',
    [message('Ferry returns', '', { href: '/n/1' }), message('Boat is back', '', { href: '/n/1' })],
    ['Boat is back'],
  ],
  [
    'are new under an old title',
    [message('Weekly report', '', { href: '/r/1' }), message('Weekly report', '', { href: '/r/2' })],
    ['Weekly report', 'Weekly report'],
  ],
  [
    'are one when a box repeats them',
    [[message('Ferry returns', '', { href: '/n/1' }), message('Ferry returns today', 'Soon.', { href: '/n/1#top' })]],
    ['Ferry returns: Soon.'],
  ],
  [
    'are two when they point at one place',
    [
      message('A', 'one', { href: '/more' }),
      [message('B', 'two', { href: '/more' }), message('A', 'one', { href: '/more' })],
      message('C', 'three', { href: '/more' }),
    ],
    ['A: one', 'B: two', 'C: three'],
  ],
  [
    'are told apart by fragments',
    [
      message('Re', 'yes', { href: '/t/1#p1' }),
      [message('Re', 'yes', { href: '/t/1#p1' }), message('Re', 'yes', { href: '/t/1#p2' })],
      message('Re', 'no', { href: '/t/1#p3' }),
    ],
    ['Re: no', 'Re: yes', 'Re: yes'],
  ],
  [
    'are not confused by fragments that count positions',
    [message('A', 'one', { href: '#1' }), [message('B', 'two', { href: '#1' }), message('A', 'one', { href: '#2' })]],
    ['A: one', 'B: two'],
  ],
  [
    'are told apart by routes',
    [message('A', '', { href: '/#/n/1' }), message('A', '', { href: '/#/n/2' })],
    ['A', 'A'],
  ],
  [
    'keep their id when the site moves them',
    [
      message('A', 'one', { href: '/n/1', date: '2026-03-01' }),
      message('A', 'one', { href: '/news/a', date: '2026-03-01' }),
    ],
    ['A: one'],
  ],
])('messages with links %s', async (_, states, expected) => {
  expect(await scanThrough(states)).toEqual(expected)
})

test.each([
  ['joins what changed wholly', [message('A', 'one', { id: '1' }), message('B', 'two', { id: '1' })], ['B: two']],
  [
    'parts what is the same',
    [message('Re', '+1', { id: '1' }), message('Re', '+1', { id: '2' })],
    ['Re: +1', 'Re: +1'],
  ],
])('the id rule %s', async (_, states, expected) => {
  expect(await scanThrough(states, withIds)).toEqual(expected)
})

test.each([
  ['a row of the replacement table', { replace: [['^', 'Town: ']] }],
  ['an id rule', withIds],
  ['another title and text', { title: 'p', content: 'b' }],
  ['no date rule', { published: false }],
])('messages keep their ids when the rules gain %s', async (_, change) => {
  const page =
    message('Ferry returns', TEXTS.ferry, { id: '1', date: '2026-03-01' }) +
    message('Bridge opens', TEXTS.bridge, { id: '2', date: '2026-03-02' })
  const site = await savedSource({ '/': page }, board())
  await site.scan()
  const ids = site.ids()
  await site.save(board(change))
  await site.scan()
  expect(site.ids()).toEqual(ids)
})

test('a message that slides to the next page of its thread stays itself', async () => {
  const next = '<a rel="next" href="/p/2">Older</a>'
  const site = await savedSource({ '/': form('Elm') + next, '/p/2': form('Ash') }, board({ next: '[rel=next]' }))
  await site.scan()
  await site.scan({ '/': form('Oak') + next, '/p/2': form('Elm') + form('Ash') })
  expect(site.items().map(({ updated }) => updated)).toEqual([null, null, null])
})

test('a teaser that two listings word differently does not flap between them', async () => {
  const pages = {
    '/': message('Ferry returns', TEXTS.ferry, { href: '/n/1' }),
    '/sea': message('Boat news', 'In short.', { href: '/n/1' }),
  }
  const site = await savedSource(pages, { ...board(), path: [['/', '/sea']] })
  await site.scan()
  await site.scan()
  expect(site.items()).toMatchObject([{ title: 'Ferry returns', updated: null }])
})

test('whatever a page shows of a set of messages, and in whatever order, each is stored exactly once', async () => {
  const site = await savedSource({}, board())
  const words = Object.values(TEXTS).join(' ').split(' ')
  const all = Array.from({ length: 10 }, (_, n) => {
    const [title, href] = [[`Topic ${n}`, 'Notice'][n % 2], ['', `/n/${n}`, '/more'][n % 3]]
    return { html: message(title, words.slice(n * 4, n * 4 + 4).join(' '), { href, date: `2026-03-1${n}` }), n }
  })
  await fc.assert(
    fc.asyncProperty(fc.array(fc.shuffledSubarray(all), { minLength: 1, maxLength: 5 }), async (states) => {
      removeSource(site.engine.store, 'site', true)
      await site.save(board())
      for (const state of states) await site.scan({ '/': state.map(({ html }) => html).join('') })
      expect(site.items()).toHaveLength(new Set(states.flat()).size)
      expect(site.items().filter(({ updated }) => updated)).toEqual([])
    }),
    { seed: 7, numRuns: 60 },
  )
})

const release = (version) => message(`Version ${version}`, 'Bug fixes and improvements.')
const closure = (lane) => message(`Road closed: ${lane} Lane`, 'Until further notice.')
const signed = (token) => message('Ferry returns', 'Soon.', { href: `/n/1?token=${token}0a1b2c3d4e5f` })
const linked = (folder) => [
  message('A', 'one', { href: `/${folder}/1` }),
  message('B', 'two', { href: `/${folder}/2` }),
]

test.each([
  ['the next version is no edit of the last', [release('1.1'), release('1.2')], 2],
  [
    'one that comes in as its like drops off the end is new',
    [
      [message('Bins', TEXTS.ferry), closure('Mill')],
      [closure('Park'), message('Bins', TEXTS.ferry)],
    ],
    3,
  ],
  ['signs tell titles apart', [[message('C++ developer'), message('C# developer'), message('C developer')]], 3],
  [
    'pictures tell messages apart',
    [['a', 'b'].map((name) => `<li><b>Photo of the day</b><img src="/${name}.jpg"></li>`)],
    2,
  ],
  [
    'cells that no rule reads tell rows apart',
    Array(2).fill(['North', 'South'].map((ward) => `<li><b>Nurse</b><p>Nights</p><u>${ward}</u></li>`)),
    2,
  ],
  [
    'like headlines with other texts and one link are two',
    [
      ['Monday', 'Tuesday'].map((day, n) =>
        message(`Ferry cancelled on ${day} morning`, Object.values(TEXTS)[n], { href: '/status/7' }),
      ),
    ],
    2,
  ],
  [
    'a new story at a numbered place on the page is new',
    [message('Ferry returns', '', { href: '#item-1' }), message('Bridge opens', '', { href: '#item-1' })],
    2,
  ],
  [
    'a teaser rewritten whole at its permalink is not',
    [message('A', TEXTS.ferry, { href: '/n/123' }), message('B', TEXTS.bridge, { href: '/n/123' })],
    1,
  ],
  ['a token in a link repeats nothing', [signed('x'), signed('y')], 1],
  ['nor does a move of every link', [linked('old'), linked('new')], 2],
])('%s', async (_, states, count) => {
  expect(await scanThrough(states)).toHaveLength(count)
})

test('a notice’s short correction takes the place of its text', async () => {
  expect(await scanThrough([message('Ferry', TEXTS.ferry), message('Ferry', 'This was wrong.')])).toEqual([
    'Ferry: This was wrong.',
  ])
})

test('two threads may both have a post number one', async () => {
  const pages = { '/a': message('Ferry', TEXTS.ferry, { id: '1' }), '/b': message('Bridge', TEXTS.bridge, { id: '1' }) }
  const site = await savedSource(pages, { ...board(withIds), path: [['/a', '/b']] })
  await site.scan()
  await site.scan()
  expect(site.items().map(({ title, updated }) => [title, updated])).toEqual([
    ['Ferry', null],
    ['Bridge', null],
  ])
})

test('a refresh lets a message that has left its page through a looser filter', async () => {
  const site = await savedSource({ '/': message('Advert') }, board(), { filter: { exclude: ['advert'] } })
  await site.scan()
  await site.save(board(), {})
  await site.scan({ '/': message('News') }, { refresh: true })
  expect(site.titles()).toEqual(['Advert', 'News'])
})

test('a daily notice dated “today” is new on the next day, under the same title', async () => {
  const site = await savedSource({ '/': message('Forecast', TEXTS.ferry, { date: 'today' }) }, board())
  await site.scan()
  site.engine.clock.ms += 24 * 60 * 60 * 1000
  expect(await site.scan({ '/': message('Forecast', TEXTS.bridge, { date: 'today' }) })).toMatchObject({ added: 1 })
})
