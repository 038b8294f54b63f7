import { describe, expect, test } from 'vitest'
import { reply } from '../../../support/engine'
import { DATED, daysOf, entriesOf, FLAT, layout, pagesOf, STORIES, storyMarkup, suggested, titlesOf } from './site'

const [FIRST] = STORIES
const SIX = STORIES.slice(0, 6)
const bare = ({ title }, href) => `<li><a href="${href}">${title}</a></li>`
const rows = (entry) => ({ entry, listing: (entries) => layout('', `<ul>${entries}</ul>`) })
const STANDING = ['who-we-are', 'code-of-conduct', 'how-to-find-us']
const withPlainMenu = (main) =>
  `<div id="top"><ul>${STANDING.map((slug) => bare({ title: slug }, `/${slug}/`)).join('')}</ul></div><div id="text">${main}</div>`
const promotions = ['Moorings', 'Boat hire', 'Winter storage']
  .map(
    (name, at) =>
      `<div class="offer"><h2><a href="/services/s${at}/">${name}</a></h2><p>Ask at the office about our rates.</p></div>`,
  )
  .join('')
const services = Object.fromEntries(
  [0, 1, 2].map((at) => [
    `/services/s${at}/`,
    layout(`Service ${at}`, `<h1>Service ${at}</h1><p>It costs ${at} pounds.</p>`),
  ]),
)

