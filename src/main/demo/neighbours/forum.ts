import { randomUUID } from 'node:crypto'
import { Hono } from 'hono'
import { deleteCookie, getCookie, setCookie } from 'hono/cookie'
import { html } from 'hono/html'
import { parse } from 'yaml'
import { z } from 'zod'
import texts from '../../../../resources/demo/forum.yaml?raw'
import type { Html } from '../design'
import { postedBy, shell, timeOf } from './shell'

/** Printed on the login page. */
export const DEMO_MEMBER = { name: 'deckhand', password: 'neap-tide-42' }

const FORUM = { slug: 'forum', name: 'The Slipway' }
const POSTS_PER_PAGE = 4
const threadSchema = z.object({ title: z.string(), posts: z.tuple([z.string(), z.string(), z.string()]).array() })

const loginPage = (formToken: string, isRefused = false): Html =>
  shell(FORUM, {
    title: 'Log in',
    main: html`
<h1>Members only</h1>
<form class="card" method="post" action="/forum/login">
  ${isRefused ? html`<p class="error">That name and password do not match.</p>` : ''}
  <input type="hidden" name="token" value="${formToken}">
  <label>Name <input name="username" autocomplete="username"></label>
  <label>Password <input name="password" type="password" autocomplete="current-password"></label>
  <button type="submit">Log in</button>
</form>
<p class="quiet">This forum is fiction. Log in as ${DEMO_MEMBER.name}, with the password ${DEMO_MEMBER.password}</p>`,
  })

const membersPage = (title: string, main: Html): Html =>
  shell(FORUM, {
    title,
    account: html`<span>${DEMO_MEMBER.name}</span> <a class="logout" href="/forum/logout">Log out</a>`,
    main: html`<h1>${title}</h1>${main}`,
  })

/** A boat owners' forum, with a login and threads that run over several pages. */
export function forumRoutes(now: () => number): Hono {
  const threads = threadSchema.array().parse(parse(texts))
  const sessions = new Set<string | undefined>()
  const formToken = randomUUID()
  const app = new Hono()

  app.get('/forum/login', (c) => c.html(loginPage(formToken)))
  app.post('/forum/login', async (c) => {
    const { token, username, password } = await c.req.parseBody()
    if (token !== formToken || username !== DEMO_MEMBER.name || password !== DEMO_MEMBER.password)
      return c.html(loginPage(formToken, true))
    const session = randomUUID()
    sessions.add(session)
    setCookie(c, 'slipway', session, { path: '/forum', httpOnly: true, sameSite: 'Lax' })
    return c.redirect('/forum/', 303)
  })
  app.use('/forum/*', async (c, next) => (sessions.has(getCookie(c, 'slipway')) ? next() : c.redirect('/forum/login')))
  app.get('/forum/logout', (c) => {
    sessions.delete(deleteCookie(c, 'slipway', { path: '/forum' }))
    return c.redirect('/forum/login')
  })

  app.get('/forum/', (c) => {
    const rows = threads.map(({ title, posts }, at) => {
      const count = postedBy(posts, now()).length
      const link = html`<h2><a href="/forum/thread/${at + 1}">${title}</a></h2>`
      return count > 0 ? html`\n<div class="card thread">${link} <span class="quiet">Posts: ${count}</span></div>` : ''
    })
    return c.html(membersPage('Boats and moorings', html`${rows}`))
  })

  app.get('/forum/thread/:number', (c) => {
    const number = Number(c.req.param('number'))
    const page = Number(c.req.query('page') ?? 1)
    const thread = threads[number - 1]
    const posts = postedBy(thread?.posts ?? [], now())
    const shown = page >= 1 ? posts.slice((page - 1) * POSTS_PER_PAGE, page * POSTS_PER_PAGE) : []
    if (!thread || shown.length === 0) return c.notFound()
    const addressOf = (page: number) => `/forum/thread/${number}${page > 1 ? `?page=${page}` : ''}`
    const cards = shown.map(
      ({ id, row: [time, member, text] }) => html`
<article class="card post" id="post-${id}">
  <b class="member">${member}</b> <a class="permalink" href="${addressOf(page)}#post-${id}">${timeOf(time)}</a>
  <p class="text">${text}</p>
</article>`,
    )
    const pager = html`
<nav class="pager">
  ${page > 1 ? html`<a rel="prev" href="${addressOf(page - 1)}">Earlier posts</a>` : ''}
  ${posts.length > page * POSTS_PER_PAGE ? html`<a rel="next" href="${addressOf(page + 1)}">Later posts</a>` : ''}
</nav>`
    return c.html(membersPage(thread.title, html`${cards}${pager}`))
  })
  return app
}
