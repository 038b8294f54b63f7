import { type Problem, ProblemError } from '../../shared/problem'
import { sourceOrThrow } from '../../shared/source/read'
import type { Source } from '../../shared/source/types'
import type { CandidateList, Suggestion } from '../../shared/suggestion'
import { cleanAddress, withoutAnchor } from '../extract/address'
import { pageKey } from '../learn/suggest/addresses'
import { namesOfAddress } from '../learn/suggest/names'
import { type ListOutline, PROBE_COUNT } from '../learn/suggest/overview'
import { needsScripts, noList, unknownList } from '../learn/suggest/problems'
import type { Draft } from '../learn/suggest/review'
import { inert, writeSource } from '../learn/suggest/write'
import { siteOf } from '../web/site'
import type { Engine } from './engine'
import { webAddressOf } from './inspector'
import { accessToNamed } from './load-page'
import { type Place, Scout, type Watch } from './scout'

export interface SuggestOptions extends Watch {
  /** The `id` of one of an earlier suggestion's `otherLists`. */
  list?: string
}

interface Candidate {
  place: Place
  list: ListOutline
}

type Result = Candidate & { draft: Draft }

const MOST_SAMPLES = 9
const MOST_SAMPLE_BYTES = 20 * 1024 * 1024
/** What a list needs to be tried: a few samples and its next page. */
const PAGES_OF_TRIAL = PROBE_COUNT + 1
const MOST_WAYS = 5
const MOST_OTHER_LISTS = 8

/** Looks for the list that a site's feed should be made of, and keeps what it has seen on the way. */
class Search {
  readonly places: Place[] = []
  /** Why the likeliest list came to nothing. */
  failure: Problem | undefined

  constructor(
    private readonly engine: Engine,
    private readonly scout: Scout,
  ) {}

  async open(url: string, message: string): Promise<Place> {
    const place = await this.scout.open(url, message)
    if (!this.places.some((each) => pageKey(each.url) === pageKey(place.url))) this.places.push(place)
    return place
  }

  /** With `isProbe`, reads only enough to tell whether the list leads to dated articles. */
  async draft({ place, list }: Candidate, isProbe = false): Promise<Result> {
    const { scout, engine } = this
    const [next] = place.next && !isProbe ? await scout.fetch([place.next], 1, 'Reading the next page') : []
    const fetch = (count: number) => scout.fetch(list.samples.slice(0, count), count, 'Reading a sample')
    let samples = await fetch(isProbe ? PROBE_COUNT : MOST_SAMPLES)
    const deadCount = samples.filter((each) => 'problem' in each).length
    if (deadCount > 0 && (deadCount < samples.length || !isProbe)) samples = await fetch(samples.length + deadCount)
    let size = 0
    const affordable = samples.filter((each) => {
      size += 'bytes' in each ? each.bytes.body.length : 0
      return size <= MOST_SAMPLE_BYTES
    })
    const draft = await engine.pool.run('draft', {
      listing: place.bytes,
      listId: list.about.id,
      second: next && 'bytes' in next ? next.bytes : undefined,
      samples: affordable,
      settings: { nowMs: engine.now() },
    })
    return { place, list, draft }
  }

  private async unlessFailed<T>(work: Promise<T>, isTelling: boolean): Promise<T | undefined> {
    try {
      return await work
    } catch (error) {
      if (!(error instanceof ProblemError) || error.problem.code === 'throttled') throw error
      if (isTelling) this.failure ??= error.problem
      return undefined
    }
  }

  /** The first of a page's lists that stands a probe. */
  private async probe(place: Place, isWorthTrying: (list: ListOutline) => boolean): Promise<Result | undefined> {
    for (const list of place.lists.filter((each) => each.isSound && isWorthTrying(each)).slice(0, 2)) {
      if (list.samples.length > 0 && this.scout.pagesLeft < PROBE_COUNT) break
      const result = await this.unlessFailed(this.draft({ place, list }, true), true)
      if (result) return result
    }
    return undefined
  }

  /** Goes through the pages that `from` leads to, until one has a list that is `isWanted` and stands a probe. */
  private async explore(
    from: Place,
    isWanted: (list: ListOutline, place: Place) => boolean,
    depth = 0,
  ): Promise<Result | undefined> {
    for (const way of from.ways.slice(0, MOST_WAYS)) {
      if (this.scout.pagesLeft <= PAGES_OF_TRIAL) break
      const known = this.places.length
      const place = await this.unlessFailed(this.open(way, 'Looking for the list of articles'), false)
      if (!place || this.places.length === known || place.nature === 'article') continue
      const result = await this.probe(place, (list) => isWanted(list, place))
      if (result) return result
      // Behind a choice of languages, or above an article, is a front page with a menu of its own.
      const deeper = place.nature === 'home' && depth === 0 && (await this.explore(place, isWanted, 1))
      if (deeper) return deeper
    }
    return undefined
  }

