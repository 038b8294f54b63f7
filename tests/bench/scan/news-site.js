// Made-up news sites. A page is modelled on the median of real news pages of its size: see docs/benchmarks.md.
export const STORIES_PER_SITE = 20

/** The rules that every contestant uses. */
export const RULES = { link: 'li.teaser h2 a', title: 'h1', date: 'time.published', content: 'div.story' }

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join('\n')

function dice(seed) {
  const key = Math.imul(seed + 1, 0x9e3779b1) || 1
  let state = key
  return (below) => {
    state ^= state << 13
    state ^= state >>> 17
    state ^= state << 5
    // All seeds walk one cycle, so without the key some of 30,000 stories would be copies of others.
    return (Math.imul(state ^ key, 0x85ebca6b) >>> 1) % below
  }
}

const INDENT = ' '.repeat(36)
const SYLLABLES = 'ba co de fin gar ha ken lo mer nu or pi ran se tor ul ve win yar st th ing ed'.split(' ')
const spell = dice(0)
const WORDS = Array.from({ length: 4000 }, () => times(1 + spell(4), () => SYLLABLES[spell(23)]).replaceAll('\n', ''))

function writer(seed) {
  const random = dice(seed)
  // Some words are much more common than others.
  const words = (count) => Array.from({ length: count }, () => WORDS[random(1 + random(WORDS.length))]).join(' ')
  const slug = (count) => words(count).replaceAll(' ', '-')
  const sentence = () => `The ${words(5 + random(8))}, “${words(3 + random(6))}”.`
  return { random, words, slug, sentence, hash: () => random(2 ** 31).toString(36) }
}

/** The same site and number always give the same story. */
export function storyOf(site, number) {
  const { random, words, slug, sentence } = writer(1_000_000 + site * STORIES_PER_SITE + number)
  return {
    path: `/news/${number}/${slug(5)}`,
    title: `New ${words(8)}`,
    published: new Date(Date.UTC(2026, 2, 5, 20) - number * 1_800_000 - site * 1000).toISOString(),
    lead: sentence(),
    paragraphs: Array.from({ length: 8 + random(14) }, () => [sentence(), words(3), sentence()]),
  }
}

function furniture({ random, words, slug, sentence, hash }) {
  const tracking = () => `data-track="${slug(3)}|${hash()}" data-position="${random(20)}"`
  const icon = () =>
    `<svg class="icon icon--${slug(1)}" viewBox="0 0 24 24" aria-hidden="true"><path d="M${times(50, () => `${random(24)}.${random(99)}`).replaceAll('\n', ' ')}z"/></svg>`
  const picture = (file = `/pictures/${hash()}/${slug(3)}`) =>
    `<img class="picture" src="${file}.jpg" srcset="${file}-320.jpg 320w, ${file}-640.jpg 640w, ${file}-960.jpg 960w, ${file}-1280.jpg 1280w" sizes="(min-width: 980px) 640px, (min-width: 660px) 50vw, 100vw" width="640" height="360" loading="lazy" alt="${words(5)}">`
  const menu = (count, name = slug(1)) => `<div class="panel panel--${name}"><ul class="menu ${name}__list">
    ${times(count, () => `<li class="menu__item ${name}__item">\n${INDENT}<a class="menu__link ${name}__link${random(3) ? '' : ` menu__link--${slug(1)}`}" href="/section/${slug(2)}/" ${tracking()}><span>${words(1 + random(2))}</span></a>\n${INDENT}</li>`)}
    </ul></div>`
  const card = (href = `/archive/${hash()}/${slug(6)}`) => `<div class="card card--${slug(1)}" data-id="${hash()}">
    <div class="card__media"><a href="${href}" tabindex="-1" ${tracking()}>${picture()}</a></div>
    <div class="card__text"><h3 class="card__title"><a href="${href}">${words(8)}</a></h3>
    <div class="card__meta"><span class="card__kicker">${words(1)}</span><span class="card__length">${2 + random(9)} min</span></div><p class="card__summary">${words(12)}</p></div></div>`
  const code = (lines) =>
    times(lines, () => {
      const name = words(1)
      return `window.${name} = window.${name} || []; if (i < ${random(99)}) ${name}.push({ id: "${hash()}", slot: "<div>${slug(2)}</div>" });`
    })
  const script = () =>
    random(2) ? `<script async src="/static/${slug(2)}.${hash()}.js"></script>` : `<script>${code(16)}</script>`
  const advert = () => `<!-- ${words(2)} --><div class="ad ad--${slug(1)}"><div id="slot-${hash()}"></div></div>`
  return { icon, picture, menu, card, script, advert, sentence }
}

