import { html } from 'hono/html'
import { picturePath } from '../addresses'
import type { Edition, Html } from '../design'
import { type Article, articlesIn } from '../paper'
import { card, dayOf, shell, storyPath } from './shell'

const READ_NEXT_CARDS = 3

const replies = ({ comments }: Article): Html => html`
<dl class="replies">${comments.map(
  ({ who, said }) => html`
  <div class="reply"><dt class="reply__handle">${who}</dt> <dd class="reply__words">${said}</dd></div>`,
)}
</dl>`

export function storyPage(edition: Edition, article: Article): Html {
  const paragraphs = article.body.map((paragraph) => html`\n    <p>${paragraph}</p>`)
  const others = articlesIn(edition.paper, article.section).filter((other) => other !== article)
  return shell(edition, {
    title: article.title,
    path: storyPath(article),
    body: html`
<div class="piece">
  <h2 class="piece__headline">${article.title}</h2>
  <div class="piece__dek">${article.summary}</div>
  <div class="piece__credits">
    <span class="piece__writer">${article.section.desk}</span>
    <time class="piece__date" datetime="${article.published}">${dayOf(edition, article)}</time>
  </div>
  <div class="piece__body">
    <figure>
      <img src="${picturePath(article)}" alt="${article.picture.caption}" width="800" height="450">
      <figcaption>${article.picture.caption}</figcaption>
    </figure>${paragraphs.slice(0, 2)}
    <aside class="signup"><b>The Morning Tide</b> Our newsletter, in your inbox before the first ferry. <a href="#signup">Sign up</a></aside>${paragraphs.slice(2)}
  </div>
  <div class="chips">${article.tags.map((tag) => html`<span class="chip">${tag}</span> `)}</div>
  ${replies(article)}
</div>
<h3>Read next</h3>
<div class="read-next">${others.slice(0, READ_NEXT_CARDS).map((other) => card(edition, other))}
</div>`,
  })
}
