import { Page } from '../../../../src/main/page/page'

export const TITLES = [
  'Harbour wall to be rebuilt before winter',
  'Ferry timetable changes from Monday',
  'School choir wins the county final',
  'Lifeboat crew rescues two kayakers',
  'Market square closes for resurfacing',
  'Library lends its millionth book',
]
export const TEXTS = [
  'The engine coughs twice on cold mornings and then runs well for the rest of the day.',
  'Have you looked at the fuel filter? Mine was full of rust after only one season afloat.',
  'Drain the tank first, since water settles at the bottom and gets drawn in at the start.',
  'It turned out to be the glow plugs, two of which had failed without any warning at all.',
  'Good to hear that it runs again. Keep a spare set aboard, as they never fail in harbour.',
  'Closing this one now, and adding it to the list of answers that newcomers should read.',
]
export const NAMES = ['Mara', 'Tobias', 'Ines', 'Kofi', 'Wren', 'Anselm']

export const each = (write, count = 6, from = 0) =>
  Array.from({ length: count }, (_, at) => write(from + at)).join('\n')
export const link = (at) => `<a href="/news/story-${at}">${TITLES[at]}</a>`
export const day = (at) => `${at + 10} March 2026`
export const byline = (at) =>
  `<div class="byline"><a href="/members/${at}">${NAMES[at]}</a> <span class="when">${day(at)} 10:0${at}</span></div>`
export const post = (at, text = `<p>${TEXTS[at]}</p>`) =>
  `<div class="post" id="p${at}">${byline(at)}<div class="said">${text}</div>
   <div class="signature">Fair winds</div><div class="tools"><a href="/reply?to=${at}">Reply</a></div></div>`

const menu = (name) => each((at) => `<li><a href="/${name}/${at}">${name} ${'abcdefghijkl'[at]}</a></li>`, 12)

/** Some content between a menu, a pager, a tag cloud and a footer, none of which has a telling name. */
export const pageOf = (content, url = 'https://gazette.example/list') =>
  new Page(
    url,
    `<html lang="en"><title>Gazette</title><body><div><ul>${menu('Desk')}</ul></div><div id="content">${content}</div>
    <p>${each((at) => `<a href="/list?page=${at + 2}">${at + 2}</a>`, 9)}</p>
    <center>${each((at) => `<a href="/topic/${at}">topic${'abcdefghijklmnopqrst'[at]}</a>`, 20)}</center>
    <section><ol>${menu('About')}</ol></section></body></html>`,
  )

const card = (at) =>
  `<div class="card"><a href="/news/story-${at}"><img src="/${at}.jpg"></a><h3>${link(at)}</h3></div>`

/** Each lists the six stories. */
export const LISTS = {
  'plain links': `<ul class="stories">${each((at) => `<li>${link(at)}</li>`)}</ul>`,
  'teasers with bylines and tags': each(
    (at) => `<article><h2>${link(at)}</h2>${byline(at)}<p>${TEXTS[at]}</p>
      <div class="tags"><a href="/tag/a${at}">quay${at}</a><a href="/tag/b${at}">tide${at}</a></div></article>`,
  ),
  'headings with paragraphs': each((at) => `<h2>${link(at)}</h2>${each(() => `<p>${TEXTS[at]}</p>`, 1 + (at % 2))}`),
  'terms with descriptions': `<dl>${each((at) => `<dt>${day(at)}</dt><dd>${link(at)}</dd>`)}</dl>`,
  'two table rows a record': `<table class="board">${each(
    (at) => `<tr class="head"><td>${link(at)}</td></tr><tr class="more"><td>${byline(at)}</td></tr><tr><td></td></tr>`,
  )}</table>`,
  'a board with a header row': `<table class="board"><tr><th>Topic</th><th>By</th><th>Last</th></tr>${each(
    (at) => `<tr><td>${link(at)}</td><td><a href="/members/${at}">${NAMES[at]}</a></td><td>${day(at)}</td></tr>`,
  )}</table>`,
  'a grid with a short last row': `<div class="line">${each(card, 5)}</div><div class="line">${card(5)}</div>`,
  'a list broken by adverts': each(
    (at) =>
      card(at) + (at % 3 === 1 ? '<div class="promo"><a href="https://ads.example/">Buy boots today</a></div>' : ''),
  ),
  'cards that are links': each(
    (at) => `<a class="card" href="/news/story-${at}"><h3>${TITLES[at]}</h3><p>${TEXTS[at]}</p></a>`,
  ),
  'titles with a "read more"': each(
    (at) =>
      `<div class="entry"><h3>${TITLES[at]}</h3>${byline(at)}<p>${TEXTS[at]}</p><a href="/news/story-${at}">Read more</a></div>`,
  ),
  'links between line breaks': each((at) => `${link(at)} (${day(at)})<br>`),
  'stories under the headings of their months': `<h2>March</h2>${each(card, 3)}<h2>February</h2>${each(card, 3, 3)}`,
}
