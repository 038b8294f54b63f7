// npx vitest bench --run --project unit tests/bench/groups
import { bench, describe } from 'vitest'
import { mapOf } from '../../src/main/learn/site/groups'
import { SiteWalk } from '../../src/main/learn/site/walk'

const READ_PAGES = 200
const ORIGIN = 'https://news.example'

/** The same made-up word for the same number. */
const word = (seed) =>
  (Math.imul(seed + 1, 0x9e3779b1) >>> 0).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])
const slug = (seed) => [0, 1, 2, 3].map((at) => word(4 * seed + at)).join('-')

const SITES = {
  'a newspaper': (at) =>
    [
      `/${word(at % 12)}/${2010 + (at % 16)}/${10 + (at % 3)}/${slug(at)}.html`,
      `/${word(at % 12)}/${2010 + (at % 16)}/${10 + (at % 3)}/${slug(at)}.html`,
      `/tag/${word(at)}/`,
      `/forum/viewtopic.php?t=${at}`,
    ][at % 4],
  'flat addresses': (at) => `/${slug(at)}/`,
  'no two in one folder': (at) => `/${word(at)}/${word(at + 1e6)}/${slug(at)}`,
  'thousands of folders': (at) => `/${word(at % 50)}/${word(at >> 1)}/${slug(at)}`,
}

/** A finished walk that has read 200 pages and seen the rest. */
function walked(pathOf, count) {
  const walk = new SiteWalk(`${ORIGIN}/`, READ_PAGES)
  const linksAPage = count / READ_PAGES
  for (let at = 0, page = walk.next(); page; page = walk.next(), at++) {
    const links = Array.from({ length: 2 * linksAPage }, (_, nth) => ({
      url: ORIGIN + pathOf((at * linksAPage + nth) % count),
      words: '',
      isInMenu: false,
      isRecord: nth < linksAPage,
    }))
    const tagPaths = Array.from({ length: 150 }, (_, nth) => word(nth < 90 ? nth : nth + 1000 * (at % 4)))
    walk.read(page, {
      url: page.url,
      title: '',
      links,
      notHttpCount: 0,
      tagPaths,
      articleLikeness: at % 2,
      isDated: true,
    })
  }
  return walk.finish()
}

for (const [name, pathOf] of Object.entries(SITES)) {
  describe(`groups, masks and paths of ${name}`, () => {
    for (const count of [10_000, 20_000]) {
      const site = walked(pathOf, count)
      bench(`${site.pages.length} addresses`, () => void mapOf(site), {
        iterations: 3,
        warmupIterations: 0,
        warmupTime: 0,
      })
    }
  })
}
