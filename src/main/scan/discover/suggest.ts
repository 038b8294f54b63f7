import { typedAddressOrThrow, withoutAnchor } from '../../../shared/address'
import { ProblemError, problemOf } from '../../../shared/problem'
import { sourceOrThrow } from '../../../shared/source/read'
import { inertAddress } from '../../../shared/source/secrets'
import type { Configurator } from '../../../shared/source/types'
import { inert, writeSource } from '../../../shared/source/write'
import type { Suggestion } from '../../../shared/suggestion'
import { cleanAddress } from '../../extract/address'
import { isHome, pageKey } from '../../learn/suggest/addresses'
import { namesOfAddress } from '../../learn/suggest/names'
import { needsLogin, untriedInBrowser } from '../../learn/suggest/problems'
import { withoutLogin } from '../../web/address'
import type { Engine } from '../engine'
import { FEED_WAYS, type FeedSource, feedConfigurator, feedSourceAt } from './feed-source'
import { type Finding, ListSearch } from './list-search'
import { accessToNamed } from './load-page'
import { type Place, Scout, type Watch } from './scout'
import { RENDERED, ScriptedSearch } from './scripted'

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

function suggestionOf(typed: URL, start: Place, finding: Finding): Suggestion {
  const { place, checked, warnings, list, otherLists } = finding
  const title = inert(place.title)
  const feeds = place.feeds.length > 0 ? place.feeds : start.feeds
  const configurators = finding.source.configurators.map(({ path: [first, ...steps], script, structure }) => ({
    path: [startOf(String(first), typed), ...steps] satisfies Configurator['path'],
    script,
    structure,
  }))
  const unused = feeds.filter(({ url }) => url !== finding.source.configurators[0]?.path[0])
  const text = writeSource({ title, ...finding.source, configurators }, [
    ...checked,
    ...unused.slice(0, 1).map(({ url }) => `The site has a feed of its own: ${url}`),
    ...warnings.map(({ message }) => `Needs a look: ${message}`),
  ])
  sourceOrThrow(text)
  return { url: typed.href, id: place.id, title, checked, feeds, warnings, otherLists, text, list, problem: null }
}

/** Plain pages go first, as they cost least. Scripts are the answer only where those show nothing. */
async function findingAt(
  start: Place,
  search: ListSearch,
  scripted: ScriptedSearch,
  listId?: string,
): Promise<Finding> {
  if (listId?.startsWith(RENDERED)) return scripted.rendered(listId.slice(RENDERED.length))
  if (start.nature === 'data' || (start.nature === 'empty' && !listId)) return scripted.best()
  return search.finding(start, listId).catch((error: unknown) => {
    const { code } = problemOf(error)
    if (code === 'needs-scripts') return scripted.best()
    if (code !== 'no-list' || !start.hasScripts) throw error
    return scripted.best().catch((later: unknown) => {
      // Nearly every page has scripts, so nothing says that this one needs a browser.
      throw problemOf(later).code === 'no-browser'
        ? new ProblemError(untriedInBrowser(problemOf(error), problemOf(later)))
        : later
    })
  })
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
    const url = withoutLogin(typed.href)
    const start = await search.open(url, 'Reading the page')
    // The public lists near a login are not what a members' address was given for.
    const isTurnedAway = start.isLoginPage && !isHome(url) && pageKey(start.url) !== pageKey(url)
    if (isTurnedAway) throw new ProblemError(needsLogin(url))
    const scripted = new ScriptedSearch(engine, scout, search, start)
    const finding = await findingAt(start, search, scripted, options.list).catch((error: unknown) => {
      throw start.isLoginPage && problemOf(error).code === 'no-list' ? new ProblemError(needsLogin(url)) : error
    })
    return suggestionOf(typed, start, finding)
  } catch (error) {
    options.signal?.throwIfAborted()
    if (!(error instanceof ProblemError)) throw error
    const { id, title, feeds } = search.places[0] ?? { ...namesOfAddress(typed.href), feeds: [] }
    const found = { url: typed.href, id, title: inert(title), feeds, checked: [], warnings: [] }
    return { ...found, otherLists: search.otherLists(), text: null, list: null, problem: error.problem }
  }
}
