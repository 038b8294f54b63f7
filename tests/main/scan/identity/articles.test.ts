import { expect, test } from 'vitest'
import { article, following, listing, reply, savedSource, TEXTS } from '../../../support/engine'

const ferry = article('Ferry returns', TEXTS.ferry)
const bridge = article('Bridge opens', TEXTS.bridge)
// It does not say what it is, so only a second link exposes it.
const wall = '<h1>Before you go on</h1><div class="story">There is one small thing to settle first.</div>'
const canonical = (href) => `<link rel="canonical" href="${href}">`
const latest = { path: ['/latest'], structure: { title: 'h1', content: '.story' } }

test.each([
  ['tracking parameters', '/n/1?utm_source=a&fbclid=1', '/n/1?utm_source=b'],
  ['a session in the path', '/n/1;jsessionid=AB12', '/n/1;jsessionid=CD34'],
  ['a session token', '/n/1?sid=0123456789abcdef0123456789abcdef', '/n/1?sid=fedcba9876543210fedcba9876543210'],
  ['the order of parameters', '/n/1?a=1&b=2', '/n/1?b=2&a=1'],
  ['a trailing slash', '/n/1', '/n/1/'],
  ['a fragment', '/n/1#top', '/n/1#comments'],
  ['a parameter that the source ignores', '/n/1?ref=home', '/n/1?REF=side'],
])('an address that differs by %s is not read again', async (_, first, second) => {
  const site = await savedSource({ '/': listing(first), '/n/1': ferry }, following(), { ignoreParams: ['ref'] })
  await site.scan()
  await site.scan({ '/': listing(second) })
  expect(site.titles()).toEqual(['Ferry returns'])
  expect(site.requests.filter((path) => path.startsWith('/n/'))).toHaveLength(1)
})

test('a short sid names a story, and stays in the link', async () => {
  const site = await savedSource(
    { '/': listing('/n?sid=1', '/n?sid=2'), '/n?sid=1': ferry, '/n?sid=2': bridge },
    following(),
  )
  await site.scan()
  expect(site.items().map(({ link }) => link)).toEqual([`${site.origin}/n?sid=1`, `${site.origin}/n?sid=2`])
})

test.each([
  ['a redirect', { '/go/7': reply(302, { location: '/n/1' }) }],
  ['a canonical link', { '/go/7': canonical('/n/1') + article('Ferry returns', `${TEXTS.ferry} Print this.`) }],
  ['the same title and text under one headline', { '/go/7': ferry }],
])('%s joins a second address to its item', async (_, pages) => {
  const site = await savedSource({ '/': listing('/n/1'), '/n/1': ferry, ...pages }, following())
  await site.scan()
  const before = site.items()
  expect(await site.scan({ '/': listing('/go/7', '/n/1') })).toMatchObject({ state: 'ok', added: 0 })
  expect(site.items()).toEqual(before)
})

test.each([
  ['every page names the start page', '/', '/'],
  ['one page names another', '/n/2', '/n/2'],
])('a canonical link joins nothing where %s', async (_, first, second) => {
  const pages = { '/': listing('/n/1', '/n/2'), '/n/1': canonical(first) + ferry, '/n/2': canonical(second) + bridge }
  const site = await savedSource(pages, following())
  await site.scan()
  expect(site.titles()).toEqual(['Bridge opens', 'Ferry returns'])
})

test('the id rule follows an article to a new address, through an edit', async () => {
  const page = (title, text) => `<main data-id="41">${article(title, text)}</main>`
  const site = await savedSource(
    { '/': listing('/n/1'), '/n/1': page('Ferry returns', TEXTS.ferry) },
    following({ id: { css: 'main', attr: 'data-id' } }),
  )
  await site.scan()
  const [id] = site.ids()
  await site.scan({ '/': listing('/n/boat'), '/n/boat': page('Boat is back', TEXTS.bridge) })
  expect(site.items()).toMatchObject([{ id, title: 'Boat is back', link: `${site.origin}/n/boat` }])
})

test('at a fixed address another story is a new item, an edit is not, and an old story stays itself', async () => {
  const site = await savedSource({ '/latest': ferry }, latest)
  await site.scan()
  await site.scan({ '/latest': bridge })
  const ids = site.ids()
  await site.scan({ '/latest': article('Bridge opens at last', `${TEXTS.bridge} It is free.`) })
  await site.scan({ '/latest': ferry })
  expect(site.titles()).toEqual(['Bridge opens at last', 'Ferry returns'])
  expect(site.ids()).toEqual(ids)
})

