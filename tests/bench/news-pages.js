const WORDS = `the harbour ferry council said on a with of and after before night tide bridge plan new old town boats
  week could would works closed open island market people money early storm repair crossing timetable`.split(/\s+/)

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join('\n')

const boxed = (name, html) => `<div class="${name}"><div class="${name}__inner">${html}</div></div>`

/**
 * A made-up news page with the usual furniture, and about the elements, boxes and depth of a typical real one.
 * The same seed gives the same page.
 */
export function newsPage(seed) {
  let state = seed + 1
  const random = (below) => {
    state = (state * 48_271) % 2_147_483_647
    return state % below
  }
  const words = (count) => Array.from({ length: count }, () => WORDS[random(WORDS.length)]).join(' ')
  const link = (count) => `<a class="link link--plain" href="/news/${random(100_000)}">${words(count)}</a>`
  const sentences = (count) => times(count, () => `${words(6 + random(8))}, ${words(4 + random(8))}.`)
  const picture = () => `<img src="/pictures/${random(100_000)}.jpg" width="640" height="360" alt="${words(5)}">`
  const menu = (count) =>
    `<ul class="menu">${times(count, () => `<li class="menu__item"><span>${link(2)}</span></li>`)}</ul>`
  const card = () =>
    boxed('card', boxed('media', picture()) + boxed('text', `<h3>${link(8)}</h3><p>${sentences(1)}</p>`))
  const comment = () => `<li class="comment"><b>${words(2)}</b><time>2026-03-06</time><p>${sentences(2)}</p></li>`
  const paragraph = (at) => {
    const figure = `<figure>${picture()}<figcaption>${words(12)}</figcaption></figure>`
    return `<p>${sentences(2)} ${link(3)} ${sentences(1)}</p>${at % 6 === 5 ? figure : ''}`
  }

  const title = words(9)
  const article = { '@type': 'NewsArticle', headline: title, datePublished: '2026-03-05T09:00:00Z' }
  // Half of the pages have no metadata, so that their date and author must be sought in the text.
  const metadata = `<meta property="og:title" content="${title}"><meta name="author" content="Harbour Desk">
    <script type="application/ld+json">${JSON.stringify(article)}</script>`

  return `<!doctype html><html lang="en"><head><title>${title} | Harbour Gazette</title>${seed % 2 ? metadata : ''}
    <style>${times(200, (at) => `.rule-${at} { margin: ${at}px; color: #333 }`)}</style>
    <script>${times(300, (at) => `window.slot${at} = { name: "${words(4)}" };`)}</script></head>
    <body><div id="app"><div class="layout"><header><a href="/">Harbour Gazette</a><nav>${times(6, () => boxed('panel', menu(10 + random(20))))}</nav></header>
    <div class="page"><main><article><h1>${title}</h1>
      <div class="byline">By <a rel="author" href="/desk">Harbour Desk</a> <span>5 March 2026</span></div>
      <div class="share">${menu(5)}</div><div class="story">${times(6 + random(30), paragraph)}</div></article>
      <section class="related">${times(4 + random(12), card)}</section>
      <ol class="comments">${times(random(25), comment)}</ol></main>
      <aside>${times(10, card)}</aside></div><footer>${times(4, () => menu(12))}</footer></div></div></body></html>`
}
