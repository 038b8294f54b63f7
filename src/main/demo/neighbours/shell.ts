import { html } from 'hono/html'
import type { Html } from '../design'

export const STYLES_PATH = '/neighbours.css'

export interface Neighbour {
  /** The first part of its paths. */
  slug: string
  name: string
}

export const shell = ({ slug, name }: Neighbour, page: { title?: string; account?: Html; main: Html }): Html =>
  html`<!doctype html>
<html lang="en-GB">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${page.title ? `${page.title} | ${name}` : name}</title>
  <link rel="icon" href="data:,">
  <link rel="stylesheet" href="${STYLES_PATH}">
</head>
<body class="${slug}">
<header class="top"><a class="name" href="/${slug}/">${name}</a> ${page.account}</header>
<main>${page.main}
</main>
</body>
</html>`

export const timeOf = (moment: string): Html =>
  html`<time datetime="${moment}">${new Date(moment).toUTCString().slice(5, 22)}</time>`

/** Numbers rows from 1, and leaves out those that the clock has not reached. */
export const postedBy = <Row extends [string, ...unknown[]]>(rows: Row[], nowMs: number): { id: number; row: Row }[] =>
  rows.map((row, at) => ({ id: at + 1, row })).filter(({ row: [time] }) => Date.parse(time) <= nowMs)

/** The newest `count` before a cursor, and the cursor of the rest. */
export function pageBefore<Post extends { id: number }>(posts: Post[], cursor: string | undefined, count: number) {
  const older = posts.filter(({ id }) => !cursor || id < Number(cursor)).reverse()
  return { shown: older.slice(0, count), next: older.length > count ? String(older[count - 1]?.id) : null }
}
