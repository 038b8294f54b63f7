import { html, raw } from 'hono/html'
import { articlePath, picturePath } from '../addresses'
import type { Edition, Html } from '../design'
import { type Article, articlesIn } from '../paper'
import { layout } from './layout'
import { advert, timeOf, trackedLinks } from './parts'

const RELATED_LINKS = 3
const PLACEHOLDER = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='800' height='450'/%3E"

function metadata({ origin, paper }: Edition, article: Article): Html {
  const linkedData = JSON.stringify({
    '@context': 'https://schema.org',
    '@type': 'NewsArticle',
    headline: article.title,
    description: article.summary,
    datePublished: article.published,
    articleSection: article.section.name,
    keywords: article.tags,
    image: origin + picturePath(article),
    author: { '@type': 'Organization', name: article.section.desk },
    publisher: { '@type': 'Organization', name: paper.name },
  })
  return html`
  <meta property="og:type" content="article">
  <meta property="og:url" content="${origin}${articlePath(article)}">
  <meta property="og:image" content="${origin}${picturePath(article)}">
  <meta property="article:published_time" content="${article.published}">
  <script type="application/ld+json">${raw(linkedData.replaceAll('<', '\\u003c'))}</script>`
}

const comments = (article: Article): Html => html`
<section class="comments">
  <h3>Comments (${article.comments.length})</h3>
  ${article.comments.map(({ who, said }) => html`<div class="comment"><b class="name">${who}</b> <p>${said}</p></div>\n  `)}
  <small>Comments on this story are closed.</small>
</section>`

export function articlePage(edition: Edition, article: Article): Html {
  const [opening, ...rest] = article.body.map((paragraph) => html`\n    <p>${paragraph}</p>`)
  const related = articlesIn(edition.paper, article.section).filter((other) => other !== article)
  return layout(edition, {
    title: article.title,
    description: article.summary,
    path: articlePath(article),
    head: metadata(edition, article),
    main: html`
<article>
  <span class="kicker">${article.section.name}</span>
  <h1>${article.title}</h1>
  <p class="standfirst">${article.summary}</p>
  <p class="byline">By <span class="author">${article.section.desk}</span> · ${timeOf(edition, article)}</p>
  <div class="story">
    <figure>
      <img src="${PLACEHOLDER}" data-src="${picturePath(article)}" alt="${article.picture.caption}" width="800" height="450">
      <figcaption>${article.picture.caption}</figcaption>
    </figure>
    <div class="share">Share this story <a href="#email">Email</a> <a href="#print">Print</a> <a href="#gull">By gull</a></div>
    ${opening}
    ${advert('The Crooked Oar', 'Pies, pints and a fire. Quiz on Wednesdays.')}
    ${rest}
  </div>
  <ul class="tags">${article.tags.map((tag) => html`<li>${tag}</li>`)}</ul>
</article>
<section class="related">
  <h3>More from ${article.section.name}</h3>
  <ul>${trackedLinks(related.slice(0, RELATED_LINKS), 'related')}</ul>
</section>
${comments(article)}`,
  })
}
