import { describe, expect, test } from 'vitest'
import { applyRepair, dismissRepair, undoRepair } from '../../../../src/main/scan/repair/decisions'
import { findRepair } from '../../../../src/main/scan/repair/propose'
import { addRevision, checkedSource, removeSource } from '../../../../src/main/scan/sources/catalogue'
import { builtCommand } from '../../../support/cli'
import { reply, serveSite, sourceText } from '../../../support/engine'
import { essentials, expected, NEW, OLD, pagesOf, RULES, running, stories, story } from './gazette'

const ALL = stories(1, 10)
const codesOf = ({ problems }) => problems.map(({ code }) => code)
const teaser = (href, text) => `<li class="teaser"><a href="${href}">${text}</a></li>`
const MINE = { ...RULES, name: 'mine' }

/** A Save that is over before the request that it is made in. */
function saveNow(site, rules) {
  const text = sourceText(site.origin, rules)
  addRevision(site.engine, 'site', text, checkedSource(text), site.stored().hostKinds)
}

/** The pages, with `act` done at the first request for one of `paths`. */
function acting(pages, paths, act) {
  let isDone = false
  const serve = (path) => () => {
    if (!isDone) act()
    isDone = true
    return pages[path]
  }
  return { ...pages, ...Object.fromEntries(paths.map((path) => [path, serve(path)])) }
}

describe('a page that is unlike the source’s articles', () => {
  const VIDEO = 'Watch the lifeboat go down its slipway'
  const withVideo = (main, some = stories(1, 8)) => ({
    ...pagesOf(OLD, some, {
      lists: { '/': OLD.list(some, OLD.path).replace('<li', `${teaser('/video/12345', VIDEO)}<li`) },
    }),
    '/video/12345': OLD.shell(VIDEO, main),
  })
  const TAG = { '/tag/boats/': OLD.shell('Boats', `<h1>Boats</h1><div class="story">${OLD.list(ALL, OLD.path)}</div>`) }
  const withTag = (all) => ({
    ...pagesOf(OLD, all, { lists: { '/': teaser('/tag/boats/', 'Boats') + OLD.list(all, OLD.path) } }),
    ...TAG,
  })

  /** A source whose repairs are only proposed. */
  async function holding() {
    const site = await running()
    const { repairs } = site.engine.store
    repairs.keepVigil(site.stored().key, { ...repairs.vigilOf(site.stored().key), areRestored: true })
    await site.become(withTag(stories(1, 8)))
    return site
  }

  test('is let in if it is what its link says, with no repair looked for', async () => {
    const site = await running()
    const pages = withVideo(`<h1>${VIDEO}</h1><div class="story"><p>Filmed at dawn.</p></div>`)
    expect(await site.become(pages)).toMatchObject({ state: 'ok', added: 1 })
    expect(site.timesAsked('/')).toBe(2)
  })

  test('is let in once the rules are found to be sound', async () => {
    const site = await running()
    const result = await site.become(withVideo(`<h1>${VIDEO}</h1><p>Filmed at dawn.</p>`))
    expect([result.added, codesOf(result).includes('pages-held'), site.stored().revision]).toEqual([1, false, 1])
  })

  test('is reported for as long as it is held', async () => {
    const site = await holding()
    for (const hours of [1, 200]) expect(codesOf(await site.later(hours))).toContain('pages-held')
    expect(site.items()).toEqual(site.first)
  })

  test.each([
    [
      'a refresh lets it in, though it has gone',
      (site) => site.scan({ '/tag/boats/': reply(404) }, { refresh: true }),
      9,
    ],
    ['a narrower step drops it', (site) => site.save({ ...RULES, path: ['/', { css: '.teasers li' }] }), 8],
  ])('is held until %s', async (_, act, count) => {
    const site = await holding()
    await act(site)
    expect(codesOf(await site.later())).not.toContain('pages-held')
    expect(site.items()).toHaveLength(count)
  })

  test.each([
    ['a Stop', (_, stop) => stop.abort()],
    ['a Save', (site) => saveNow(site, [{ path: ['/about'] }, RULES])],
  ])('stays out after %s', async (_, act) => {
    const [site, stop] = [await running(), new AbortController()]
    const onProgress = ({ addedCount }) => addedCount === 2 && site.stored().revision === 1 && act(site, stop)
    await site.scan(withTag(ALL), { signal: stop.signal, onProgress }).catch(() => null)
    expect(essentials(site.items())).toEqual(expected([...stories(1, 8), story(10)]))
  })
})

