import { expect, test } from 'vitest'
import { suggest } from '../../../../src/main/scan/discover/suggest'
import { sourceOrThrow } from '../../../../src/shared/source/read'
import { serveSite, testEngine } from '../../../support/engine'
import { articlePage, prose, rss, sitemapIndex } from '../../../support/feeds'

const NAMES = ['market', 'bridge', 'ferry']
const feedOf = (text) =>
  rss(NAMES.map((name) => ({ title: name, link: `/2026/${name}`, description: `<![CDATA[${text(name)}]]>` })))
const pagesOf = (page) => Object.fromEntries(NAMES.map((name) => [`/2026/${name}`, page(name)]))
const ARTICLES = pagesOf((name) => articlePage(name, name))
const STUBS = feedOf((name) => `About the ${name}…`)

test.each([
  ['whole texts', { '/feed': feedOf(prose), ...ARTICLES }, {}, 'as-it-is', 'whole texts'],
  ['stubs', { '/feed': STUBS, ...ARTICLES }, {}, 'full-text', 'are stubs'],
  ['stubs whose pages are gone', { '/feed': STUBS }, {}, 'as-it-is', 'could not be read'],
  [
    'stubs whose pages are one wall',
    { '/feed': STUBS, ...pagesOf(() => articlePage('Gazette', 'wall')) },
    {},
    'as-it-is',
    'could not be read',
  ],
  [
    'short posts',
    { '/feed': feedOf((name) => prose(name, 1)), ...pagesOf((name) => `<h1>${name}</h1>${prose(name, 1)}`) },
    {},
    'as-it-is',
    'no more',
  ],
  ['no entries', { '/feed': rss([]) }, {}, 'as-it-is', '0 entries'],
  ['the other way chosen', { '/feed': STUBS, ...ARTICLES }, { list: 'as-it-is' }, 'as-it-is', 'as it is'],
  ['full text asked for', { '/feed': feedOf(prose) }, { fullText: true }, 'full-text', 'full text'],
  ['only sitemaps', { '/feed': sitemapIndex([['/a']]) }, {}, 'full-text', 'an index of 1 sitemap'],
])('a feed’s address with %s becomes a source', async (_, pages, options, way, words) => {
  const [engine, site] = await Promise.all([testEngine(), serveSite(pages)])
  const url = `${site.origin}/feed`
  const { text, list, checked } = await suggest(engine, url, options)
  expect(sourceOrThrow(text).configurators).toEqual([
    way === 'full-text' ? { path: [url, { feed: true }] } : { path: [url], structure: { feed: true } },
  ])
  expect([list.id, checked.join(), text[0]]).toEqual([way, expect.stringContaining(words), '#'])
  expect(site.requests.filter((path) => path === '/feed')).toHaveLength(1)
})
