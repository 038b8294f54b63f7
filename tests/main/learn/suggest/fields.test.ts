import { describe, expect, test } from 'vitest'
import { DATED, daysOf, layout, pagesOf, STORIES, storyMarkup, suggested } from './site'

const SIX = STORIES.slice(0, 6)
const undated = ({ title }, href) => `<div class="teaser"><h2><a href="${href}">${title}</a></h2></div>`
const withMain = (main, options?) => (story) => layout(story.title, main(story), options?.(story))
const plain = ({ title, body }) => `<h1>${title}</h1><div class="story">${body}</div>`
const stamped = (stamp) => (story) => ({ head: `<meta property="article:published_time" content="${stamp(story)}">` })

test('a plain site gets the rules that a person would write', async () => {
  const { source, step, structure } = await suggested(pagesOf())
  expect(source).toMatchObject({ title: 'Quay Post', language: 'en' })
  expect(step).toEqual({ css: '.teaser h2 a' })
  expect(structure).toEqual({ title: 'h1', published: 'time', content: '.story' })
})

test.each([
  [
    'the site’s name is the first heading',
    (story) => `<title>Quay Post</title><h1>Quay Post</h1><h2>${story.title}</h2>${story.body}`,
  ],
  [
    'the heading holds a badge',
    (story) => `<title>Quay Post</title><h1>${story.title} <small>Members only</small></h1>${story.body}`,
  ],
  ['only the listing has it', (story) => `<title>Quay Post</title><div>${story.body}</div>`],
  [
    'only <title> has it, joined to the site’s name',
    (story) => `<title>${story.title}~Quay Post</title><div>${story.body}</div>`,
  ],
])('the title is right where %s', async (_, article) => {
  const { items } = await suggested(pagesOf({ article }))
  expect(items.map(({ title }) => title)).toEqual(SIX.map(({ title }) => title))
})

test.each([
  [
    'in both headings',
    ({ title, printed }) => `${title} <small>${printed}</small>`,
    ({ title, printed, body }) => layout(title, `<h1>${title} <small>${printed}</small></h1>${body}`),
  ],
  [
    'in the link, and the section’s name heads the article',
    ({ title, printed }) => `${printed}: ${title}`,
    ({ title, body }) => layout('', `<h1>News</h1><h2>${title}</h2>${body}`),
  ],
])('the title does without a date that is %s', async (_, headline, article) => {
  const { items } = await suggested(
    pagesOf({ entry: (story, href) => undated({ title: headline(story) }, href), article }),
  )
  expect(items.map(({ title }) => title)).toEqual(SIX.map(({ title }) => title))
})

test('one date on every article needs a look', async () => {
  const article = withMain((story) => storyMarkup({ ...SIX[0], title: story.title, body: story.body }))
  expect((await suggested(pagesOf({ entry: undated, article }))).warnings).toMatchObject([{ code: 'same-date' }])
})

test('a headline that is cut short does not replace the title', async () => {
  const { items } = await suggested(
    pagesOf({ entry: (story, href) => undated({ title: `${story.title.slice(0, 24)}…` }, href) }),
  )
  expect(items.map(({ title }) => title)).toEqual(SIX.map(({ title }) => title))
})

