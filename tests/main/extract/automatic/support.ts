import { contextOf } from '../../../../src/main/extract/context'
import { readTarget } from '../../../../src/main/extract/target'
import { Page } from '../../../../src/main/page/page'

export const ADDRESS = 'https://gazette.example/news/ferry'
export const settings = { nowMs: Date.parse('2026-03-15T12:00:00Z') }

export function read(html, { url = ADDRESS, structure = {}, entry = undefined } = {}) {
  return readTarget(contextOf(new Page(url, html), settings, structure), { structure, settings, entry })
}

export const valuesOf = (html, options = {}) => read(html, options).readings[0]?.values

export const LINES = [
  'The island ferry returned to service on Tuesday, after three weeks in the yard with a cracked propeller shaft.',
  'Its master said that the crossing had been calm, and that the new shaft ran more quietly than the old one.',
  'The summer timetable starts next month, when a second boat will take the late sailing from the north pier.',
  'Fares stay as they are until the autumn, the council said, although the repair cost more than it had planned.',
]
export const paragraphs = (lines = LINES) => lines.map((line) => `<p>${line}</p>`).join('')
export const HEADLINE = '<h1>Ferry returns</h1>'
export const STORY = `<div>${paragraphs()}</div>`

export const repeat = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join('')
export const meta = (name, content) => `<meta property="${name}" content="${content}">`
export const linkedData = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`
export const MENU = `<ul>${repeat(20, (at) => `<li><a href="/section/${at}">Section number ${at}</a></li>`)}</ul>`
export const teaser = (at) => `<div><h3><a href="/news/${at}">Another story from the harbour, number ${at}</a></h3>
  <time datetime="2026-02-1${at % 10}">February</time><p>A few words on what that other story is about, for those who might read it.</p></div>`