describe('while a scan reads its witnesses again,', () => {
  const WITNESSES = stories(1, 8).map(OLD.path)
  const CHANGED = pagesOf({ ...OLD, article: NEW.article }, ALL)

  test('a Save wins', async () => {
    const site = await running()
    const vigil = site.engine.store.repairs.vigilOf(site.stored().key)
    expect(await site.become(acting(CHANGED, WITNESSES, () => saveNow(site, MINE)))).toBeNull()
    expect(site.engine.store.sources.summaries()).toMatchObject([{ state: 'new', problems: [] }])
    expect(site.stored()).toMatchObject({ revision: 2, nextScanMs: site.engine.now() })
    expect(site.engine.store.repairs.vigilOf(site.stored().key)).toEqual(vigil)
  })

  test('an Undo wins', async () => {
    const site = await running()
    await site.become(pagesOf(NEW, ALL))
    const odd = {
      ...pagesOf(NEW, stories(1, 11)),
      [NEW.path(story(11))]: pagesOf(OLD, [story(11)])[OLD.path(story(11))],
    }
    expect(await site.become(acting(odd, ALL.map(NEW.path), () => undoRepair(site.engine, 'site')))).toBeNull()
    await site.later()
    expect([site.stored().revision, site.repair()?.status]).not.toContain('applied')
    expect(site.engine.store.repairs.vigilOf(site.stored().key)).toMatchObject({ areRestored: true })
  })

  test('the source may be purged', async () => {
    const site = await running()
    expect(
      await site.become(acting(CHANGED, WITNESSES, () => removeSource(site.engine.store, 'site', true))),
    ).toBeNull()
  })
})

test('rules that fail straight after they were applied are repaired in their turn', async () => {
  const site = await running()
  Object.assign(site.pages, pagesOf(NEW, ALL))
  await findRepair(site.engine, 'site')
  applyRepair(site.engine, 'site', 'operator')
  expect(await site.become(pagesOf(OLD, ALL))).toMatchObject({ state: 'ok', added: 2 })
  expect(site.stored().revision).toBe(3)
})

test('Apply takes only the proposal that was reviewed', async () => {
  const site = await running()
  const later = stories(11, 18)
  await site.become(pagesOf(NEW, later))
  const { found } = site.repair()
  await site.later()
  expect(site.repair().found).toBe(found)
  await site.become(pagesOf({ ...NEW, list: (some, path) => NEW.list(some, path).replaceAll('card', 'tile') }, later))
  expect(() => applyRepair(site.engine, 'site', 'operator', found)).toThrow('Another repair')
  expect(applyRepair(site.engine, 'site', 'operator', site.repair().found).after).toContain('tile')
})

test.each([
  ['stands', () => {}],
  ['was dismissed', (site) => dismissRepair(site.engine, 'site')],
])('a repair can be undone when a later proposal %s', async (_, act) => {
  const site = await running()
  const { text } = site.stored()
  await site.become(pagesOf(NEW, ALL))
  await site.become(pagesOf(OLD, stories(11, 18)))
  expect([site.repair().status, site.engine.store.repairs.notices().get('site').status]).toEqual([
    'proposed',
    'proposed',
  ])
  act(site)
  undoRepair(site.engine, 'site')
  expect([site.stored().text, site.repair()]).toEqual([text, null])
})

test('the command applies the proposal that it printed, and no other', async () => {
  const [command, pages] = [builtCommand(), pagesOf(OLD, stories(1, 8))]
  const { origin } = await serveSite(pages)
  await command.run('add', command.file('site.yaml', sourceText(origin, RULES)))
  await command.run('scan')
  Object.assign(pages, pagesOf(NEW, ALL))
  const [, found] = /--found (\S+)”/.exec((await command.run('repair', 'site')).stderr)
  const refused = await command.run('repair', 'site', '--apply', '--found', '2026-01-01T00:00:00.000Z')
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('nothing was applied') })
  expect(await command.lines('repair', 'site', '--apply', '--found', found)).toMatchObject([
    { status: 'applied', found },
  ])
})