test('each day’s bulletin at a fixed address is an item, though they share their wording', async () => {
  const bulletin = (day) =>
    article(`Tides for ${day} March`, `High water is at ${day}:10. ${TEXTS.ferry}`, `<time>2026-03-0${day}</time>`)
  const site = await savedSource(
    { '/latest': bulletin(1) },
    { ...latest, structure: { ...latest.structure, published: 'time' } },
  )
  await site.scan()
  await site.scan({ '/latest': bulletin(2) })
  expect(site.titles()).toEqual(['Tides for 1 March', 'Tides for 2 March'])
})

test.each([
  ['shows', { '/latest': ferry }, { '/latest': bridge }],
  [
    'redirects to',
    { '/latest': reply(302, { location: '/n/1' }), '/n/1': ferry },
    { '/latest': reply(302, { location: '/n/2' }), '/n/2': bridge },
  ],
])(
  'a linked fixed address that %s the next story is read again when its headline changes',
  async (_, before, after) => {
    const site = await savedSource({ '/': listing(['/latest', 'Ferry returns']), ...before }, following())
    await site.scan()
    await site.scan({ '/': listing(['/latest', 'Bridge opens']), ...after })
    expect(site.titles()).toEqual(['Bridge opens', 'Ferry returns'])
  },
)

test('a counter in the link does not have the article read again', async () => {
  const site = await savedSource({ '/': listing(['/n/1', 'Ferry returns (3 comments)']), '/n/1': ferry }, following())
  await site.scan()
  await site.scan({ '/': listing(['/n/1', 'Ferry returns (4 comments)']) })
  expect(site.timesAsked('/n/1')).toBe(1)
})

test('an update keeps the id and the version that it replaces', async () => {
  const site = await savedSource({ '/': listing(['/n/1', 'Ferry returns']), '/n/1': ferry }, following())
  await site.scan()
  const [{ id, firstSeen }] = site.items()
  site.engine.clock.ms += 60_000
  await site.scan({ '/': listing(['/n/1', 'Ferry is delayed']), '/n/1': article('Ferry is delayed', TEXTS.ferry) })
  expect(site.items()).toMatchObject([
    { id, firstSeen, title: 'Ferry is delayed', updated: '2026-03-15T12:01:00.000Z' },
  ])
  expect(site.engine.store.itemsOf(site.stored().key).versions(id)).toMatchObject([{ title: 'Ferry returns' }])
})

test.each([
  ['a value for nothing', ferry],
  [
    'a rule’s value for an automatic one',
    `<title>Ferry returns | Gazette</title><div class="story">${TEXTS.ferry}</div>`.replace('story">', 'story"><p>'),
  ],
  ['a full text for a stub', article('Ferry returns', 'Subscribe to read on.')],
  ['an article for a wall', wall],
  ['an article for an error', reply(404)],
])('an update never swaps %s', async (_, changed) => {
  const pages = { '/': listing(['/n/1', 'Ferry returns']), '/n/1': `${ferry}<address>Harbour desk</address>` }
  const site = await savedSource(pages, following({ author: 'address' }))
  await site.scan()
  const before = site.items()
  await site.scan({ '/n/1': changed }, { refresh: true })
  expect(site.timesAsked('/n/1')).toBe(2)
  expect(site.items()).toEqual(before)
})

test('a refresh reads items that have left the listing with new rules, which may cut less, and keeps their ids', async () => {
  const page = `<h2>Gazette</h2><main>${ferry}<aside>${TEXTS.bridge} ${TEXTS.market}</aside></main>`
  const site = await savedSource({ '/': listing('/n/1'), '/n/1': page }, following({ title: 'h2', content: 'aside' }))
  await site.scan()
  const [id] = site.ids()
  expect(await site.save(following())).toMatchObject({ saved: true, rereadable: 1 })
  await site.scan({ '/': listing('/n/2'), '/n/2': bridge }, { refresh: true })
  expect(site.items().at(-1)).toMatchObject({ id, title: 'Ferry returns', text: TEXTS.ferry })
  expect(site.items()).toHaveLength(2)
})

test('a date in relative words is fixed at first sight', async () => {
  const site = await savedSource(
    { '/latest': `${ferry}<i>2 hours ago</i>` },
    { ...latest, structure: { published: 'i' } },
  )
  await site.scan()
  site.engine.clock.ms += 3_600_000
  await site.scan({ '/latest': `${ferry}<i>yesterday</i>` })
  expect(site.items()).toMatchObject([{ published: '2026-03-15T10:00:00Z', updated: null }])
})

const twoLinks = listing(['/n/1', 'Ferry returns'], ['/n/2', 'Bridge opens'])

