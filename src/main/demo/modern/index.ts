import { html } from 'hono/html'
import styles from '../../../../resources/demo/modern.css?raw'
import type { Design, Edition, Html } from '../design'
import { type Article, articlesIn, pageOf } from '../paper'
import { card, shell, storyPath, topicPath } from './shell'
import { storyPage } from './story'

const CARDS_ON_FRONT = 9
const CARDS_PER_PAGE = 6

const river = (edition: Edition, articles: Article[]): Html => html`
<div class="river">${articles.map((article) => card(edition, article))}
</div>`

/** The paper after a relaunch: the same stories, with no class, heading or address of the first design. */
export const MODERN: Design = {
  styles,
  sectionPath: topicPath,
  articlePath: storyPath,
  articlePage: storyPage,

  frontPage: (edition) =>
    shell(edition, {
      title: 'Latest',
      path: '/',
      body: html`<h2>Latest</h2>${river(edition, edition.paper.articles.slice(0, CARDS_ON_FRONT))}`,
    }),

  sectionPage(edition, section, page) {
    const { shown, pageCount } = pageOf(articlesIn(edition.paper, section), page, CARDS_PER_PAGE)
    if (shown.length === 0) return null
    const more = page < pageCount && html`<a class="load-more" href="${topicPath(section, page + 1)}">More stories</a>`
    return shell(edition, {
      title: section.name,
      path: topicPath(section, page),
      body: html`<h2>${section.name}</h2>${river(edition, shown)}\n${more}`,
    })
  },

  missingPage: (edition) =>
    shell(edition, { title: 'Page not found', path: '/', body: html`<h2>This page did not survive our move</h2>` }),
}
