import { Hono } from 'hono'
import { html } from 'hono/html'
import { parse } from 'yaml'
import { z } from 'zod'
import script from '../../../../resources/demo/microblog.js?raw'
import texts from '../../../../resources/demo/microblog.yaml?raw'
import { pageBefore, postedBy, shell, timeOf } from './shell'

const MICROBLOG = { slug: 'microblog', name: 'Squawk' }
const POSTS_PER_LOAD = 10

const TIMELINE = html`
<noscript>Squawk needs JavaScript.</noscript>
<div id="timeline"></div>
<template><article class="card post">
  <b class="account"></b> <a class="permalink"><time></time></a>
  <p class="text"></p>
</article></template>
<script type="module" src="/microblog/app.js"></script>`

/** A microblog whose timeline scrolls without end, and exists only once its script has run. */
export function microblogRoutes(now: () => number): Hono {
  const rows = z.tuple([z.string(), z.string(), z.string()]).array().parse(parse(texts))
  const posts = () => postedBy(rows, now()).map(({ id, row: [time, account, text] }) => ({ id, time, account, text }))
  return new Hono()
    .get('/microblog/', (c) => c.html(shell(MICROBLOG, { main: TIMELINE })))
    .get('/microblog/app.js', (c) => c.body(script, 200, { 'Content-Type': 'text/javascript; charset=utf-8' }))
    .post('/microblog/timeline', async (c) => {
      const { shown, next } = pageBefore(posts(), await c.req.text(), POSTS_PER_LOAD)
      return c.json({ posts: shown, before: next })
    })
    .get('/microblog/post/:id', (c) => {
      const post = posts().find(({ id }) => String(id) === c.req.param('id'))
      if (!post) return c.notFound()
      const main = html`<article class="card"><b>@${post.account}</b> ${timeOf(post.time)}<p>${post.text}</p></article>`
      return c.html(shell(MICROBLOG, { title: `@${post.account}`, main }))
    })
}
