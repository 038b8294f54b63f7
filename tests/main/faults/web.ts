import { expect } from 'vitest'
import { databaseFile } from '../../../src/main/store/folder'
import { connect } from '../../../src/main/store/sqlite'
import { builtCommand } from '../../support/cli'
import { article, listing, serveSite, sourceText } from '../../support/engine'

const STORIES = 24
const NOTES = 6

const numbers = (count) => Array.from({ length: count }, (_, at) => at)
const words = (seed, count) =>
  numbers(count)
    .map((at) => ((seed * 7919 + at * 104_729) % 1_000_003).toString(36))
    .join(' ')

/**
 * Three sources on three sites, each a listing of two pages with its stories, and a board of messages.
 * `faults.on` may answer a request in the site's place.
 */
export async function newsWeb(settings = {}) {
  const cli = builtCommand()
  const faults = { on: (_request, _response) => false }
  const titles: string[] = []
  const files: string[] = []
  for (const [at, name] of ['north', 'south', 'west'].entries()) {
    // Each site has texts of its own, as the feed of all sources would show copies once.
    const seed = at * 1000
    const links = numbers(STORIES).map((n) => [`/story/${1000 + n}`, `${name} story ${n}`])
    const notes = numbers(NOTES).map((n) => `${name} note ${n}`)
    const pages = {
      '/': `${listing(...links.slice(0, STORIES / 2))}<a rel="next" href="/older">Older</a>`,
      '/older': listing(...links.slice(STORIES / 2)),
      '/board': notes
        .map((title, n) => `<div class="note"><h2>${title}</h2><p>${words(seed + n + 500, 20)}</p></div>`)
        .join(''),
      ...Object.fromEntries(
        links.map(([href, title], n) => [href, article(title, `${title}: ${words(seed + n, 1500)}.`)]),
      ),
    }
    const guarded = Object.entries(pages).map(([path, body]) => [
      path,
      (request, response) => faults.on(request, response) || body,
    ])
    const { origin } = await serveSite(Object.fromEntries(guarded))
    const configurators = [
      { path: ['/', { css: 'li a', next: 'a[rel=next]' }], structure: { title: 'h1', content: '.story' } },
      { path: ['/board'], structure: { items: '.note', title: 'h2' } },
    ]
    files.push(cli.file(`${name}.yaml`, sourceText(origin, configurators, settings)))
    titles.push(...links.map(([, title]) => title), ...notes)
  }
  expect(await cli.run('add', ...files)).toMatchObject({ code: 0 })
  return { cli, faults, titles: titles.sort() }
}

export function expectSound(file) {
  const connection = connect(file)
  expect(connection.pragma('integrity_check', { simple: true })).toBe('ok')
  expect(connection.pragma('foreign_key_check')).toEqual([])
  connection.close()
}

/** The database is sound, and the next scan ends with every item exactly once. */
export async function expectRecovery({ cli, faults, titles }) {
  faults.on = () => false
  expectSound(databaseFile(cli.dataFolder))
  expect((await cli.lines('scan')).map(({ state }) => state)).toEqual(['ok', 'ok', 'ok'])
  expect((await cli.lines('feed', '--limit', 'all')).map(({ title }) => title).sort()).toEqual(titles)
  expect((await cli.lines('list')).map(({ items }) => items)).toEqual(Array(3).fill(STORIES + NOTES))
}
