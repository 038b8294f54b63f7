import { html } from 'hono/html'
import { sectionPath } from '../addresses'
import type { Edition, Html } from '../design'
import { articlesIn, pageOf, type Section } from '../paper'
import { layout } from './layout'
import { advert, teaser } from './parts'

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

export function sectionPage(edition: Edition, section: Section, page: number): Html | null {
  const { shown, pageCount } = pageOf(articlesIn(edition.paper, section), page, TEASERS_PER_PAGE)
  if (shown.length === 0) return null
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