describe('the day is right where', () => {
  const slashed = (order) => (story) => {
    const [y, m, d] = story.day.split('-')
    return `<h1>${story.title}</h1><p class="date">${order === 'dmy' ? `${d}/${m}` : `${m}/${d}`}/${y}</p><div class="story">${story.body}</div>`
  }
  const built = stamped(() => '2026-03-01T04:00:00Z')

  test.each([
    ['only the listing has it', { article: withMain(plain) }, { step: { entry: { published: '.when' } } }],
    [
      'the metadata has the site’s last build',
      { article: withMain(plain, built) },
      { step: { entry: { published: '.when' } } },
    ],
    [
      'the page shows it, against its metadata',
      { article: withMain(storyMarkup, built) },
      { structure: { published: 'time' } },
    ],
    [
      'only the address is right',
      {
        entry: undated,
        address: ({ day, slug }) => `/${day.replaceAll('-', '/')}/${slug}/`,
        article: withMain(plain, built),
      },
      { step: { entry: { published: { attr: 'href' } } } },
    ],
    ['the day comes first', { entry: undated, article: withMain(slashed('dmy')) }, { source: { dateOrder: 'dmy' } }],
    ['the month comes first', { entry: undated, article: withMain(slashed('mdy')) }, { source: { dateOrder: 'mdy' } }],
  ])('%s', async (_, site, expected) => {
    const suggestion = await suggested(pagesOf(site))
    expect(suggestion).toMatchObject(expected)
    expect(daysOf(suggestion.items)).toEqual(SIX.map(({ day }) => day))
  })

  test('the listing has it wrong', async () => {
    const entry = (story, href) =>
      `<div class="teaser"><h2><a href="${href}">${story.title}</a></h2><time>${story.day.slice(0, 8)}01</time></div>`
    const { items } = await suggested(pagesOf({ count: 12, entry }))
    expect(daysOf(items)).toEqual(STORIES.map(({ day }) => day))
  })
})

test('a site with no dates, or only its clock, needs a look', async () => {
  const clock = stamped(() => '2026-03-15T11:59:58Z')
  const { items, warnings, text } = await suggested(pagesOf({ entry: undated, article: withMain(plain, clock) }))
  expect(daysOf(items)).toEqual(SIX.map(() => undefined))
  expect(warnings).toMatchObject([{ code: 'no-date' }])
  expect(text).toContain('# Needs a look: No date was found')
})

test.each([
  ['es', '+01:00', 'Europe/Madrid'],
  ['en', '+09:00', 'Asia/Tokyo'],
  ['en', '-05:00', 'America/New_York'],
  ['de', 'Z', undefined],
  ['de', '+00:00', undefined],
])('a site in %s with timestamps in %s has the zone %s', async (lang, offset, timezone) => {
  const options = (story) => ({ ...stamped(({ day }) => `${day}T10:30:00${offset}`)(story), lang })
  const { source, items } = await suggested(pagesOf({ article: withMain(storyMarkup, options) }))
  expect(source.timezone).toBe(timezone)
  expect(Date.parse(items[0].published)).toBe(Date.parse(`${SIX[0].day}T10:30:00${offset}`))
})

test('a language code that is none is left out', async () => {
  const options = { lang: 'jp' }
  const { source } = await suggested(
    pagesOf({ listing: (entries) => layout('', entries, options), article: withMain(storyMarkup, () => options) }),
  )
  expect(source.language).toBeUndefined()
})

test.each([
  ['a share bar', (body) => `${body}<div class="share"><a href="/x">Share</a></div>`, ['.share']],
  [
    'a named plea',
    (body) => `<div class="plea">We need your support to keep the quay informed all year.</div>${body}`,
    ['.plea'],
  ],
  [
    'a plain last line (with brackets)',
    (body) => `${body}<p>Letters go to the editor (first floor) and are read every single morning.</p>`,
    ['p:contains("Letters go to the editor")'],
  ],
])('the body loses %s', async (_, framed, remove) => {
  const article = withMain((story) => storyMarkup({ ...story, body: framed(story.body) }))
  const { structure, items } = await suggested(pagesOf({ address: DATED, article }))
  expect(structure.content).toEqual({ css: '.story', remove })
  expect(items.map(({ text }) => text)).toEqual(SIX.map(({ text }) => text))
})

test('no rule names a hashed class', async () => {
  const article = withMain(
    ({ title, body }) =>
      `<div class="css-8f3k1"><h1 class="sc-bdVaJa">${title}</h1><div class="css-1x9k2">${body}</div></div>`,
  )
  const { text, items } = await suggested(pagesOf({ article }))
  expect(text).not.toMatch(/css-|sc-/)
  expect(items.map((item) => item.text)).toEqual(SIX.map((story) => story.text))
})

