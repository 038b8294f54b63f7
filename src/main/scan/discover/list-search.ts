import { type Problem, ProblemError } from '../../../shared/problem'
import type { CandidateList } from '../../../shared/suggestion'
import { decoded } from '../../extract/address'
import { pageKey } from '../../learn/suggest/addresses'
import { type ListOutline, PROBE_COUNT } from '../../learn/suggest/overview'
import { listElsewhere, needsScripts, noList, unknownList } from '../../learn/suggest/problems'
import type { Draft } from '../../learn/suggest/review'
import type { Fetched } from '../../learn/suggest/samples'
import { siteOf } from '../../web/site'
import type { Engine } from '../engine'
import type { Place, Scout } from './scout'

interface Candidate {
  place: Place
  list: ListOutline
  isNamed?: boolean
}

type Result = Candidate & { draft: Draft }

/** A source that has been tried, and the page and the list that it is of. */
export interface Finding extends Pick<Draft, 'source' | 'checked' | 'warnings'> {
  place: Place
  list: CandidateList
  otherLists: CandidateList[]
}

const MOST_SAMPLES = 9
const MOST_SAMPLE_BYTES = 20 * 1024 * 1024
/** What a list needs to be tried: a few samples and its next page. */
const PAGES_OF_TRIAL = PROBE_COUNT + 1
const MOST_WAYS = 5
const MOST_OTHER_LISTS = 8
const LONG_LIST = 7

const isNews = ({ isDated, about }: ListOutline) => isDated && about.count > 1

/**
 * An undated list is put to the test by a dated one of some weight; a menu or a front page's offers, by any other;
 * and links to pages that say next to nothing, by the messages that bear them.
 */
function isRival(list: ListOutline, { place, list: { score }, draft }: Result): boolean {
  const areMessages = list.isSound && list.isDated && list.samples.length === 0
  if (areMessages && draft.warnings.some(({ code }) => code === 'little-text')) return true
  if (draft.isDated) return false
  return (
    (isNews(list) && list.score > score / 3) || ((draft.isMenu || place.nature === 'home') && list.samples.length > 1)
  )
}

/** Looks for the list that a site's feed should be made of, and keeps what it has seen on the way. */
export class ListSearch {
  readonly places: Place[] = []
  /** Why the likeliest list came to nothing. */
  private failure: Problem | undefined

  constructor(
    private readonly engine: Engine,
    private readonly scout: Scout,
  ) {}

  async open(url: string, message: string): Promise<Place> {
    const place = await this.scout.open(url, message)
    if (!this.places.some((each) => pageKey(each.url) === pageKey(place.url))) this.places.push(place)
    return place
  }