/** What all of a site's pages share. */
function pageOf(site, { title, head, main }) {
  const pen = writer(site)
  const { words, slug, hash, random } = pen
  const { icon, menu, card, script, advert } = furniture(pen)
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>${title} | Gazette ${site}</title>
<meta property="og:site_name" content="Gazette ${site}">${head}
${times(24, () => `<meta name="${slug(2)}" content="${words(3)}">`)}
${times(14, () => `<link rel="preload" as="style" href="/static/${slug(2)}.${hash()}.css">`)}
<style>${times(100, () => `.${slug(2)} > a { margin: ${random(40)}px; color: #${random(999)} }`)}</style>
${times(22, script)}</head>
<body class="page page--${slug(1)}"><noscript><img src="/count.gif" width="1" height="1"></noscript>
<div id="app"><header class="masthead"><a class="logo" href="/">${icon()} Gazette ${site}</a>
<form class="search" action="/search"><input name="q" type="search"><button type="submit">${icon()}</button></form>
<nav aria-label="Sections">${times(7, () => menu(7 + random(6)))}</nav></header>${advert()}
<div class="layout"><main>${main}</main>
<aside class="rail"><h2>Most read</h2>${times(6, () => card())}${times(3, advert)}</aside></div>
<footer class="footer">${times(4, () => menu(8))}${times(5, icon)}<p>© Gazette ${site} &amp; partners</p></footer></div>
${times(14, script)}</body></html>`
}

/** Nine sites in ten describe their articles in metadata, as about so many real ones do. */
export function articlePage(site, number) {
  const { path, title, published, lead, paragraphs } = storyOf(site, number)
  const pen = writer(2_000_000 + site * STORIES_PER_SITE + number)
  const { icon, picture, card, advert } = furniture(pen)
  const [author, section, image] = ['Harbour Desk', pen.words(1), `/pictures/${pen.hash()}.jpg`]
  const described = {
    '@context': 'https://schema.org',
    '@type': 'NewsArticle',
    headline: title,
    description: lead,
    datePublished: published,
    articleSection: section,
    author: { '@type': 'Person', name: author },
    image: { '@type': 'ImageObject', url: image },
  }
  const metadata = `<meta property="og:title" content="${title}"><meta property="og:description" content="${lead}">
<meta name="description" content="${lead}"><meta property="og:image" content="${image}"><meta name="author" content="${author}">
<script type="application/ld+json">${JSON.stringify(described)}</script>`
  const paragraph = ([before, linked, after], at) => {
    const figure = () => `<figure>${picture()}<figcaption>${pen.words(10)}</figcaption></figure>${advert()}`
    return `<p>${before} <a href="/topic/${pen.slug(2)}?utm_source=story">${linked}</a> ${after}</p>${at % 6 === 3 ? figure() : ''}`
  }
  const main = `<article class="article"><header><h1 class="article__title">${title}</h1><p class="standfirst">${lead}</p>
<div class="byline">By <a rel="author" href="/author/desk">${author}</a> <time class="published" datetime="${published}">5 March 2026</time></div></header>
<ul class="share">${times(4, () => `<li><a class="share__link" href="/share/${pen.slug(1)}?to=${path}">${icon()}</a></li>`)}</ul>
<div class="story">${paragraphs.map(paragraph).join('\n')}</div>
<div class="tags"><a rel="tag" href="/tag/${section}">${section}</a></div></article>
<section class="related"><h2>More stories</h2>${times(9, () => card())}</section>`
  return pageOf(site, { title, head: `<link rel="canonical" href="${path}">${site % 10 === 9 ? '' : metadata}`, main })
}

export function frontPage(site, stamp = '') {
  const { picture } = furniture(writer(3_000_000 + site))
  const teaser = (number) => {
    const { path, title, published, lead } = storyOf(site, number)
    return `<li class="teaser"><div class="teaser__media">${picture()}</div><h2><a href="${path}">${title}</a></h2>
<p>${lead}</p><time datetime="${published}">5 March 2026</time></li>`
  }
  return pageOf(site, {
    title: 'News',
    head: stamp,
    main: `<ul class="teasers">${times(STORIES_PER_SITE, teaser)}</ul>`,
  })
}
