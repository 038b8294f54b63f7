import { describe, expect, test } from 'vitest'
import { applyRepair, dismissRepair, undoRepair } from '../../../../src/main/scan/repair/decisions'
import { findRepair } from '../../../../src/main/scan/repair/propose'
import { saveDraft } from '../../../../src/main/scan/sources/catalogue'
import { LIMITS } from '../../../../src/shared/limits'
import { reply, serveSite } from '../../../support/engine'
import { essentials, expected, NEW, OLD, pagesOf, RULES, redirects, running, stories, story } from './gazette'

const ALL = stories(1, 10)
const byNumber = ({ n }) => `/read/${4000 + n}`
const codesOf = ({ problems }) => problems.map(({ code }) => code)
const mostRead = (some) =>
  `<aside><h4>Most read</h4>${OLD.list(some, OLD.path).replace(/<time>.*?<\/time>/g, '')}</aside>`
const WELCOME = '<p>Welcome to the Gazette, the voice of the harbour since 1871.</p>'

describe('a scan repairs the rules by itself, and the feed has every story once,', () => {
  test.each([
    ['after a new design', pagesOf(NEW, ALL)],
    ['after a move with redirects', { ...pagesOf(NEW, ALL, { path: byNumber }), ...redirects(ALL, byNumber) }],
    ['after a move without them', pagesOf(NEW, ALL, { path: byNumber })],
    [
      'when a standing page is promoted in the list',
      {
        ...pagesOf(NEW, ALL, {
          lists: {
            '/': NEW.list(ALL, NEW.path).replace(
              '<div class="card">',
              '$&<h3 class="card-name"><a href="/why-we-need-your-support">Why the Gazette needs your support</a></h3></div>$&',
            ),
          },
        }),
        '/why-we-need-your-support': NEW.shell('Support', NEW.article(story(40))),
      },
    ],
    [
      'when the list is bare links in a footer',
      pagesOf(NEW, ALL, {
        path: byNumber,
        lists: {
          '/': `${WELCOME}<footer>${ALL.map((each) => `<a href="${byNumber(each)}">${each.title}</a>`).join(' · ')}</footer>`,
        },
      }),
    ],
    ['when only the listing is new', pagesOf({ ...OLD, list: NEW.list }, ALL)],
    ['when only the articles are new', { ...pagesOf(NEW, ALL), '/': pagesOf(OLD, ALL)['/'] }],
    ['when the list has left the front page', pagesOf(NEW, ALL, { lists: { '/': WELCOME, '/blog/': ALL } })],
    ['when the front page keeps only a few', pagesOf(NEW, ALL, { lists: { '/': ALL.slice(0, 1), '/blog/': ALL } })],
    [
      'when a “most read” box keeps the old markup',
      pagesOf(NEW, ALL, { lists: { '/': NEW.list(ALL, NEW.path) + mostRead([2, 7, 4].map(story)) } }),
    ],
    [
      'when that box is all that the front page has',
      pagesOf(NEW, ALL, { lists: { '/': mostRead([2, 7, 4].map(story)), '/blog/': ALL } }),
    ],
  ])('%s', async (_, pages) => {
    const site = await running()
    const result = await site.become(pages)
    expect(result).toMatchObject({ state: 'ok', added: 2 })
    expect(codesOf(result)).toContain('repaired')
    expect(essentials(site.items())).toEqual(expected(ALL))
    expect(site.ids()).toEqual(expect.arrayContaining(site.first.map(({ id }) => id)))
    expect(site.repair()).toMatchObject({ status: 'applied', doubts: [], baseRevision: 1 })
    expect(await site.later()).toMatchObject({ state: 'ok', added: 0, problems: [] })
  })

  test('when no known story is left on the listing', async () => {
    const site = await running()
    await site.become(pagesOf(NEW, stories(1, 16), { lists: { '/': stories(9, 16) } }))
    expect(essentials(site.items())).toEqual(expected(stories(1, 16)))
  })

  test('when the front page keeps a few older stories in the old markup', async () => {
    const site = await running(pagesOf(OLD, stories(5, 8)))
    await site.become({ ...pagesOf(OLD, ALL, { lists: { '/': stories(5, 7), '/blog/': stories(5, 10) } }) })
    expect(essentials(site.items())).toEqual(expected(stories(5, 10)))
  })

  test('when half of the old list’s pages could never be read', async () => {
    const missing = Object.fromEntries([2, 4, 5, 7].map((n) => [OLD.path(story(n)), reply(404)]))
    const site = await running({ ...pagesOf(OLD, stories(1, 8)), ...missing })
    await site.become(pagesOf(NEW, ALL, { path: byNumber }))
    expect(essentials(site.items())).toEqual(expected(ALL))
  })

  test('from masks and landmarks', async () => {
    const structure = {
      begin: '<main>',
      end: '</main>',
      title: { regex: '<h1>(.*?)</h1>' },
      published: { begin: '<time>', end: '</time>' },
      content: { begin: '<div class="story">', end: '</div>' },
    }
    const site = await running(undefined, { path: ['/', 'class="teaser"><a href="([^"]+)"'], structure })
    expect(await site.become(pagesOf(NEW, ALL, { path: byNumber }))).toMatchObject({ state: 'ok' })
    expect(essentials(site.items())).toEqual(expected(ALL))
  })

  test('with a date that only the listing has, and a number that is respelled', async () => {
    const undated = { ...NEW, article: (each) => NEW.article(each).replace(/<span class="when">.*?<\/span>/, '') }
    const structure = { title: 'h1', content: '.story', fields: { price: { css: '.price', type: 'number' } } }
    const site = await running(undefined, {
      path: ['/', { css: 'li.teaser', entry: { published: 'time' } }],
      structure,
    })
    await site.become(pagesOf(undated, ALL))
    expect(essentials(site.items())).toEqual(expected(ALL))
    expect(site.items()[0].fields).toEqual({ price: 1210.5 })
  })

  test('on a page of messages', async () => {
    const board = (design, some, tag) => ({
      '/': design.shell(
        'Notices',
        some.map((each) => `<${tag} class="${tag}-notice">${design.article(each)}</${tag}>`).join(''),
      ),
    })
    const site = await running(board(OLD, stories(1, 8), 'section'), {
      path: ['/'],
      structure: { items: 'section', ...RULES.structure },
    })
    expect(await site.become(board(NEW, ALL, 'div'))).toMatchObject({ state: 'ok', added: 2 })
    expect(essentials(site.items())).toEqual(expected(ALL))
    expect(site.items()[0].author).toBe(story(10).author)
  })
})

