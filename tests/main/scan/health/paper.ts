import { savedSource } from '../../../support/engine'

export const [HOUR_MS, DAY_MS] = [3_600_000, 86_400_000]
const WORDS = `ferry bridge market harbour council school railway library orchard theatre lifeboat quarry festival
  bakery museum island tunnel chapel meadow lighthouse vineyard stadium hospital`.split(/\s+/)

const word = (n, step) => `${WORDS[(n * step + step) % WORDS.length]}`
const headlineOf = (n) => `The ${word(n, 1)} and the ${word(n, 7)}, chapter${n} volume${n}`
const textOf = (n) => Array.from({ length: 90 }, (_, at) => `${word(n + at, 5)}${n}x${at}`).join(' ')

export const teaser = ({ path, title }) => `<li><a href="${path}">${title}</a></li>`
export const newsList = (stories) => `<ul class="news">${stories.map(teaser).join('')}</ul>`
export const storyPage = ({ title, text, day, author, price }) =>
  `<title>${title}</title><h1>${title}</h1>${day ? `<time>${day}</time>` : ''}${author ? `<meta name="author" content="${author}">` : ''}
   <div class="story"><p>${text}</p></div><b class="price">${price}</b>`

const RULES = {
  path: ['/', { css: '.news a' }],
  structure: { title: 'h1', published: 'time', content: '.story', fields: { price: '.price' } },
}

/** A saved source on a paper that has published a story a day, and whose templates a test may replace. */
export async function paper(rules = RULES, settings = {}) {
  const stories = []
  const design = { listing: (all) => newsList(all.slice(0, 12)), article: storyPage }
  const pages = { '/': () => design.listing(stories) }
  const site = await savedSource(pages, rules, settings)
  const { clock } = site.engine

  function publish(count, changes = {}) {
    for (let left = count; left > 0; left--) {
      const n = stories.length + 1
      clock.ms += DAY_MS
      const day = new Date(clock.ms).toISOString().slice(0, 10)
      const usual = { path: `/n/${n}`, title: headlineOf(n), text: textOf(n), day, author: 'Ann Weaver', price: n }
      const story = { ...usual, ...(typeof changes === 'function' ? changes(n) : changes) }
      stories.unshift(story)
      pages[story.path] = story.page ?? (() => design.article({ ...story, ...story.shown }))
    }
  }

  /** Publishes a story and scans, that many times. Gives each scan's state and problem codes. */
  async function days(count, changes = {}) {
    const seen = []
    for (let left = count; left > 0; left--) {
      publish(1, changes)
      seen.push(verdictOf(await site.scan()))
    }
    return seen
  }

  publish(12)
  await site.scan()
  return {
    ...site,
    clock,
    design,
    pages,
    stories,
    publish,
    days,
    verdict: async (...args) => verdictOf(await site.scan(...args)),
  }
}

/** What a repair adds is left out. */
const verdictOf = ({ state, problems }) =>
  [state, ...problems.map(({ code }) => code).filter((code) => !code.startsWith('repair'))].join(' ')
