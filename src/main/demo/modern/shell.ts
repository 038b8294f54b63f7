import { html } from 'hono/html'
import { NOTICES_PATH, picturePath } from '../addresses'
import type { Edition, Html } from '../design'
import { type Article, mostReadIn, type Section } from '../paper'

export const topicPath = ({ slug }: Section, page = 1): string => `/topics/${slug}${page === 1 ? '' : `?page=${page}`}`

export const storyPath = ({ slug }: Article): string => `/stories/${slug}`

export const dayOf = ({ paper }: Edition, { published }: Article): string =>
  new Date(published).toLocaleDateString('en-GB', { dateStyle: 'medium', timeZone: paper.timezone })

export const card = (edition: Edition, article: Article): Html => html`
<div class="card">
  <a class="card__picture" href="${storyPath(article)}" tabindex="-1"><img src="${picturePath(article)}" alt="" width="800" height="450"></a>
  <a class="card__headline" href="${storyPath(article)}">${article.title}</a>
  <div class="card__dek">${article.summary}</div>
  <div class="card__foot"><a href="${topicPath(article.section)}">${article.section.name}</a> <span>${dayOf(edition, article)}</span></div>
</div>`

interface Page {
  title: string
  path: string
  body: Html
}

export const shell = ({ paper, origin }: Edition, { title, path, body }: Page): Html => html`<!doctype html>
<html lang="en-GB">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${paper.name} · ${title}</title>
  <link rel="canonical" href="${origin}${path}">
  <link rel="icon" href="data:,">
  <link rel="stylesheet" href="/gazette.css">
</head>
<body>
<div id="app">
  <div class="topbar">
    <h1 class="topbar__brand"><a href="/">${paper.name}</a></h1>
    <div class="topbar__menu" role="navigation">
      ${paper.sections.map((section) => html`<a href="${topicPath(section)}">${section.name}</a>\n      `)}
      <a href="${NOTICES_PATH}">Notices</a>
    </div>
  </div>
  <div class="trending">
    <b>Trending</b>
    ${mostReadIn(paper).map((article) => html`<a href="${storyPath(article)}">${article.title}</a>\n    `)}
  </div>
  <div class="view" role="main">${body}
  </div>
  <div class="imprint">A fictional newspaper that comes with Feedwright, in its second design.</div>
</div>
</body>
</html>`
