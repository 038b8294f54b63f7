// An endless timeline that, like many real ones, keeps only the rows in sight and fills them anew as it scrolls.
const ROW_PX = 120
const timeline = document.querySelector('#timeline')
const template = document.querySelector('template').content.firstElementChild
const posts = []
let before = ''
let isLoading = false

function fill(row, at) {
  const { id, account, time, text } = posts[at]
  row.style.top = `${at * ROW_PX}px`
  row.querySelector('.account').textContent = `@${account}`
  row.querySelector('.permalink').href = `/microblog/post/${id}`
  Object.assign(row.querySelector('time'), { dateTime: time, textContent: new Date(time).toUTCString().slice(5, 22) })
  row.querySelector('.text').textContent = text
}

function draw() {
  const first = Math.max(0, Math.floor((scrollY - timeline.offsetTop) / ROW_PX) - 1)
  const end = Math.min(posts.length, first + Math.ceil(innerHeight / ROW_PX) + 3)
  timeline.style.height = `${posts.length * ROW_PX}px`
  while (timeline.children.length > Math.max(0, end - first)) timeline.lastChild.remove()
  for (let at = first; at < end; at++)
    fill(timeline.children[at - first] ?? timeline.appendChild(template.cloneNode(true)), at)
  if (end === posts.length && before !== null && !isLoading) loadMore()
}

async function loadMore() {
  isLoading = true
  const page = await (await fetch('/microblog/timeline', { method: 'POST', body: before })).json()
  posts.push(...page.posts)
  before = page.before
  isLoading = false
  draw()
}

addEventListener('scroll', draw)
draw()
