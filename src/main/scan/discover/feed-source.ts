import { counted } from '../../../shared/counted'
import type { Configurator } from '../../../shared/source/types'
import type { CandidateList } from '../../../shared/suggestion'
import type { FeedGlance } from '../../extract/feeds/glance'
import type { Link } from '../../extract/links'
import { isIndexPage } from '../../learn/suggest/addresses'
import { type Names, namesOfFeed } from '../../learn/suggest/names'
import type { Engine } from '../engine'
import type { Scout } from './scout'

export const FEED_WAYS = ['as-it-is', 'full-text'] as const
export type FeedWay = (typeof FEED_WAYS)[number]

export interface FeedSource extends Names {
  way: FeedWay
  /** Sentences for the file's comment: what the feed is, and why it is read this way. */
  checked: string[]
  /** The way that was taken, and for a feed the other one. Their ids are `FeedWay`s. */
  list: CandidateList
  otherLists: CandidateList[]
}

const SAMPLE_COUNT = 3
/** A page says more than its entry if it is this much longer. */
const FULLER = { times: 1.5, characters: 150 }
const LABELS = { 'as-it-is': 'The feed as it is', 'full-text': 'The full text of each entry' }

export const feedConfigurator = (start: string, way: FeedWay): Configurator =>
  way === 'full-text' ? { path: [start, { feed: true }] } : { path: [start], structure: { feed: true } }

/** For each sampled page that could be read, whether it has more text than its entry. */
async function trySamples(engine: Engine, scout: Scout, links: Link[]): Promise<boolean[]> {
  const samples = links.filter(({ url }) => !isIndexPage(url)).slice(0, SAMPLE_COUNT)
  const pages = await scout.fetch(
    samples.map(({ url }) => url),
    'Reading a sample',
  )
  const read = new Map<string, boolean | null>()
  for (const fetched of pages) {
    const link = samples.find(({ url }) => url === fetched.url)
    if (!link || !('bytes' in fetched)) continue
    const options = { structure: {}, settings: { nowMs: engine.now() } }
    const found = await engine.pool.run('target', { bytes: fetched.bytes, options, link }).catch(() => null)
    const [mark, text] = [found?.target.mark, found?.target.readings[0]?.values.text]
    if (!mark || !text) continue
    const stubLength = link.entry?.fed?.spare?.content?.text.length ?? 0
    const isFuller = text.length >= Math.max(FULLER.times * stubLength, stubLength + FULLER.characters)
    // What several links give is a wall.
    read.set(mark.digest, read.has(mark.digest) ? null : isFuller)
  }
  return [...read.values()].filter((each) => each !== null)
}

async function chooseWay(engine: Engine, scout: Scout, glance: FeedGlance): Promise<[FeedWay, string]> {
  if (glance.count === 0) return ['as-it-is', 'It is taken as it is.']
  if (glance.isWhole) return ['as-it-is', 'They carry whole texts or recordings, so it is taken as it is.']
  if (glance.links.length === 0) return ['as-it-is', 'They have no pages of their own, so it is taken as it is.']
  const read = await trySamples(engine, scout, glance.links)
  if (read.length === 0) return ['as-it-is', 'The pages that were tried could not be read, so it is taken as it is.']
  return read.filter(Boolean).length >= read.length / 2
    ? ['full-text', 'They are stubs, so each one’s page is read for the full text.']
    : ['as-it-is', 'Their pages say no more than they do, so it is taken as it is.']
}

/**
 * How to read an address whose page is a feed or a sitemap; null for any other page, and for one that cannot be had.
 * A feed is read the `wanted` way, else as its entries and a few of their pages call for.
 */
export async function feedSourceAt(
  engine: Engine,
  scout: Scout,
  url: string,
  wanted?: FeedWay,
): Promise<FeedSource | null> {
  const [fetched] = await scout.fetch([url], 'Reading the page')
  if (!fetched || !('bytes' in fetched)) return null
  const glance = await engine.pool.run('feedGlance', { bytes: fetched.bytes, settings: { nowMs: engine.now() } })
  if (!glance) return null
  const { kind, title, count, headlines, isIndex } = glance
  const names = namesOfFeed(url, title)
  const listOf = (id: FeedWay) => ({ id, label: LABELS[id], count, headlines })
  if (kind === 'sitemap') {
    const size = isIndex
      ? `an index of ${counted(count, 'sitemap')}`
      : `a sitemap of ${counted(count, 'address', 'addresses')}`
    const checked = [`This is ${size}. Every page is read, the newest first; “links” beside “feed” narrows that.`]
    return {
      ...names,
      way: 'full-text',
      checked,
      list: { ...listOf('full-text'), label: 'The sitemap’s pages' },
      otherLists: [],
    }
  }
  const asked = wanted === 'full-text' ? 'Each one’s page is read for the full text.' : 'It is taken as it is.'
  const [way, reason] = wanted ? [wanted, asked] : await chooseWay(engine, scout, glance)
  const what = `This is ${kind === 'JSON Feed' ? 'a JSON Feed' : `an ${kind} feed`} with ${counted(count, 'entry', 'entries')}.`
  const otherLists = [listOf(way === 'full-text' ? 'as-it-is' : 'full-text')]
  return { ...names, way, checked: [`${what} ${reason}`], list: listOf(way), otherLists }
}