describe('a source of one section stays one', () => {
  const sport = (some) => some.filter(({ section }) => section === 'sport')
  const town = (some) => some.filter(({ section }) => section === 'town')
  const [before, after] = [stories(1, 14), stories(1, 18)]
  const ofSport = () =>
    running(pagesOf(OLD, before, { lists: { '/': before, '/sport/': sport(before) } }), {
      ...RULES,
      path: ['/sport/', RULES.path[1]],
    })
  const moved = pagesOf(NEW, after, {
    path: byNumber,
    lists: { '/': after, '/topics/town/': town(after), '/topics/games/': sport(after) },
  })
  const beside = `${NEW.list(sport(after), byNumber)}<aside>${after
    .slice(0, 4)
    .map((each) => `<a href="${byNumber(each)}">${each.title}</a>`)
    .join('')}</aside>`

  test.each([
    ['whose page has gone', moved],
    ['whose page leads to the front page', { ...moved, '/sport/': reply(301, { location: '/' }) }],
    [
      'whose page now has the whole site’s latest beside it',
      pagesOf(NEW, after, { path: byNumber, lists: { '/': after, '/sport/': beside } }),
    ],
    ['that is left with only a folder', pagesOf(NEW, after)],
  ])('%s', async (_, pages) => {
    const site = await ofSport()
    await site.become(pages)
    expect(essentials(site.items())).toEqual(expected(sport(after)))
  })

  test('that a mask picked from the front page', async () => {
    const site = await running(pagesOf(OLD, before), { ...RULES, path: ['/', 'href="(/sport/[^"]+html)"'] })
    await site.become(pagesOf(NEW, after, { path: ({ section, slug }) => `/news/${section}/${slug}/` }))
    expect(essentials(site.items())).toEqual(expected(sport(after)))
  })

  test('or, where nothing tells its stories from the rest, the repair is only proposed', async () => {
    const site = await ofSport()
    await site.become(pagesOf(NEW, after, { path: byNumber }))
    expect(site.items()).toEqual(site.first)
    expect(site.repair()).toMatchObject({ status: 'proposed', doubts: [expect.stringContaining('more of the site')] })
  })
})

