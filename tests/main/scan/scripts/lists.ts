import { reply } from '../../../support/engine'
import { app } from '../../web/browser/support'

const PER_PAGE = 10
const DAY_MS = 86_400_000

const COMMON = `
  const row = ({ id, date }) => '<article class="post" style="height:200px"><h2><a href="/post/' + id + '">Post ' + id + '</a></h2>' +
    (date ? '<time datetime="' + date + '">' + date.slice(0, 10) + '</time>' : '') + '<p>Words of post ' + id + '</p></article>'
  const posts = []
  let [page, isBusy, hasMore] = [0, false, true]
  async function load() {
    if (isBusy || !hasMore) return []
    isBusy = true
    const reply = await (await fetch('/api?page=' + page)).json()
    ;[page, isBusy, hasMore] = [page + 1, false, reply.hasMore]
    posts.push(...reply.posts)
    return reply.posts
  }`

const recycling = (box, top, height) => `
  function draw() {
    const first = Math.floor(${top} / 200)
    $('main').style.cssText = 'box-sizing:border-box;height:' + posts.length * 200 + 'px;padding-top:' + first * 200 + 'px'
    const shown = posts.slice(first, first + Math.ceil(${height} / 200))
    // The same nodes, with other words.
    while ($('main').children.length < shown.length) $('main').append(document.createElement('div'))
    while ($('main').children.length > shown.length) $('main').lastChild.remove()
    shown.forEach((post, at) => { $('main').children[at].innerHTML = row(post) })
    if (first + shown.length >= posts.length && hasMore) load().then((more) => more.length && draw())
  }
  ${box}.addEventListener('scroll', draw)
  draw()`

const BUTTON = '<main></main><button id="more">More</button>'

/** The ways in which sites bring more of a list. */
const LISTS = {
  endless: app(
    `${COMMON}
    const more = () => load().then((added) => $('main').insertAdjacentHTML('beforeend', added.map(row).join('')))
    new IntersectionObserver(([end]) => end.isIntersecting && more()).observe($('#end'))`,
    '<main></main><div id="end" style="height:1px"></div>',
  ),
  recycled: app(COMMON + recycling('window', 'scrollY', 'innerHeight'), '<main style="overflow-anchor:none"></main>'),
  boxed: app(
    COMMON + recycling(`$('#box')`, `$('#box').scrollTop`, '500'),
    '<div id="box" style="height:500px;overflow:auto;overflow-anchor:none"><main></main></div>',
  ),
  // The button is kept in view as the list grows above it.
  recycledByButton: app(
    `${COMMON}
    ${recycling('window', 'scrollY', 'innerHeight').replace('&& hasMore', '&& page === 0')}
    $('#more').onclick = () => load().then(() => { draw(); scrollTo(0, 1e6); $('#more').hidden = !hasMore })`,
    BUTTON,
  ),
  button: app(
    `${COMMON}
    $('#more').onclick = () => load().then((added) => {
      $('main').insertAdjacentHTML('beforeend', added.map(row).join(''))
      $('#more').hidden = !hasMore
    })
    $('#more').onclick()`,
    BUTTON,
  ),
  pager: app(
    `${COMMON}
    $('#more').onclick = () => {
      show('<article class="post"><h2>Loading</h2><p>One moment, please.</p></article>'.repeat(3))
      new Promise((done) => setTimeout(done, 300)).then(load).then((added) => {
        show(added.map(row).join(''))
        history.pushState(0, '', page > 1 ? '/page/' + page : '/')
        $('#more').disabled = !hasMore
      })
    }
    $('#more').onclick()`,
    BUTTON,
  ),
}

/** A site with posts 1 to `count`, which a test may raise. */
export function postSite(kind, count, { isOldestFirst = false, isDated = true } = {}) {
  const state = { count, failingPage: -1 }
  const pages = {
    '/': LISTS[kind],
    '/api': (request, response) => {
      const page = Number(new URL(request.url, 'http://any').searchParams.get('page'))
      if (page === state.failingPage) return reply(503)(request, response)
      const ids = Array.from({ length: state.count }, (_, at) => (isOldestFirst ? at + 1 : state.count - at))
      const posts = ids
        .slice(page * PER_PAGE, (page + 1) * PER_PAGE)
        .map((id) => ({ id, date: isDated && new Date(Date.UTC(2025, 0, 1) + id * DAY_MS).toISOString() }))
      return JSON.stringify({ posts, hasMore: (page + 1) * PER_PAGE < state.count })
    },
  }
  for (let id = 1; id <= 100; id++)
    pages[`/post/${id}`] = `<h1>Post ${id}</h1><div class="story"><p>The whole of post ${id}.</p></div>`
  return { state, pages }
}

export const titlesOf = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => `Post ${from + at}`).sort()
