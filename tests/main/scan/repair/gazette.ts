import { reply, savedSource } from '../../../support/engine'

const NOUNS = 'ferry bridge market lighthouse regatta library orchard quarry bakery chapel tramway museum'.split(' ')
const VERBS =
  'reopens widens flourishes darkens returns relocates ripens floods expands crumbles stalls celebrates'.split(' ')
const WORDS =
  `council harbour residents budget morning engineers winter visitors repairs meeting island traders volunteers
  weather season tickets children history railings funding evening pilots timber gardens letters neighbours`.split(
    /\s+/,
  )
const HOUR_MS = 3_600_000

function sentence(seed) {
  let state = seed * 7919 + 13
  const words = Array.from({ length: 16 }, () => {
    state = (state * 48_271) % 2_147_483_647
    return WORDS[state % WORDS.length]
  })
  return `The ${words.slice(0, 8).join(' ')}, and the ${words.slice(8).join(' ')}.`
}

/** Story `n` is published a day after story `n - 1`. Odd ones are sport. */
export function story(n) {
  const title = `The ${NOUNS[n % 12]} ${VERBS[(n + Math.floor(n / 12)) % 12]} after a long ${WORDS[n % WORDS.length]}`
  return {
    n,
    title,
    slug: title.toLowerCase().replaceAll(' ', '-'),
    section: n % 2 ? 'sport' : 'town',
    day: new Date(Date.parse('2026-01-13') + n * 24 * HOUR_MS).toISOString().slice(0, 10),
    author: ['Ada Pike', 'Tom Reed', 'Mia Voss'][n % 3],
    price: 1200.5 + n,
    paragraphs: [1, 2, 3].map((at) => `${sentence(n * 10 + at)} ${sentence(n * 10 + at + 5)}`),
  }
}

/** The newest first. */
export const stories = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => story(to - at))

const body = ({ paragraphs }) => paragraphs.map((text) => `<p>${text}</p>`).join('')
const spelled = ({ day }) => new Date(day).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' })

export const OLD = {
  path: ({ section, slug }) => `/${section}/${slug}.html`,
  shell: (title, main, menu = '') =>
    `<html lang="en"><title>${title} | Gazette</title><nav class="menu"><a href="/">Home</a>${menu}</nav><main>${main}</main></html>`,
  list: (some, path) =>
    `<ul class="teasers">${some.map((each) => `<li class="teaser"><a href="${path(each)}">${each.title}</a> <time>${each.day}</time></li>`).join('')}</ul>`,
  article: (each) => `<h1>${each.title}</h1><p class="byline"><b>${each.author}</b> <time>${each.day}</time></p>
    <div class="story">${body(each)}</div><p class="price">£${each.price.toFixed(2)}</p>`,
}

export const NEW = {
  path: OLD.path,
  shell: (title, main, menu = '') => `<html lang="en"><title>Gazette · ${title}</title>
    <div class="top"><h1 class="brand"><a href="/">Gazette</a></h1><div class="links" role="navigation">${menu}</div></div>
    <div class="view">${main}</div></html>`,
  list: (some, path) =>
    `<div class="river">${some.map((each) => `<div class="card"><h3 class="card-name"><a href="${path(each)}">${each.title}</a></h3><span class="when">${spelled(each)}</span></div>`).join('')}</div>`,
  article: (each) => `<h2 class="headline">${each.title}</h2>
    <div class="credits"><span class="writer">${each.author}</span> <span class="when">${spelled(each)}</span></div>
    <div class="prose">${body(each)}<div class="signup">Sign up for our letter, which comes every morning before the first boat.</div></div>
    <dl><dt>Cost</dt><dd class="cost">${each.price.toLocaleString('en', { minimumFractionDigits: 2 })} pounds</dd></dl>`,
}

/** A whole site. `lists` gives each listing's stories, or its markup. */
export function pagesOf(design, all, { lists = { '/': all }, path = design.path } = {}) {
  const menu = Object.keys(lists)
    .flatMap((at) => (at === '/' ? [] : `<a href="${at}">${at.replaceAll('/', ' ')}</a>`))
    .join('')
  return Object.fromEntries([
    ...Object.entries(lists).map(([at, some]) => [
      at,
      design.shell('News', Array.isArray(some) ? design.list(some, path) : some, menu),
    ]),
    ...all.map((each) => [path(each), design.shell(each.title, design.article(each), menu)]),
  ])
}

export const redirects = (all, to) =>
  Object.fromEntries(all.map((each) => [OLD.path(each), reply(301, { location: to(each) })]))

export const RULES = {
  path: ['/', { css: 'li.teaser' }],
  structure: { title: 'h1', published: '.byline time', author: '.byline b', content: '.story' },
}

/** A source that has been scanned once. `become` puts another site in the place of its own, and scans an hour later. */
export async function running(first = pagesOf(OLD, stories(1, 8)), configurators = RULES, settings = {}) {
  const pages = { ...first }
  const site = await savedSource(pages, configurators, settings)
  await site.scan()
  const later = (hours = 1) => {
    site.engine.clock.ms += hours * HOUR_MS
    return site.scan()
  }
  return {
    ...site,
    pages,
    first: site.items(),
    later,
    repair: () => site.engine.store.repairs.of(site.stored().key),
    rules: () => JSON.parse(site.stored().text).configurators[0],
    become(next) {
      for (const key of Object.keys(pages)) delete pages[key]
      Object.assign(pages, next)
      return later()
    },
  }
}

/** What a feed should hold for some stories. */
export const expected = (some) =>
  some
    .map(({ title, day, paragraphs }) => ({ title, day, text: paragraphs.join('\n\n') }))
    .sort((a, b) => a.day.localeCompare(b.day))

export const essentials = (items) =>
  items
    .map(({ title, published, text }) => ({ title, day: published?.slice(0, 10) ?? '', text }))
    .sort((a, b) => a.day.localeCompare(b.day))

export const PAGING = { next: '[rel=next]', pages: 1 }
export const PAGED_RULES = { ...RULES, path: ['/', { ...RULES.path[1], ...PAGING }] }

/** The `lists` of a listing at `at` that shows eight stories a page. */
export function paged(all, show, at = '/') {
  const address = (number) => (number === 0 ? at : `${at}?page=${number + 1}`)
  const count = Math.ceil(all.length / 8)
  return Object.fromEntries(
    Array.from({ length: count }, (_, number) => [
      address(number),
      show(all.slice(number * 8, number * 8 + 8)) +
        (number + 1 < count ? `<a rel="next" href="${address(number + 1)}">Older</a>` : ''),
    ]),
  )
}

/** A whole site with such a listing, and no menu. */
export function pagedSite(design, all, at = '/') {
  const lists = Object.entries(paged(all, (some) => design.list(some, design.path), at))
  return {
    ...pagesOf(design, all, { lists: {} }),
    ...Object.fromEntries(lists.map(([address, list]) => [address, design.shell('News', list)])),
  }
}