describe('the step takes every story and nothing else', () => {
  test.each([
    ['teasers with tags and authors, at flat addresses', pagesOf()],
    ['teasers at dated addresses', pagesOf({ address: DATED })],
    ['stories known by a query', pagesOf({ address: (story) => `/read.php?id=${700 + STORIES.indexOf(story)}` })],
    ['a bare archive', pagesOf({ entry: bare, listing: (entries) => layout('', `<ul>${entries}</ul>`) })],
    [
      'cards that are links, with hashed classes',
      pagesOf({
        entry: ({ title, printed }, href) =>
          `<a class="css-1x9k2" href="${href}"><h3>${title}</h3><i>${printed}</i></a>`,
      }),
    ],
    [
      'a featured story above the list',
      pagesOf({
        listing: () =>
          layout(
            '',
            `<section class="splash"><h1><a href="${FLAT(FIRST)}">${FIRST.title}</a></h1></section><div>${entriesOf(SIX.slice(1))}</div>`,
          ),
      }),
    ],
    [
      'recent posts that go on where a short list ends',
      pagesOf({
        count: 3,
        listing: (entries) => layout('', entries, { aside: `<ul class="recent">${entriesOf(SIX, FLAT, bare)}</ul>` }),
      }),
    ],
    [
      'whole posts with permalinks',
      pagesOf({
        address: DATED,
        entry: ({ title, body, printed }, href) =>
          `<div class="post"><h3>${title}</h3>${body}<p>By <a href="/author/ann/">Ann</a> on <a href="${href}">${printed}</a></p></div>`,
      }),
    ],
    [
      'whole posts whose only link says “Permalink”',
      pagesOf({
        entry: ({ title, body, printed }, href) =>
          `<div class="post"><h3>${title}</h3><i>${printed}</i>${body}<p><a href="/author/ann/">Ann</a> <a href="${href}">Permalink</a></p></div>`,
      }),
    ],
    [
      'archive, share and other sites’ links of the same shape',
      pagesOf({
        address: DATED,
        entry: ({ title }, href) =>
          `<article><h2><a href="${href}">${title}</a></h2><a href="${href}?share=mail">Share this story by mail</a></article>`,
        listing: (entries) =>
          layout('', entries, {
            aside:
              '<a href="/2026/01/">January 2026</a> <a href="http://127.0.0.2:9/2026/01/what-others-say/">What others say of us</a>',
          }),
      }),
    ],
    [
      'promotions beside the news',
      {
        ...services,
        ...pagesOf({
          address: DATED,
          listing: (entries) => layout('', `<div>${promotions}</div><div>${entries}</div>`),
        }),
      },
    ],
    [
      'a featured card with no heading',
      pagesOf({
        listing: () =>
          layout(
            '',
            `<p class="splash"><a href="${FLAT(FIRST)}">${FIRST.title}</a></p><div>${entriesOf(SIX.slice(1))}</div>`,
          ),
      }),
    ],
    [
      'bare links to earlier stories under the teasers',
      pagesOf({
        count: 4,
        listing: (entries) => layout('', `<div>${entries}</div><ul>${entriesOf(SIX.slice(4), FLAT, bare)}</ul>`),
      }),
    ],
    [
      'a list that only its heading tells from another',
      pagesOf({
        entry: bare,
        listing: (entries) =>
          layout(
            '',
            `<h3>Friends</h3><ul><li><a href="http://127.0.0.2:9/">Pier</a></li></ul><h3>Writing</h3><ul>${entries}</ul>`,
          ),
      }),
    ],
    [
      'a menu that is marked up as the list is',
      {
        ...Object.fromEntries(
          STANDING.map((slug) => [`/${slug}/`, withPlainMenu(`<h1>${slug}</h1><p>All about ${slug}.</p>`)]),
        ),
        ...pagesOf({
          entry: bare,
          listing: (entries) => withPlainMenu(`<ul>${entries}</ul>`),
          article: (story) => withPlainMenu(storyMarkup(story)),
        }),
      },
    ],
    [
      'a front page whose offers outweigh its bare list',
      {
        ...services,
        ...pagesOf({
          address: ({ subject }) => `/${subject}/`,
          entry: ({ subject }, href) => `<li><a href="${href}">The new ${subject} plan</a></li>`,
          listing: (entries) => layout('', `<div>${promotions}</div><ul>${entries}</ul>`),
        }),
      },
    ],
    [
      'links of one word',
      pagesOf({
        address: ({ subject }) => `/${subject}/`,
        ...rows(({ subject }, href) => bare({ title: subject }, href)),
      }),
    ],
    ['links that are dates', pagesOf(rows(({ day }, href) => bare({ title: day }, href)))],
    [
      'links at the end of a sentence',
      pagesOf(
        rows(
          ({ title, printed }, href) =>
            `<li>Published by the harbour committee on ${printed}: <a href="${href}">${title}</a></li>`,
        ),
      ),
    ],
    [
      'addresses that are only a day',
      pagesOf({
        address: ({ day }) => `/${day.replaceAll('-', '/')}/`,
        ...rows(({ subject }, href) => bare({ title: `The ${subject}` }, href)),
      }),
    ],
    [
      'headlines that lead to other sites, over permalinks',
      pagesOf({
        address: DATED,
        entry: ({ title, slug, body, printed }, href) =>
          `<article><h2><a href="http://127.0.0.2:9/${slug}">${title}</a></h2>${body}<a href="${href}">${printed}</a></article>`,
      }),
    ],
    [
      'short posts above long teasers',
      pagesOf({
        article: (story) => {
          const others = STORIES.filter((each) => each !== story).slice(0, 3)
          const teasers = entriesOf(
            others,
            FLAT,
            ({ title, body }, href) => `<article><h2><a href="${href}">${title}</a></h2>${body}</article>`,
          )
          return layout(
            story.title,
            `<article>${storyMarkup({ ...story, body: `<p>More on the ${story.subject} soon.</p>` })}</article><div>${teasers}</div>`,
          )
        },
      }),
    ],
    [
      'a standing page at the end of the list',
      {
        '/tour/': layout('Tour', `<h1>Tour</h1><div class="story">${STORIES[9].body}</div>`),
        ...pagesOf({
          address: DATED,
          entry: bare,
          listing: (entries) => layout('', `<ul>${entries}${bare({ title: 'Tour' }, '/tour/')}</ul>`),
        }),
      },
    ],
    [
      'a forum’s board',
      pagesOf({
        address: (story) => `/topic.php?t=${STORIES.indexOf(story) + 40}`,
        entry: ({ title, day }, href) =>
          `<tr><td><a class="topic" href="${href}">${title}</a></td><td><a href="/member.php?u=${day.slice(-2)}">ann</a></td><td>${day} 10:15</td></tr>`,
        listing: (entries) => layout('', `<table>${entries}</table>`),
      }),
    ],
  ])('%s', async (_, pages) => {
    const { items, asked, warnings } = await suggested(pages)
    expect(titlesOf(items)).toEqual(titlesOf(SIX))
    expect(daysOf(items).sort()).toEqual(SIX.map(({ day }) => day).sort())
    expect(warnings).toEqual([])
    expect(asked.length).toBeLessThanOrEqual(15)
  })

  test.each([
    ['flat', FLAT],
    ['dated', DATED],
    ['in sections', (story) => `/${STORIES.indexOf(story) < 6 ? 'town' : 'sport'}/${story.slug}/`],
  ])('tomorrow too, where addresses are %s', async (_, address) => {
    const pages = pagesOf({ address })
    const { run } = await suggested(pages)
    pages['/'] = layout('', entriesOf(STORIES.slice(6), address), {
      menu: '<a href="/advertise-with-us/">Advertise</a>',
    })
    pages['/advertise-with-us/'] = pages['/about/']
    expect(titlesOf(await run())).toEqual(titlesOf(STORIES.slice(6)))
  })

  test('and not what tomorrow’s summary refers to', async () => {
    const entry = ({ title, printed }, href) =>
      `<h3>${title}</h3><p>${printed}</p><p><a href="${href}">Read on »</a></p>`
    const pages = pagesOf({ entry })
    const { run } = await suggested(pages)
    pages['/'] = layout('', `<p>See <a href="/about/">who we are</a>.</p>${entriesOf(SIX, FLAT, entry)}`)
    expect(titlesOf(await run())).toEqual(titlesOf(SIX))
  })

  test.each(['', '?utm_source=box'])('a section does without the stories that every page teases%s', async (query) => {
    const aside = `<ol class="popular">${entriesOf(STORIES.slice(10), (story) => DATED(story) + query, bare)}</ol>`
    const pages = pagesOf({
      at: '/town/',
      count: 10,
      address: DATED,
      listing: (entries) => layout('Town', entries, { aside }),
      article: (story) => layout(story.title, storyMarkup(story), { aside }),
    })
    expect(titlesOf((await suggested(pages, '/town/')).items)).toEqual(titlesOf(STORIES.slice(0, 10)))
  })

  test('dead links, a document and a stray page do not derail it', async () => {
    const pages = pagesOf({ count: 8 })
    pages[FLAT(STORIES[0])] = reply(404)
    pages[FLAT(STORIES[4])] = reply(200, { 'content-type': 'application/pdf' }, '%PDF')
    pages[FLAT(STORIES[7])] = '<title>Gallery</title><ul class="pictures"><li><img src="/a.jpg"></ul>'
    const { structure } = await suggested(pages)
    expect(structure).toEqual({ title: 'h1', published: 'time', content: '.story' })
  })

  test('documents are items, dated by their entries', async () => {
    const pages = pagesOf({ address: ({ slug }) => `/files/${slug}.pdf` })
    for (const { slug } of STORIES)
      pages[`/files/${slug}.pdf`] = reply(200, { 'content-type': 'application/pdf' }, '%PDF')
    const { items, list } = await suggested(pages)
    expect(items).toMatchObject(SIX.map(({ title }) => ({ title, enclosure: { type: 'application/pdf' } })))
    expect(daysOf(items)).toEqual(SIX.map(({ day }) => day))
    expect(list.label).toBe('Documents')
  })
})