test.each([
  ['shown in place', wall, {}],
  ['redirected to', reply(302, { location: '/first' }), {}],
  ['under titles from the listing', wall, { entry: { title: 'a' } }],
])('a wall %s gives no item, and its pages are read once it lifts', async (_, page, step) => {
  const structure = step.entry ? { title: 'h2' } : {}
  const site = await savedSource(
    { '/': twoLinks, '/n/1': page, '/n/2': page, '/first': wall },
    following(structure, step),
  )
  const result = await site.scan()
  expect([site.items(), result.state, result.problems[0].code]).toEqual([[], 'broken', 'wall'])
  await site.scan({ '/': '<li><a href="/n/2">Bridge opens</a></li>', '/n/2': bridge })
  expect(site.titles()).toEqual(['Bridge opens'])
  await site.scan({ '/n/1': ferry })
  expect(site.titles()).toEqual(['Bridge opens', 'Ferry returns'])
})

test('a wall that a later scan exposes is taken out of the feed', async () => {
  const site = await savedSource({ '/': listing(['/n/1', 'Ferry returns']), '/n/1': wall, '/n/2': wall }, following())
  await site.scan()
  await site.scan({ '/': twoLinks })
  expect(site.items()).toEqual([])
  await site.scan({ '/n/1': ferry, '/n/2': bridge })
  expect(site.titles()).toEqual(['Bridge opens', 'Ferry returns'])
})

test('an article is no wall for having a second headline on a link that redirects to it', async () => {
  const pages = {
    '/': listing(['/go/1', 'Our pick of the week'], ['/n/1', 'Ferry returns']),
    '/go/1': reply(302, { location: '/n/1' }),
    '/n/1': ferry,
  }
  const site = await savedSource(pages, following())
  expect(await site.scan()).toMatchObject({ state: 'ok', added: 1 })
})

test.each([
  ['the start page', '/'],
  ['a listing', '/p/2'],
])('an article that redirects to %s is a failed page', async (_, location) => {
  const pages = {
    '/': `${listing('/n/1')}<a rel="next" href="/p/2">Older</a>`,
    '/p/2': `<h1>Older news</h1>${listing('/n/2')}`,
    '/n/2': bridge,
    '/n/1': reply(302, { location }),
  }
  const site = await savedSource(pages, following({}, { next: '[rel=next]' }))
  expect((await site.scan()).problems).toMatchObject([{ code: 'redirected-to-listing' }])
  expect(site.titles()).toEqual(['Bridge opens'])
})

test.each([
  [
    'articles',
    [
      following({ summary: false }),
      { path: ['/more', { css: 'li a' }], structure: { title: 'address', author: 'address' } },
    ],
  ],
  ['an article and a teaser', [following(), { path: ['/more'], structure: { items: 'li', title: 'b', author: 'i' } }]],
])(
  'where two configurators reach one item as %s, the first wins and the other fills its gaps',
  async (_, configurators) => {
    const pages = {
      '/': listing('/n/1'),
      '/more': '<li><a href="/n/1"><b>Boat news</b></a><i>Harbour desk</i> In short.</li>',
      '/n/1': `${ferry}<address>Harbour desk</address>`,
    }
    const site = await savedSource(
      pages,
      configurators.map((each, at) => (at === 0 ? { ...each, structure: { ...each.structure, author: false } } : each)),
    )
    await site.scan()
    await site.scan()
    expect(site.items()).toMatchObject([
      { title: 'Ferry returns', text: TEXTS.ferry, author: 'Harbour desk', updated: null },
    ])
    expect(site.timesAsked('/n/1')).toBe(1)
  },
)

test.each([
  ['redirects to it', '/go/9', { '/go/9': reply(302, { location: '/n/1' }) }],
  ['adds a parameter', '/n/1?comments=1', {}],
  [
    'names the same canonical link',
    '/b/1',
    { '/n/1': canonical('/story/1') + ferry, '/b/1': canonical('/story/1') + ferry },
  ],
])('an article that no headline names is no wall when a second link %s', async (_, second, pages) => {
  const first = ['/n/1', 'Islanders cheer at last']
  const site = await savedSource({ '/': listing(first), '/n/1': ferry, ...pages }, following())
  await site.scan()
  expect(await site.scan({ '/': listing(first, [second, 'Our top story']) })).toMatchObject({ state: 'ok', added: 0 })
  expect(site.titles()).toEqual(['Ferry returns'])
})

