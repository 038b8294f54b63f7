import { expect, test } from 'vitest'
import { browse } from '../../../../src/main/scan/browse'
import { Inspector } from '../../../../src/main/scan/discover/inspector'
import { HOUR_MS } from '../../../../src/shared/duration'
import { following } from '../../../support/engine'
import { clubSource, PASSWORD, SCRIPT, startClub, TITLES } from './club'

const SLOW = { timeout: 180_000 }

async function member(guest, { password = PASSWORD, hasUrl = true, configurator = following(), settings = {} } = {}) {
  const club = await startClub(guest)
  const site = await clubSource(
    club,
    { url: hasUrl ? `${club.origin}/login` : undefined, script: SCRIPT },
    configurator,
    settings,
  )
  if (password) site.setPassword(password)
  return { club, ...site }
}

test('logs in only when it must, and once however many pages are under way', SLOW, async () => {
  const { club, scan, titles, items } = await member('teaser')
  let expiries = ['/Bilge']
  club.onPage = (path) => {
    if (expiries[0] === path && expiries.shift()) club.sessions.clear()
  }
  // The scan's one login has been spent on its start page.
  expect(await scan()).toMatchObject({ problems: [{ code: 'logged-out' }] })
  expect(club.attempts).toHaveLength(1)
  expect(await scan()).toMatchObject({ state: 'ok' })
  expect(await scan()).toMatchObject({ state: 'ok', added: 0 })
  expect(club.attempts).toHaveLength(2)

  expiries = ['/Cleat']
  expect(await scan({ refresh: true })).toMatchObject({ state: 'ok' })
  expect(club.attempts).toHaveLength(3)
  expect(titles()).toEqual(TITLES)
  for (const { text } of items()) expect(text).toContain('Members know')
})

test('the workbench, Browse and a scan share one login, begun where the site sent them', SLOW, async () => {
  const { club, engine, source, scan } = await member('redirect', { hasUrl: false })
  const [page, browsed, scanned] = await Promise.all([
    new Inspector(engine).open({ id: 'club', source }, `${club.origin}/Davit`),
    browse(engine, { id: 'club', source, limit: 20 }),
    scan(),
  ])
  expect(Buffer.from(page.download.body).toString()).toContain('Members know')
  expect([browsed.items.length, scanned.added, club.attempts.length]).toEqual([TITLES.length, TITLES.length, 1])
})

test('a source that uses the browser reads its pages with the new cookies', SLOW, async () => {
  const configurator = {
    ...following(),
    path: ['/', { css: 'li a[href="/Anchor"]' }],
    script: [{ element: '.leave', do: 'wait' }],
  }
  const { club, scan, items } = await member('redirect', {
    configurator,
    settings: { request: { browser: true, timeout: '20s' } },
  })
  club.pages['/'] += '<style>.leave::after { content: "Leave" }</style>'
  expect(await scan()).toMatchObject({ state: 'ok', added: 1 })
  expect(items()[0].text).toContain('Members know')
  expect(club.attempts).toHaveLength(1)
})

test('a wrong password is one problem, and is not tried again for long', SLOW, async () => {
  const { club, engine, source, stored, scan, setPassword } = await member('redirect', { password: 'low water 3' })
  const scheduled = () => {
    engine.store.sources.setNextScan(stored().key, 0)
    return scan({ onlyIfDue: true })
  }
  const result = await scheduled()
  expect(result).toMatchObject({ state: 'broken', problems: [{ code: 'login-failed' }] })
  expect(JSON.stringify(result)).not.toContain('low water')
  expect((await scheduled()).problems).toEqual(result.problems)
  const edited = { ...source, login: { ...source.login, loggedIn: 'a.lea' } }
  await new Inspector(engine).open({ id: 'club', source: edited }, club.origin)
  expect(club.attempts).toHaveLength(1)

  for (const _ of [1, 2]) await scan()
  engine.clock.ms += 5 * HOUR_MS
  await scheduled()
  expect(club.attempts).toHaveLength(2)

  setPassword(PASSWORD)
  expect(await scheduled()).toMatchObject({ state: 'ok', added: TITLES.length })
})

test('a missing secret is named, and nothing is typed', async () => {
  const { club, scan } = await member('401', { password: null })
  expect(await scan()).toMatchObject({ problems: [{ code: 'secret-missing' }] })
  expect(club.attempts).toEqual([])
})