describe('nothing is changed or proposed for', () => {
  const everywhere = (page) => Object.fromEntries(Object.keys(pagesOf(OLD, ALL)).map((path) => [path, page]))
  const offers = ['Cheap flights', 'Car insurance', 'Online casino', 'Credit cards'].map(
    (name, at) => `<li><a href="/search?q=${at}">${name}</a></li>`,
  )
  test.each([
    ['an outage', everywhere(reply(500))],
    ['a site that has gone', {}],
    [
      'a consent wall',
      everywhere(
        '<title>Before you continue</title><h1>We value your privacy</h1><p>We use cookies.</p><button>Accept all</button>',
      ),
    ],
    [
      'a maintenance page',
      everywhere('<title>Back soon</title><h1>Down for maintenance</h1><p>We will be back shortly.</p>'),
    ],
    [
      'a parked domain',
      {
        ...everywhere(`<h1>This domain is for sale</h1><ul>${offers.join('')}</ul>`),
        '/search': '<h1>Sponsored listings</h1>',
      },
    ],
  ])('%s, and the source carries on when it is over', async (_, pages) => {
    const site = await running()
    await site.become(pages)
    for (const hours of [1, 1]) await site.later(hours)
    expect((await site.later()).state).toBe('broken')
    expect([site.repair(), site.stored().revision, site.items()]).toEqual([null, 1, site.first])
    expect(await site.become(pagesOf(OLD, ALL))).toMatchObject({ state: 'ok', added: 2 })
    expect(site.stored().revision).toBe(1)
  })

  test('a site that has moved to another host', async () => {
    const [site, other] = [await running(), await serveSite(pagesOf(NEW, ALL), '127.0.0.2')]
    await site.become({
      '/': `<meta http-equiv="refresh" content="0; url=${other.origin}/"><a href="${other.origin}/">We have moved</a>`,
    })
    expect([site.repair(), site.stored().revision, other.requests]).toEqual([null, 1, []])
    await expect(findRepair(site.engine, 'site')).rejects.toThrow('127.0.0.2')
  })

  test('a new look that the rules survive', async () => {
    const site = await running()
    const shell = (title, main) =>
      NEW.shell(title, main).replace(/<h1.*?<\/h1>/, '<b class="x"></b><i class="y"></i><u class="z"></u>')
    expect(await site.become(pagesOf({ ...OLD, shell }, ALL))).toMatchObject({ state: 'ok', added: 2, problems: [] })
    expect([site.repair(), site.stored().revision]).toEqual([null, 1])
  })

  test('a newest story that was taken down, which is looked into once', async () => {
    const site = await running()
    await site.become(pagesOf(OLD, stories(1, 7)))
    const asked = site.timesAsked('/')
    expect(await site.later(48)).toMatchObject({ state: 'ok' })
    expect([site.repair(), site.timesAsked('/')]).toEqual([null, asked + 1])
  })

  test('a new look while the stories themselves are down', async () => {
    const site = await running(undefined, { ...RULES, structure: { begin: '<main>', ...RULES.structure } })
    const down = Object.fromEntries(ALL.map((each) => [OLD.path(each), reply(500)]))
    await site.become({ ...pagesOf({ ...OLD, shell: NEW.shell }, ALL), ...down })
    expect([site.repair(), site.stored().revision]).toEqual([null, 1])
  })

  test('rules that the operator has just saved, and that never worked', async () => {
    const site = await running()
    await site.save({ ...RULES, path: ['/', { css: 'li.mistyped' }] })
    await site.later()
    expect([(await site.later()).state, site.stored().revision]).toEqual(['broken', 2])
  })
})

describe('a repair is only proposed', () => {
  test('where the known stories have all gone; applied, it brings the new ones', async () => {
    const site = await running()
    const result = await site.become(pagesOf(NEW, stories(11, 18)))
    expect(codesOf(result)).toContain('repair-proposed')
    expect(site.repair()).toMatchObject({
      status: 'proposed',
      doubts: [expect.stringContaining('No stored item')],
      preview: { before: [] },
    })
    expect(site.repair().preview.after[0]).toMatchObject({ title: story(18).title })
    applyRepair(site.engine, 'site', 'operator')
    await site.later()
    expect(essentials(site.items())).toEqual(expected([...stories(1, 8), ...stories(11, 18)]))
  })

  test('where only a “most read” box can be found', async () => {
    const site = await running()
    await site.become(pagesOf(NEW, ALL, { lists: { '/': [2, 5, 1, 4, 3].map(story) } }))
    expect(site.repair()).toMatchObject({ status: 'proposed', doubts: [expect.stringContaining('newest')] })
  })

  test.each([
    ['it is dismissed', (site) => dismissRepair(site.engine, 'site')],
    ['the operator saves', (site) => site.save({ ...RULES, name: 'mine' })],
    ['the old design returns', (site) => site.become(pagesOf(OLD, ALL))],
  ])('until %s', async (_, act) => {
    const site = await running()
    await site.become(pagesOf(NEW, stories(11, 18)))
    await act(site)
    await site.later(48)
    expect(site.repair()).toBeNull()
    expect(() => applyRepair(site.engine, 'site', 'operator')).toThrow('no proposed repair')
  })
})