test('the site’s name is no author, and its picture no article’s', async () => {
  const head = '<meta name="author" content="Quay Post"><meta property="og:image" content="/quay.jpg">'
  const { items } = await suggested(pagesOf({ article: withMain(storyMarkup, () => ({ head })) }))
  expect(items).toMatchObject(SIX.map(() => ({ author: null, image: null })))
})

test.each([
  ['anonymous', '', null],
  ['admin', '<p class="byline">By admin</p>', null],
  ['anonymous', '<p class="byline">Posted on Jan 16, 2026</p>', null],
  ['anonymous', '<p class="byline">By Harbour Desk</p>', 'Harbour Desk'],
  ['Harbour Desk', '', 'Harbour Desk'],
])('where every page states the author %s and shows “%s”, it is %s', async (name, byline, author) => {
  const main = (story) => storyMarkup(story).replace('</h1>', `</h1>${byline}`)
  const article = withMain(main, () => ({ head: `<meta name="author" content="${name}">` }))
  expect((await suggested(pagesOf({ article }))).items).toMatchObject(SIX.map(() => ({ author })))
})

test.each([
  ['beside the article', (story, side) => `<div>${plain(story)}</div>${side}`],
  ['after the text', (story, side) => plain(story) + side],
])('a date that every page has in a box %s is not taken', async (_, main) => {
  const side = '<div class="col"><h3>Next meeting</h3><time datetime="2026-01-09">9 January 2026</time></div>'
  const { items, warnings } = await suggested(
    pagesOf({ entry: undated, article: withMain((story) => main(story, side)) }),
  )
  expect(daysOf(items)).toEqual(SIX.map(() => undefined))
  expect(warnings).toMatchObject([{ code: 'no-date' }])
})

describe('a date with no year', () => {
  const yearless = ({ printed }) => printed.replace(' 2026', '')
  const shown = (open, close) =>
    withMain((story) => plain(story).replace('</h1>', `</h1>${open}${yearless(story)}${close}`))
  const listed =
    (names, dateOf = yearless) =>
    (story, href) =>
      `<div class="teaser"><h2><a href="${href}">${story.title}</a></h2><span class="${names}">${dateOf(story)}</span></div>`
  const [marked, bare] = [shown('<time>', '</time>'), withMain(plain)]
  const address = ({ slug }) => `/2019/${slug}/`
  const listing = (entries) => layout('', `<h2>2019</h2>${entries}`)

  test.each([
    ['on the article has its address’s', { entry: undated, article: marked, address }, '2019'],
    [
      'on the article has its entry’s',
      { entry: listed('when', (story) => `${yearless(story)} 2019`), article: marked },
      '2019',
    ],
    ['in the listing has its address’s', { entry: listed('date'), article: bare, address }, '2019'],
    ['in the listing has its heading’s', { entry: listed('date'), article: marked, listing }, '2019'],
    ['unmarked on the article is the latest', { entry: undated, article: shown('<p class="when">', '</p>') }, '2026'],
    ['unmarked in the listing is the latest', { entry: listed('when'), article: bare }, '2026'],
  ])('%s', async (_, site, year) => {
    const { items } = await suggested(pagesOf(site))
    expect(daysOf(items)).toEqual(SIX.map(({ day }) => day.replace('2026', year)))
  })
})

test('a one-line post is the text, without its subtitle, its tags or its comments', async () => {
  const lineOf = ({ subject }) => `The ${subject} opens again on Monday, we hear.`
  const main = (story) => `<div><h1>${story.title}</h1><p class="subtitle">A word on the ${story.subject}</p>
    <p>${lineOf(story)}</p><p>Tags: <a href="/t/${story.subject}">${story.subject}</a>, <a href="/t/quay">quay</a></p></div>
    <div><h3>Your say</h3>${['Gull', 'Tern', 'Skua'].map((name) => `<div><b>${name}</b> <i>${story.printed}</i>${story.body}</div>`).join('')}</div>`
  const { items } = await suggested(pagesOf({ article: withMain(main) }))
  expect(items.map(({ text }) => text)).toEqual(SIX.map(lineOf))
})