test.each([
  [
    'behind “more” links',
    '<li><b>Ferry returns</b><a href="/n/1">more</a></li><li><b>Bridge opens</b><a href="/n/2">more</a></li>',
    () => wall,
  ],
  [
    'titled with a name that the headlines hold',
    listing(['/n/1', 'Harbour Gazette wins award'], ['/n/2', 'Harbour Gazette moves house']),
    () => article('Harbour Gazette', 'Please log in.'),
  ],
  [
    'with a new reference each time',
    twoLinks,
    ({ url }) => `<h1>Access denied</h1><p>Your request was blocked. Reference 8a1f2${url.at(-1)}</p>`,
  ],
])('a wall %s gives no item', async (_, start, page) => {
  const site = await savedSource({ '/': start, '/n/1': page, '/n/2': page }, following())
  expect(await site.scan()).toMatchObject({ added: 0, state: 'broken' })
})

test('an empty reply is no item, though the listing gives it a title', async () => {
  const site = await savedSource(
    { '/': listing(['/n/1', 'Ferry returns']), '/n/1': '' },
    following({}, { entry: { title: 'a' } }),
  )
  expect(await site.scan()).toMatchObject({ added: 0, problems: [{ code: 'empty-page' }] })
})

test('an id that every page has joins nothing', async () => {
  const pages = {
    '/': listing('/n/1', '/n/2'),
    '/n/1': `${ferry}<i>0</i>`,
    '/n/2': `${bridge}<i>0</i>`,
    '/n/3': `${article('Longer hours', TEXTS.market)}<i>0</i>`,
  }
  const site = await savedSource(pages, following({ id: 'i' }))
  await site.scan()
  await site.scan({ '/': listing('/n/3') })
  expect(site.items()).toHaveLength(3)
})

const pdf = (body) => reply(200, { 'content-type': 'application/pdf', 'content-length': body.length }, body)

test.each([
  ['/latest under one label', { '/': listing('/latest'), '/latest': ferry }, { '/latest': bridge }],
  [
    'a page whose entry has a new date',
    { '/': '<li><a href="/brief">Brief</a> <time>2026-03-01</time></li>', '/brief': ferry },
    { '/': '<li><a href="/brief">Brief</a> <time>2026-03-02</time></li>', '/brief': bridge },
  ],
  [
    'a document with a new label',
    { '/': listing(['/agenda.pdf', 'Agenda for 3 March']), '/agenda.pdf': pdf('%PDF') },
    { '/': listing(['/agenda.pdf', 'Agenda for 10 March']) },
  ],
])('the next issue of %s is a new item', async (_, before, after) => {
  const site = await savedSource(before, following())
  await site.scan()
  expect(await site.scan(after)).toMatchObject({ added: 1 })
})

test.each([
  ['moves', ferry],
  [
    'moves under an edited headline, naming its old address',
    canonical('/n/1') + article('Ferry returns today', TEXTS.ferry),
  ],
])('an article that %s keeps its id', async (_, moved) => {
  const site = await savedSource({ '/': listing('/n/1'), '/n/1': ferry, '/x/1': moved }, following())
  await site.scan()
  const ids = site.ids()
  await site.scan({ '/': listing('/x/1') })
  expect(site.ids()).toEqual(ids)
  if (moved === ferry) expect(site.items()).toMatchObject([{ link: `${site.origin}/x/1` }])
})

test('a refresh drops what the rules turn off or no longer name', async () => {
  const site = await savedSource(
    { '/': listing('/n/1'), '/n/1': `${ferry}<i>Junk</i>` },
    following({ author: 'i', fields: { x: 'i' } }),
  )
  await site.scan()
  await site.save(following({ author: false, fields: { y: 'i' } }))
  await site.scan({}, { refresh: true })
  expect(site.items().map(({ author, fields }) => [author, fields])).toEqual([[null, { y: 'Junk' }]])
})

test.each([
  ['the same day keeps the stored time', '2026-03-01', '2026-03-01T11:10:56+02:00'],
  ['another day is a correction', '2026-03-02', '2026-03-02T00:00:00Z'],
])('a date that is now printed without its time: %s', async (_name, printed, expected) => {
  const dated = (date) => article('Ferry', TEXTS.ferry, `<time>${date}</time>`)
  const pages = {
    '/': listing('/news/island-ferry-back'),
    '/news/island-ferry-back': dated('2026-03-01T11:10:56+02:00'),
  }
  const site = await savedSource(pages, following({ published: 'time' }))
  await site.scan()
  await site.scan({ '/news/island-ferry-back': dated(printed) }, { refresh: true })
  expect(site.items().map(({ published }) => published)).toEqual([expected])
})