describe('pagination', () => {
  const numbers = (at, href) =>
    [1, 2, 3].map((n) => (n === at ? `<li class="here">${n}</li>` : `<li><a href="${href(n)}">${n}</a></li>`))
  const path = (n) => (n === 1 ? '/' : `/page/${n}/`)
  const query = (n) => (n === 1 ? '/' : `/?start=${4 * (n - 1)}`)
  const onward = (markup) => (at, href) =>
    (at > 1 ? `<a class="turn" href="${href(at - 1)}">Takaisin</a>` : '') + (at < 3 ? markup(href(at + 1)) : '')

  test.each([
    ['by rel', path, onward((href) => `<a rel="next" href="${href}">→</a>`)],
    ['by a class', query, onward((href) => `<a class="older" href="${href}">→</a>`)],
    [
      'by words of any language, where both ways look alike',
      path,
      onward((href) => `<a class="turn" href="${href}">Vanhemmat</a>`),
    ],
    ['by numbers alone', query, (at, href) => `<ul class="pager">${numbers(at, href).join('')}</ul>`],
  ])('%s', async (_, href, pager) => {
    const pages = pagesOf()
    for (const n of [1, 2, 3])
      pages[href(n)] = layout('', `<div>${entriesOf(STORIES.slice(4 * n - 4, 4 * n))}</div>${pager(n, href)}`)
    const { items, step } = await suggested(pages)
    expect(titlesOf(items)).toEqual(titlesOf(STORIES))
    expect(step.pages).toBe(3)
  })

  test.each(['/page/2/', '/index2.html', '/?page=2'])('starts at the first page where %s was pasted', async (later) => {
    const { start, warnings } = await suggested(
      { ...pagesOf(), [later]: layout('', entriesOf(STORIES.slice(6))) },
      later,
    )
    expect(start).toBe('/')
    expect(warnings).toEqual([])
  })

  test('stays on a numbered page whose list is its own', async () => {
    const pages = { ...pagesOf({ at: '/page7.html' }), ...services, '/': layout('', promotions) }
    expect((await suggested(pages, '/page7.html')).start).toBe('/page7.html')
  })

  test('is left out where the next page is dead', async () => {
    const { step } = await suggested(
      pagesOf({ listing: (entries) => layout('', `${entries}<a rel="next" href="/page/2/">Older</a>`) }),
    )
    expect(step).toEqual({ css: '.teaser h2 a' })
  })
})

