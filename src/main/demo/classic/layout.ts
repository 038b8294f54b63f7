import { html } from 'hono/html'
import { NOTICES_PATH, sectionPath, TIDES_PATH } from '../addresses'
import type { Edition, Html } from '../design'
import { mostReadIn } from '../paper'
import { advert, trackedLinks } from './parts'

interface Page {
  title: string
  description: string
  path: string
  head?: Html
  main: Html
}

function masthead({ paper, nowMs }: Edition): Html {
  const today = new Date(nowMs).toLocaleDateString('en-GB', { dateStyle: 'full', timeZone: paper.timezone })
  return html`
<header class="masthead">
  <div class="dateline"><span>${today}</span> <span>Wind SW 4, showers later, sea slight</span></div>
  <a class="nameplate" href="/">${paper.name}</a>
  <p class="motto">${paper.motto}</p>
  <nav aria-label="Sections">
    <a href="/">Front page</a>
    ${paper.sections.map((section) => html`<a href="${sectionPath(section)}">${section.name}</a>\n    `)}
    <a href="${NOTICES_PATH}">Notices</a>
  </nav>
</header>`
}

function sidebar({ paper }: Edition): Html {
  return html`
<aside class="sidebar">
  <section class="most-read">
    <h3>Most read</h3>
    <ol>${trackedLinks(mostReadIn(paper), 'most-read')}</ol>
  </section>
  ${advert('The Wet Dog Chandlery', 'Rope by the metre. Advice by the hour.')}
  <section>
    <h3>Tides</h3>
    <p>Going out on the water? Take <a href="${TIDES_PATH}">the tide table (PDF)</a>.</p>
  </section>
</aside>`
}

export const layout = (edition: Edition, page: Page): Html => html`<!doctype html>
<html lang="en-GB">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${page.title} | ${edition.paper.name}</title>
  <meta name="description" content="${page.description}">
  <meta property="og:site_name" content="${edition.paper.name}">
  <meta property="og:title" content="${page.title}">
  <meta property="og:description" content="${page.description}">
  <link rel="canonical" href="${edition.origin}${page.path}">
  <link rel="icon" href="data:,">
  <link rel="stylesheet" href="/gazette.css">
  <script src="/gazette.js" defer></script>${page.head}
</head>
<body>
<div class="cookie-bar">We use cookies, chiefly with tea. <button type="button">Accept</button></div>
${masthead(edition)}
<div class="columns">
<main>${page.main}
</main>
${sidebar(edition)}
</div>
<footer class="colophon">
  <strong>${edition.paper.name}</strong>
  <p>A fictional newspaper that comes with Feedwright. The town, its stories and its readers are invented.</p>
</footer>
</body>
</html>`
