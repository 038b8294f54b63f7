import { browse } from '../../../../src/main/scan/browse'
import { suggest } from '../../../../src/main/scan/discover/suggest'
import { sourceOrThrow } from '../../../../src/shared/source/read'
import { serveSite, testEngine } from '../../../support/engine'

const SUBJECTS = 'ferry bridge market lighthouse library orchard regatta quarry bakery choir tramway chapel'.split(' ')

/** Newest first, a few days apart. */
export const STORIES = SUBJECTS.map((subject, at) => {
  const day = new Date(Date.UTC(2026, 1, 27 - 4 * at)).toISOString().slice(0, 10)
  const paragraphs = [
    `The ${subject} was the talk of the quay this week, after ${at + 3} neighbours wrote to the council about its future.`,
    `Those who run the ${subject} say that they have a plan, and that it will be shown to the town before the summer comes.`,
    `Nobody on the committee would put a price on the ${subject}, although one member guessed at a rather large sum.`,
  ]
  return {
    subject,
    slug: `new-plan-for-the-${subject}`,
    title: `New plan for the ${subject} divides the town`,
    day,
    printed: new Date(day).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' }),
    body: paragraphs.map((text) => `<p>${text}</p>`).join(''),
    text: paragraphs.join('\n\n'),
  }
})

export const FLAT = ({ slug }) => `/${slug}/`
export const DATED = ({ slug, day }) => `/${day.slice(0, 4)}/${day.slice(5, 7)}/${slug}/`

export const layout = (title, main, { head = '', menu = '', aside = '', lang = 'en' } = {}) => `<!doctype html>
<html lang="${lang}"><head><title>${title ? `${title} | ` : ''}Quay Post</title>${head}</head><body>
<nav><a href="/">Quay Post</a> <a href="/about/">About</a> <a href="/contact/">Contact</a> ${menu}</nav>
<main>${main}</main>${aside && `<aside>${aside}</aside>`}<footer>Printed on the quay.</footer></body></html>`

const teaser = (story, href) => `<div class="teaser"><h2><a href="${href}">${story.title}</a></h2>
<span class="when">${story.printed}</span> <a href="/tag/${story.subject}/">${story.subject}</a>
<a href="/author/ann/">Ann Reed</a></div>`

export const storyMarkup = ({ title, day, printed, body }) =>
  `<h1>${title}</h1><time datetime="${day}">${printed}</time><div class="story">${body}</div>`

/** A listing of the first `count` stories at `at`, and a page for every story. */
export function pagesOf({
  at = '/',
  count = 6,
  address = FLAT,
  entry = teaser,
  listing = (entries) => layout('', entries),
  article = (story) => layout(story.title, storyMarkup(story)),
} = {}) {
  return {
    '/about/': layout('About', '<h1>About</h1><p>We have printed the news of the quay for longer than we recall.</p>'),
    ...Object.fromEntries(STORIES.map((story) => [address(story), article(story)])),
    [at]: listing(entriesOf(STORIES.slice(0, count), address, entry)),
  }
}

export const entriesOf = (stories, address = FLAT, entry = teaser) =>
  stories.map((story) => entry(story, address(story))).join('\n')

/** Asks for a suggestion, and runs it if there is one. */
export async function suggested(pages, path = '/') {
  const [engine, site] = await Promise.all([testEngine(), serveSite(pages)])
  async function ask(list?) {
    const suggestion = await suggest(engine, site.origin + path, { list })
    const asked = site.requests.splice(0).filter((each) => each !== '/robots.txt')
    const source = suggestion.text && sourceOrThrow(suggestion.text)
    const run = async () => (source ? (await browse(engine, { id: 'site', source, limit: 100 })).items : [])
    const [{ path: [start, step] = [], structure = {} } = {}] = source?.configurators ?? []
    const items = await run()
    return { ...suggestion, asked, source, start: start?.slice(site.origin.length), step, structure, items, run, ask }
  }
  return ask()
}

export const titlesOf = (items) => items.map(({ title }) => title).sort()
export const daysOf = (items) => items.map(({ published }) => published?.slice(0, 10))