describe('the listing is found', () => {
  const section = pagesOf({ at: '/ajankohta/', address: ({ slug }) => `/ajankohta/${slug}/` })
  const home = layout('', promotions, { menu: '<a href="/ajankohta/">Ajankohta</a>' })

  test.each([
    ['behind a menu’s link that has no known word', { ...section, ...services, '/': home }, '/'],
    ['from one of its articles', { ...section, '/': home }, `/ajankohta/${FIRST.slug}/`],
    ['after a redirect', { ...section, '/': reply(302, { location: '/ajankohta/' }) }, '/'],
    ['after a refresh', { ...section, '/': '<meta http-equiv="refresh" content="0; url=/ajankohta/">' }, '/'],
    ['inside a frame', { ...section, '/': '<frameset><frame src="/about/"><frame src="/ajankohta/"></frameset>' }, '/'],
    ['behind a choice of languages', { ...section, ...services, '/': '<a href="/fi/">Suomi</a>', '/fi/': home }, '/'],
  ])('%s', async (_, pages, path) => {
    const { start, items, asked } = await suggested(pages, path)
    expect(start).toBe('/ajankohta/')
    expect(titlesOf(items)).toEqual(titlesOf(SIX))
    expect(asked.length).toBeLessThanOrEqual(15)
  })

  test('beside a manual’s longer table of contents', async () => {
    const chapters = STORIES.map(({ subject }) => ({
      slug: `docs/how-to-run-a-${subject}`,
      title: `How to run a ${subject} from day to day`,
    }))
    const framed = (main) => `<div><ul>${entriesOf(chapters, FLAT, bare)}</ul></div><div>${main}</div>`
    const pages = {
      ...Object.fromEntries(
        chapters.map((each, at) => [FLAT(each), framed(`<h1>${each.title}</h1>${STORIES[at].body}`)]),
      ),
      ...pagesOf({
        at: '/blog/',
        count: 3,
        address: ({ slug }) => `/blog/${slug}/`,
        entry: ({ title }, href) => `<p><a href="${href}">${title}</a></p>`,
        listing: framed,
        article: (story) => framed(storyMarkup(story)),
      }),
    }
    expect(titlesOf((await suggested(pages, '/blog/')).items)).toEqual(titlesOf(SIX.slice(0, 3)))
  })

  test('past a folder whose own links are dead', async () => {
    const address = ({ slug }) => `/news/${slug}/`
    const stale = layout(
      '',
      entriesOf(SIX, ({ slug }) => `/news/${slug}-of-old/`),
    )
    expect((await suggested({ ...pagesOf({ address }), '/news/': stale }, address(FIRST))).start).toBe('/')
  })

  test('and another list is had by its id', async () => {
    const { otherLists, ask } = await suggested({ ...section, ...services, '/': home })
    expect(otherLists).toMatchObject([{ count: 3, headlines: ['Moorings', 'Boat hire', 'Winter storage'] }])
    const other = await ask(otherLists[0].id)
    expect(other.items.map(({ link }) => new URL(link).pathname)).toEqual(Object.keys(services))
  })

  test('also on another page than the start', async () => {
    const { list, ask, text } = await suggested({ ...section, ...services, '/': home })
    expect((await ask(list.id)).text).toBe(text)
  })
})

