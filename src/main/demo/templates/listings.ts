import { html } from 'hono/html'
import { sectionPath } from '../addresses'
import { articlesIn, type Section } from '../paper'
import { layout } from './layout'
import { advert, type Edition, type Html, teaser } from './parts'

const TEASERS_ON_FRONT = 10
const TEASERS_PER_PAGE = 5

export function frontPage(edition: Edition): Html {
  const latest = edition.paper.articles.slice(0, TEASERS_ON_FRONT)
  return layout(edition, {
    title: 'Front page',
    description: edition.paper.motto,
    path: '/',
    main: html`
<ul class="teasers front">${latest.map((article) => teaser(edition, article))}
</ul>
${advert('Sound Ferries', 'The island is closer than it looks. Usually.')}`,
  })
}

/** Null where the section has no such page. */
export function sectionPage(edition: Edition, section: Section, page: number): Html | null {
  const articles = articlesIn(edition.paper, section)
  const pageCount = Math.ceil(articles.length / TEASERS_PER_PAGE)
  if (!Number.isInteger(page) || page < 1 || page > pageCount) return null
  const shown = articles.slice((page - 1) * TEASERS_PER_PAGE, page * TEASERS_PER_PAGE)
  return layout(edition, {
    title: section.name,
    description: section.blurb,
    path: sectionPath(section, page),
    main: html`
<header class="section-head"><h1>${section.name}</h1> <p>${section.blurb}</p></header>
<ul class="teasers">${shown.map((article) => teaser(edition, article))}
</ul>
<nav class="pager" aria-label="Pages">
  ${page > 1 && html`<a rel="prev" href="${sectionPath(section, page - 1)}">Newer stories</a>`}
  <span>Page ${page} of ${pageCount}</span>
  ${page < pageCount && html`<a rel="next" href="${sectionPath(section, page + 1)}">Older stories</a>`}
</nav>`,
  })
}

export const missingPage = (edition: Edition): Html =>
  layout(edition, {
    title: 'Page not found',
    description: 'There is no such page.',
    path: '/',
    main: html`<header class="section-head"><h1>Lost at sea</h1> <p>There is no page at this address.</p></header>`,
  })
