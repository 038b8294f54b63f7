import { typedAddressOrThrow, withoutAnchor } from '../../../shared/address'
import { ProblemError } from '../../../shared/problem'
import { sourceOrThrow } from '../../../shared/source/read'
import { inertAddress } from '../../../shared/source/secrets'
import type { Source } from '../../../shared/source/types'
import { inert, writeSource } from '../../../shared/source/write'
import type { Suggestion } from '../../../shared/suggestion'
import { cleanAddress, decoded } from '../../extract/address'
import { namesOfAddress } from '../../learn/suggest/names'
import { listElsewhere } from '../../learn/suggest/problems'
import { withoutLogin } from '../../web/address'
import type { Engine } from '../engine'
import { FEED_WAYS, type FeedSource, feedConfigurator, feedSourceAt } from './feed-source'
import { ListSearch, type Result } from './list-search'
import { accessToNamed } from './load-page'
import { Scout, type Watch } from './scout'

export interface SuggestOptions extends Watch {
  /** The `id` of one of an earlier suggestion's `otherLists`. */
  list?: string
  /** Where the address is a feed's: read its entries' pages, whatever it carries. */
  fullText?: boolean
}

/** The address that the file starts at: where the listing was found, with the login that was typed for its origin. */
function startOf(listing: string, typed: URL): string {
  const url = new URL(withoutAnchor(cleanAddress(listing)))
  if (url.origin === typed.origin) Object.assign(url, { username: typed.username, password: typed.password })
  return inertAddress(url.href)
}

function suggestionOf(typed: URL, search: ListSearch, result: Result, isNamed: boolean): Suggestion {
  const { place, draft } = result
  const [start = place] = search.places
  const isElsewhere = place.url !== start.url
  const checked = [...(isElsewhere ? [`The list was found by way of ${decoded(start.url)}`] : []), ...draft.checked]
  // From a front page, an article or a later page, that is to be expected.
  const isSurprise = isElsewhere && start.nature === 'other' && !start.first && !isNamed
  const warnings = [...(isSurprise ? [listElsewhere(start.url, place.url)] : []), ...draft.warnings]
  const title = inert(place.title)
  const feeds = place.feeds.length > 0 ? place.feeds : start.feeds
  const source: Source = {
    title,
    ...draft.source,
    configurators: draft.source.configurators.map(({ path: [, ...steps], structure }) => ({
      path: [startOf(place.url, typed), ...steps],
      structure,
    })),
  }
  const text = writeSource(source, [
    ...checked,
    ...feeds.slice(0, 1).map(({ url }) => `The site has a feed of its own: ${url}`),
    ...warnings.map(({ message }) => `Needs a look: ${message}`),
  ])
  sourceOrThrow(text)
  const list = { ...search.describe(result), count: draft.count }
  const otherLists = search.otherLists(result)
  return { url: typed.href, id: place.id, title, checked, feeds, warnings, otherLists, text, list, problem: null }
}

function feedSuggestion(typed: URL, feedUrl: string, { way, title, checked, ...rest }: FeedSource): Suggestion {
  const source = { title: inert(title), configurators: [feedConfigurator(startOf(feedUrl, typed), way)] }
  const text = writeSource(source, checked)
  return { ...rest, url: typed.href, title: source.title, checked, feeds: [], warnings: [], text, problem: null }
}

/**
 * A source file for the site at an address, tried on a few of its pages; or the reason why there is none.
 * Rejects only where the text is no address, or when cancelled.
 */
export async function suggest(engine: Engine, address: string, options: SuggestOptions = {}): Promise<Suggestion> {
  const typed = new URL(typedAddressOrThrow(address))
  const scout = new Scout(engine, await accessToNamed(engine, typed.href), options)
  const search = new ListSearch(engine, scout)
  try {
    const way = options.fullText ? 'full-text' : FEED_WAYS.find((each) => each === options.list)
    const feed = await feedSourceAt(engine, scout, withoutLogin(typed.href), way)
    if (feed) return feedSuggestion(typed, typed.href, feed)
    const start = await search.open(withoutLogin(typed.href), 'Reading the page')
    const result = await (options.list ? search.named(start, options.list) : search.best(start))
    return suggestionOf(typed, search, result, !!options.list)
  } catch (error) {
    options.signal?.throwIfAborted()
    if (!(error instanceof ProblemError)) throw error
    const { id, title, feeds } = search.places[0] ?? { ...namesOfAddress(typed.href), feeds: [] }
    const found = { url: typed.href, id, title: inert(title), feeds, checked: [], warnings: [] }
    return { ...found, otherLists: search.otherLists(), text: null, list: null, problem: error.problem }
  }
}