test('a list that is chosen gives its own links alone, and is known by its heading', async () => {
  const news = ({ slug }) => `/news/2026/${slug}`
  const recipe = ({ slug }) => `/recipes/${slug}.html`
  const recipes = STORIES.slice(6, 10)
  const headed =
    (tag) =>
    ({ title }, href) =>
      `<li><${tag}><a href="${href}">${title}</a></${tag}></li>`
  const listing = (entries) =>
    layout(
      '',
      `<section class="news"><h2>Latest news</h2><ul>${entries}</ul></section>
    <div class="kitchen"><h2>From the kitchen</h2><ol>${entriesOf(recipes, recipe, headed('h4'))}</ol></div>`,
    )
  const pages = { ...pagesOf({ address: recipe }), ...pagesOf({ address: news, entry: headed('h3'), listing }) }
  const { list, otherLists, ask } = await suggested(pages)
  expect([list.label, otherLists]).toMatchObject(['Latest news', [{ label: 'From the kitchen', count: 4 }]])
  expect(titlesOf((await ask(otherLists[0].id)).items)).toEqual(titlesOf(recipes))
  expect(titlesOf((await ask(list.id)).items)).toEqual(titlesOf(SIX))
})

test('messages without links are cut from the page itself', async () => {
  const notices = SIX.map(
    ({ title, printed, body }) =>
      `<div class="notice"><h3>${title}</h3><span class="date">${printed}</span>${body}</div>`,
  )
  const { items, step } = await suggested({ '/notices': layout('Notices', notices.join('')) }, '/notices')
  expect(step).toBeUndefined()
  expect(items).toMatchObject(SIX.map(({ title, text }) => ({ title, text })))
})

test('a list whose pages are closed gives its entries, with a warning', async () => {
  const { items, warnings, asked } = await suggested(pagesOf({ count: 12, article: () => reply(403) }))
  expect(titlesOf(items)).toEqual(titlesOf(STORIES))
  expect(warnings).toMatchObject([{ code: 'listing-only', message: expect.stringContaining('403') }])
  expect(asked).toHaveLength(7)
})