  /** Reads `count` samples, and others in the place of dead ones. More than a probe's also brings in the next page. */
  private async draft({ place, list, isNamed }: Candidate, count = MOST_SAMPLES): Promise<Result> {
    const { scout, engine } = this
    const [next] = place.next && count > PROBE_COUNT ? await scout.fetch([place.next], 'Reading the next page') : []
    const fetch = (most: number) => scout.fetch(list.samples.slice(0, most), 'Reading a sample')
    const deadAmong = (some: Fetched[]) => some.filter((each) => 'problem' in each).length
    const probed = await fetch(PROBE_COUNT)
    let samples = await fetch(PROBE_COUNT + deadAmong(probed))
    if (deadAmong(samples) < samples.length) samples = await fetch(Math.max(samples.length, count + deadAmong(samples)))
    let size = 0
    const affordable = samples.filter((each) => {
      size += 'bytes' in each ? each.bytes.body.length : 0
      return size <= MOST_SAMPLE_BYTES
    })
    const draft = await engine.pool.run('draft', {
      listing: place.bytes,
      listId: list.about.id,
      isNamed,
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

  /** The first of some lists that stands a probe, or the next if only that one's articles have dates. */
  private async probe(place: Place, lists: ListOutline[]): Promise<Result | undefined> {
    let found: Result | undefined
    for (const list of lists.slice(0, 2)) {
      if ((found && !isRival(list, found)) || (list.samples.length > 0 && this.scout.pagesLeft < PROBE_COUNT)) break
      const result = await this.unlessFailed(this.draft({ place, list }, PROBE_COUNT), list.isSound)
      if (result && (result.draft.isDated || (!found && list.isSound))) found = result
    }
    return found
  }

  /** Goes through the pages that `from` leads to, until one has a list that is `isWanted` and stands a probe. */
  private async explore(from: Place, isWanted: (list: ListOutline) => boolean, depth = 0): Promise<Result | undefined> {
    for (const way of from.ways.slice(0, MOST_WAYS)) {
      if (this.scout.pagesLeft <= PAGES_OF_TRIAL) break
      const known = this.places.length
      const place = await this.unlessFailed(this.open(way, 'Looking for the list of articles'), false)
      if (!place || this.places.length === known || place.nature === 'article') continue
      const result = await this.probe(place, place.lists.filter(isWanted))
      // A page that nobody asked for must prove itself by its articles.
      if (result && !result.draft.warnings.some(({ code }) => code === 'listing-only')) return result
      // Behind a choice of languages, or above an article, is a front page with a menu of its own.
      const deeper = place.nature === 'home' && depth === 0 && (await this.explore(place, isWanted, 1))
      if (deeper) return deeper
    }
    return undefined
  }

  private async choose(start: Place): Promise<Result | undefined> {
    const sound = start.lists.filter(({ isSound }) => isSound)
    if (start.nature === 'article') {
      return (await this.explore(start, ({ forms }) => forms.includes(start.form))) ?? this.probe(start, sound)
    }
    // Links that look like little are still a list if they lead to dated articles.
    const doubtful = start.lists.filter(({ isSound, samples }) => !isSound && samples.length > 1).slice(0, 1)
    const own = await this.probe(start, [...sound, ...doubtful])
    // A front page may show a few products or its latest story, while its news is a link away.
    const isEnough = ({ isDated, areArticles, count }: Draft) =>
      isDated ? count > 2 : areArticles && count >= LONG_LIST
    if (own && (start.nature !== 'home' || isEnough(own.draft))) return own
    const isBetter = (list: ListOutline) => {
      if (!list.isSound) return false
      if (own?.draft.isDated) return list.about.count > own.draft.count && list.forms.includes(own.list.forms[0] ?? '')
      return isNews(list) || (!own && list.about.count >= LONG_LIST)
    }
    const elsewhere = await this.explore(start, isBetter)
    return elsewhere && (!own || elsewhere.draft.isDated) ? elsewhere : own
  }

  /** New stories never reach a later page of a listing, so its first page stands in if that has the same list. */
  private async rewound(place: Place): Promise<Place> {
    const [list] = place.lists
    if (!place.first || !list?.samples.length) return place
    const first = await this.unlessFailed(this.open(place.first, 'Reading the first page'), false)
    return first?.lists.some(({ about }) => about.id === list.about.id) ? first : place
  }

  /** The best list at or near a page, or the one with that id. */
  async finding(start: Place, listId?: string): Promise<Finding> {
    const result = await (listId ? this.named(start, listId) : this.best(start))
    const { place, draft } = result
    const isElsewhere = place.url !== start.url
    // From a front page, an article or a later page, that is to be expected.
    const isSurprise = isElsewhere && start.nature === 'other' && !start.first && !listId
    return {
      place,
      source: draft.source,
      checked: [...(isElsewhere ? [`The list was found by way of ${decoded(start.url)}`] : []), ...draft.checked],
      warnings: [...(isSurprise ? [listElsewhere(start.url, place.url)] : []), ...draft.warnings],
      list: { ...this.describe(result), count: draft.count },
      otherLists: this.otherLists(result),
    }
  }

  private async best(start: Place): Promise<Result> {
    const chosen = await this.choose(await this.rewound(start))
    if (chosen) return this.draft(chosen)
    const unexplained = start.nature === 'empty' ? needsScripts(start.url) : noList(start.url, this.places.length - 1)
    throw new ProblemError(this.failure ?? unexplained)
  }

  /** An id is the list's own, and after an `@` the address of its page where that is not the start. */
  private async named(start: Place, id: string): Promise<Result> {
    const [, own = '', address] = /^([^@]*)(?:@(.*))?$/s.exec(id) ?? []
    const url = address === undefined ? start.url : URL.parse(address, start.url)?.href
    const isOnSite = url?.startsWith('http') && siteOf(url) === siteOf(start.url)
    const place = url && isOnSite ? await this.open(url, 'Reading the list') : undefined
    const list = place?.choices.find(({ about }) => about.id === own)
    if (!place || !list) throw new ProblemError(unknownList(start.url, id))
    return this.draft({ place, list, isNamed: true })
  }

  /** A list as the operator sees it. */
  private describe({ place, list: { about } }: Candidate): CandidateList {
    const [start = place] = this.places
    if (place.url === start.url) return about
    const { origin, pathname, search, href } = new URL(place.url)
    const address = origin === new URL(start.url).origin ? pathname + search : href
    return { ...about, id: `${about.id}@${address}`, label: `${about.label}, on ${address}` }
  }

  otherLists(taken?: Candidate): CandidateList[] {
    const all = this.places.flatMap((place) => place.choices.map((list) => ({ place, list })))
    const seen = new Set(taken ? [taken.list.about.headlines.join()] : [])
    return all
      .filter(({ place, list }) => place.url !== taken?.place.url || list.about.id !== taken.list.about.id)
      .sort((a, b) => b.list.score - a.list.score)
      .filter(({ list: { about } }) => !seen.has(about.headlines.join()) && seen.add(about.headlines.join()))
      .slice(0, MOST_OTHER_LISTS)
      .map((candidate) => this.describe(candidate))
  }
}