  private async choose(start: Place): Promise<Result | undefined> {
    const isNews = ({ isDated, about }: ListOutline) => isDated && about.count > 1
    if (start.nature === 'article') {
      const listing = await this.explore(start, ({ forms }) => forms.includes(start.form))
      return listing ?? this.probe(start, () => true)
    }
    const own = await this.probe(start, () => true)
    // A front page may show a few products or its latest story, while its news is a link away.
    if (own && (start.nature !== 'home' || (own.draft.isDated && own.draft.count > 2))) return own
    const elsewhere = await this.explore(start, own ? isNews : (list) => isNews(list) || list.about.count >= 5)
    return elsewhere && (!own || elsewhere.draft.isDated) ? elsewhere : own
  }

  async best(start: Place): Promise<Result> {
    const chosen = await this.choose(start)
    if (chosen) return this.draft(chosen)
    const unexplained = start.nature === 'empty' ? needsScripts(start.url) : noList(start.url, this.places.length - 1)
    throw new ProblemError(this.failure ?? unexplained)
  }

  /** An id is the list's own, and after an `@` the address of its page where that is not the start. */
  async named(start: Place, id: string): Promise<Result> {
    const [, own = '', address] = /^([^@]*)(?:@(.*))?$/s.exec(id) ?? []
    const url = address === undefined ? start.url : URL.parse(address, start.url)?.href
    const isOnSite = url?.startsWith('http') && siteOf(url) === siteOf(start.url)
    const place = url && isOnSite ? await this.open(url, 'Reading the list') : undefined
    const list = place?.lists.find(({ about }) => about.id === own)
    if (!place || !list) throw new ProblemError(unknownList(start.url, id))
    return this.draft({ place, list })
  }

  /** A list as the operator sees it. */
  describe({ place, list: { about } }: Candidate): CandidateList {
    const [start = place] = this.places
    if (place.url === start.url) return about
    const { origin, pathname, search, href } = new URL(place.url)
    const address = origin === new URL(start.url).origin ? pathname + search : href
    return { ...about, id: `${about.id}@${address}`, label: `${about.label}, on ${address}` }
  }

  otherLists(taken?: Candidate): CandidateList[] {
    const all = this.places.flatMap((place) => place.lists.map((list) => ({ place, list })))
    const seen = new Set(taken ? [taken.list.about.headlines.join()] : [])
    return all
      .sort((a, b) => b.list.score - a.list.score)
      .filter(({ list: { about } }) => !seen.has(about.headlines.join()) && seen.add(about.headlines.join()))
      .slice(0, MOST_OTHER_LISTS)
      .map((candidate) => this.describe(candidate))
  }
}

/** The address that the file starts at: where the listing was found, with the login that was typed for its origin. */
function startOf(listing: string, typed: URL): string {
  const url = new URL(withoutAnchor(cleanAddress(listing)))
  if (url.origin === typed.origin) Object.assign(url, { username: typed.username, password: typed.password })
  return url.href.replaceAll('${', '$%7B')
}

function suggestionOf(typed: URL, search: Search, result: Result): Suggestion {
  const { place, draft } = result
  const { checked, warnings, count } = draft
  const title = inert(place.title)
  const feeds = place.feeds.length > 0 ? place.feeds : (search.places[0]?.feeds ?? [])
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
  const list = { ...search.describe(result), count }
  const otherLists = search.otherLists(result)
  return { url: typed.href, id: place.id, title, checked, feeds, warnings, otherLists, text, list, problem: null }
}

/**
 * A source file for the site at an address, tried on a few of its pages; or the reason why there is none.
 * Rejects only where the text is no address, or when cancelled.
 */
export async function suggest(engine: Engine, address: string, options: SuggestOptions = {}): Promise<Suggestion> {
  const typed = new URL(webAddressOf(address))
  const search = new Search(engine, new Scout(engine, await accessToNamed(engine, typed.href), options))
  try {
    const start = await search.open(typed.href, 'Reading the page')
    return suggestionOf(typed, search, await (options.list ? search.named(start, options.list) : search.best(start)))
  } catch (error) {
    options.signal?.throwIfAborted()
    if (!(error instanceof ProblemError)) throw error
    const { id, title, feeds } = search.places[0] ?? { ...namesOfAddress(typed.href), feeds: [] }
    const found = { url: typed.href, id, title: inert(title), feeds, checked: [], warnings: [] }
    return { ...found, otherLists: search.otherLists(), text: null, list: null, problem: error.problem }
  }
}