test('only what broke is changed', async () => {
  const site = await running()
  const text = (step) => `# Mine.
request: { headers: { X-Reader: me } }
filter: { exclude: [regatta] }
configurators:
  - path:
      - ${site.origin}/ # the front page
      - css: ${step}
    structure:
      title: h1 # never the banner
      content: .story
  - path: [${site.origin}/about]
`
  const about = { '/about': OLD.shell('About', WELCOME) }
  await saveDraft(site.engine, { id: 'site', text: text('li.teaser'), baseRevision: 1 })
  await site.become({ ...pagesOf(OLD, stories(1, 8)), ...about })
  await site.become({ ...pagesOf({ ...OLD, list: NEW.list }, ALL), ...about })
  expect(site.stored().text).toBe(text("'.card-name a'"))
})

test('an undone repair is not applied again', async () => {
  const site = await running()
  const { text } = site.stored()
  await site.become(pagesOf(NEW, ALL))
  undoRepair(site.engine, 'site')
  for (const hours of [1, 1, 200]) expect((await site.later(hours)).state).toBe('broken')
  await site.become(pagesOf({ ...NEW, list: (some, path) => NEW.list(some, path).replaceAll('card', 'tile') }, ALL))
  await site.later(200)
  expect(site.stored()).toMatchObject({ revision: 3, text })
  expect(site.repair()).toMatchObject({ status: 'proposed', doubts: [expect.stringContaining('undone')] })
})

test('a Save while the site is being read wins', async () => {
  const site = await running()
  const pages = pagesOf(NEW, ALL)
  const path = NEW.path(story(10))
  const saveOnce = () => {
    if (site.stored().revision === 1) void site.save({ ...RULES, name: 'mine' })
    return pages[path]
  }
  expect(await site.become({ ...pages, [path]: saveOnce })).toBeNull()
  expect([site.rules().name, site.stored().revision, site.repair()]).toEqual(['mine', 2, null])
})

test('pages that a half-broken step takes stay out of the feed, and stories stored with gaps are mended later', async () => {
  const site = await running()
  await site.become(pagesOf(NEW, stories(1, 8)))
  undoRepair(site.engine, 'site')
  const tags = ['/tag/boats/', '/archive/everything/']
  const teasers = (some) =>
    OLD.list(some, OLD.path) + tags.map((tag) => `<li class="teaser"><a href="${tag}">${tag}</a></li>`).join('')
  const halfway = (all, listed) => ({
    ...pagesOf(NEW, all, { lists: { '/': teasers(listed) } }),
    ...Object.fromEntries(
      tags.map((tag, at) => [tag, OLD.shell(tag, `<h1>Filed under ${tag}</h1>${OLD.list(all.slice(at), OLD.path)}`)]),
    ),
  })
  expect((await site.become(halfway(stories(1, 9), stories(1, 9)))).state).toBe('degraded')
  expect(site.items()).toHaveLength(9)
  expect(site.items()[0].published).toBeNull()

  await site.become(
    halfway(
      ALL,
      ALL.filter(({ n }) => n !== 9),
    ),
  )
  await findRepair(site.engine, 'site')
  applyRepair(site.engine, 'site', 'operator')
  await site.later()
  expect(essentials(site.items())).toEqual(expected(ALL))
})

test('attempts are bounded and backed off', async () => {
  const site = await running()
  const maze = Array.from({ length: 300 }, (_, at) => `<a href="/room-${at}/">Room ${at}</a>`).join(' ')
  const rooms = Array.from({ length: 300 }, (_, at) => [`/room-${at}/`, `<h1>Room ${at}</h1><nav>${maze}</nav>`])
  const asked = async (scan) => {
    const before = site.requests.length
    await scan()
    return site.requests.length - before
  }
  const first = await asked(() =>
    site.become({ '/': `<h1>Rooms</h1><nav>${maze}</nav>`, ...Object.fromEntries(rooms) }),
  )
  expect(first).toBeGreaterThan(2)
  expect(first).toBeLessThan(LIMITS.repairPages)
  const counts = []
  for (let hour = 0; hour < 24; hour++) counts.push(await asked(site.later))
  expect(counts.filter((count) => count > 2)).toHaveLength(6)
})
