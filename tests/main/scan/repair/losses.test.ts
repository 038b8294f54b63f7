import { describe, expect, test } from 'vitest'
import { applyRepair } from '../../../../src/main/scan/repair/decisions'
import { purgeExpired } from '../../../../src/main/scan/retention'
import { builtCommand } from '../../../support/cli'
import { reply, serveSite, sourceText } from '../../../support/engine'
import {
  essentials,
  expected,
  NEW,
  OLD,
  PAGED_RULES,
  PAGING,
  paged,
  pagedSite,
  pagesOf,
  RULES,
  running,
  stories,
  story,
} from './gazette'

const NEW_ARTICLES = { ...OLD, article: NEW.article }
const byNumber = ({ n }) => `/read/${4000 + n}`
/** Stories 1 to 8 are the site's archive, 9 to 16 are stored, and 17 to 36 make the gap. */
const [BEFORE, AFTER, WANTED] = [stories(1, 16), stories(1, 36), expected(stories(9, 36))]

/** Calls `act` once, when the first pass is over and the repair begins to read the site. */
function whenRepairBegins(pages, act) {
  let count = 0
  return {
    ...pages,
    '/': () => {
      if (++count === 2) act()
      return pages['/']
    },
  }
}

describe('a repair after a gap loses nothing of it, and leaves the site’s archive,', () => {
  test.each([
    ['when the articles are new', pagedSite(NEW_ARTICLES, AFTER)],
    ['when the listing is new too', pagedSite(NEW, AFTER)],
  ])('%s', async (_, pages) => {
    const site = await running(pagedSite(OLD, BEFORE), PAGED_RULES)
    expect(await site.become(pages)).toMatchObject({ state: 'ok', added: 20 })
    expect([site.stored().revision, essentials(site.items())]).toEqual([2, WANTED])
  })

  test('when the listing has moved', async () => {
    const site = await running(pagedSite(OLD, BEFORE), PAGED_RULES)
    const front = OLD.shell('Gazette', '<p>Welcome.</p>', '<a href="/blog/">Blog</a>')
    await site.become({ ...pagedSite(OLD, AFTER, '/blog/'), '/': front })
    applyRepair(site.engine, 'site', 'operator')
    expect(await site.later()).toMatchObject({ state: 'ok', added: 20, problems: [] })
    expect(essentials(site.items())).toEqual(WANTED)
  })

  test('on a page of messages', async () => {
    const board = (design, all) =>
      paged(all, (some) =>
        OLD.shell('Notices', some.map((each) => `<section>${design.article(each)}</section>`).join('')),
      )
    const rules = { path: ['/'], structure: { items: 'section', ...RULES.structure, ...PAGING } }
    const site = await running(board(OLD, BEFORE), rules)
    expect((await site.become(board(NEW, stories(1, 21)))).problems).toMatchObject([{ code: 'repaired' }])
    expect([site.stored().revision, essentials(site.items())]).toEqual([2, expected(stories(9, 21))])
  })

  test('when the scan is stopped in the middle of it', async () => {
    const site = await running(pagedSite(OLD, BEFORE), PAGED_RULES)
    const stop = new AbortController()
    site.engine.clock.ms += 1000
    const pages = whenRepairBegins(pagedSite(NEW_ARTICLES, AFTER), () => stop.abort())
    await expect(site.scan(pages, { signal: stop.signal })).rejects.toThrow()
    expect(site.stored().revision).toBe(1)
    expect(await site.later()).toMatchObject({ state: 'ok' })
    expect(essentials(site.items())).toEqual(WANTED)
  })

  test('when the process is killed in the middle of it', async () => {
    const [command, pages] = [builtCommand(), pagedSite(OLD, stories(1, 8))]
    const { origin } = await serveSite(pages)
    await command.run('add', command.file('site.yaml', sourceText(origin, PAGED_RULES)))
    await command.run('scan')
    const scan = command.start('scan')
    Object.assign(pages, whenRepairBegins(pagedSite(NEW_ARTICLES, stories(1, 18)), scan.kill))
    expect(await scan.exited).toBe(null)
    await command.run('scan')
    expect(essentials(await command.lines('feed', 'site'))).toEqual(expected(stories(1, 18)))
  })
})

test.each([
  ['the repair’s own scan reads it', NEW_ARTICLES, 0],
  ['it fails once more, and the step is repaired', NEW, 1],
])('a pending article that has left its listing is kept when %s', async (_, design, failures) => {
  const [all, path] = [stories(1, 10), OLD.path(story(3))]
  const site = await running({ ...pagesOf(OLD, stories(1, 8)), [path]: reply(500) })
  const pages = pagesOf(design, all, { lists: { '/': stories(4, 10) } })
  await site.become(failures > 0 ? { ...pages, [path]: reply(500) } : pages)
  expect(site.stored().revision).toBe(2)
  await site.become(pages)
  expect(essentials(site.items())).toEqual(expected(all))
})

test('a purged item does not return with a repair that follows its move', async () => {
  const site = await running(pagesOf(OLD, stories(1, 3)))
  site.engine.clock.ms += 40 * 86_400_000
  await site.become(pagesOf(OLD, stories(1, 11)))
  site.engine.store.settings.set('retentionDays', 30)
  await purgeExpired(site.engine)
  expect(await site.become(pagesOf(NEW, stories(1, 13), { path: byNumber }))).toMatchObject({ state: 'ok', added: 2 })
  expect([site.stored().revision, essentials(site.items())]).toEqual([2, expected(stories(4, 13))])
})

describe('a gap is closed, and the site’s archive left,', () => {
  const UNDATED_LIST = { ...OLD, list: (some, path) => OLD.list(some, path).replace(/<time>.*?<\/time>/g, '') }
  const UNDATED = { ...UNDATED_LIST, article: (each) => OLD.article(each).replace(/<time>.*?<\/time>/, '') }
  const { published, ...undated } = RULES.structure
  const rules = { path: ['/?ref=a', PAGED_RULES.path[1]], structure: undated }
  const titlesOf = (some) => some.map(({ title }) => title).sort()

  test.each([
    ['another configurator is put in front', [{ path: ['/about'] }, rules], {}],
    ['a parameter of the start address is newly ignored', rules, { ignoreParams: ['ref'] }],
  ])('on a site without dates, after %s', async (_, next, settings) => {
    const site = await running(pagedSite(UNDATED, BEFORE), rules)
    await site.save(next, settings)
    await site.become(pagedSite(UNDATED, AFTER))
    expect(site.titles()).toEqual(titlesOf(stories(9, 36)))
  })

  describe.each([
    ['with dates', OLD],
    ['with dates only in its articles', UNDATED_LIST],
  ])('on a listing that has no trail, %s,', (_, design) => {
    async function withoutTrail() {
      const site = await running(pagedSite(design, BEFORE), PAGED_RULES)
      site.engine.store.pagesOf(site.stored().key).trails.takeAll()
      return site
    }

    test.each([0, 1, 8, 20])('after %i new stories', async (count) => {
      const site = await withoutTrail()
      expect(await site.become(pagedSite(design, stories(1, 16 + count)))).toMatchObject({ added: count, problems: [] })
    })

    test('after a page of it has failed', async () => {
      const site = await withoutTrail()
      const { problems } = await site.become({ ...pagedSite(design, AFTER), '/?page=2': reply(500) })
      expect(problems).toMatchObject([{ code: 'gap' }])
      await site.become(pagedSite(design, AFTER))
      expect(essentials(site.items())).toEqual(WANTED)
    })
  })
})
