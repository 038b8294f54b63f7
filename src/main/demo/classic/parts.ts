import { html } from 'hono/html'
import { articlePath, picturePath, trackedPath } from '../addresses'
import type { Edition, Html } from '../design'
import type { Article } from '../paper'

export function timeOf({ paper }: Edition, { published }: Article): Html {
  const shown = new Date(published).toLocaleString('en-GB', {
    dateStyle: 'long',
    timeStyle: 'short',
    timeZone: paper.timezone,
  })
  return html`<time datetime="${published}">${shown}</time>`
}

export const teaser = (edition: Edition, article: Article): Html => html`
<li class="teaser">
  <img src="${picturePath(article)}" alt="" width="800" height="450" loading="lazy">
  <div>
    <span class="kicker">${article.tags[0]}</span>
    <h2><a href="${articlePath(article)}">${article.title}</a></h2>
    <p class="summary">${article.summary}</p>
    ${timeOf(edition, article)}
  </div>
</li>`

export const trackedLinks = (articles: Article[], placement: string): Html[] =>
  articles.map((article) => html`\n<li><a href="${trackedPath(article, placement)}">${article.title}</a></li>`)

export const advert = (name: string, pitch: string): Html => html`
<div class="advert"><small>Advertisement</small> <strong>${name}</strong> <span>${pitch}</span></div>`
