import { randomUUID } from 'node:crypto'
import { ProblemError, problemOf } from '../../../shared/problem'
import type { ScriptStep, Source } from '../../../shared/source/types'
import type { CandidateList } from '../../../shared/suggestion'
import { isSameHeadline } from '../../extract/likeness'
import { isLastingAddress } from '../../learn/suggest/data/addresses'
import type { DataOutline } from '../../learn/suggest/data/draft'
import { noRecords } from '../../learn/suggest/problems'
import type { Draft } from '../../learn/suggest/review'
import type { PageBytes } from '../../page/page'
import type { Engine } from '../engine'
import { feedConfigurator, feedSourceAt } from './feed-source'
import { type Finding, ListSearch } from './list-search'
import type { Place, Scout } from './scout'

/** Opens the id of a list that only a browser sees. */
export const RENDERED = 'rendered:'

const IN_A_BROWSER: CandidateList = { id: RENDERED, label: 'The page as a browser shows it', count: 0, headlines: [] }
/** Enough to fill a list that draws only the rows in sight, or loads more as it is read. */
const READ_ON: ScriptStep[] = [{ do: 'scroll', repeat: 3 }]
const MOST_API_TRIES = 6

const lacksText = ({ warnings }: Pick<Draft, 'warnings'>) =>
  warnings.some(({ code }) => code === 'little-text' || code === 'listing-only')

function withScript(found: Finding): Finding {
  const configurators = found.source.configurators.map((each) => ({ script: READ_ON, ...each }))
  const reason = 'The list is drawn by scripts, so a browser reads it. No other page needs one.'
  return { ...found, source: { ...found.source, configurators }, checked: [reason, ...found.checked] }
}

/** Finds a source for a site that scripts draw, in the cheapest way that gives whole items. */
export class ScriptedSearch {
  constructor(
    private readonly engine: Engine,
    private readonly scout: Scout,
    private readonly plain: ListSearch,
    private readonly start: Place,
  ) {}

  async best(): Promise<Finding> {
    const data = await this.fromData(this.start.bytes, this.scout)
    const cheap = data && !lacksText(data) ? data : await this.fromFeed()
    if (cheap) return { ...cheap, otherLists: this.start.nature === 'data' ? [] : [IN_A_BROWSER] }
    if (!data && this.start.nature === 'data') throw new ProblemError(noRecords(this.start.url))
    if (!data) return this.renderedUnlessPlain()
    const rendered = this.start.nature === 'data' ? undefined : await this.rendered().catch(unlessCancelled)
    return rendered && !lacksText(rendered) ? rendered : data
  }

  private async fromData(
    listing: PageBytes,
    scout: Scout,
    fits = (_: DataOutline) => true,
  ): Promise<Finding | undefined> {
    const { engine, start } = this
    const settings = { nowMs: engine.now() }
    const outline = await engine.pool.run('dataOutline', { bytes: listing, settings })
    if (!outline || !fits(outline)) return undefined
    const fetched = await scout.fetch([...outline.samples, ...outline.nextPages], 'Trying the page’s data')
    const draft = await engine.pool.run('dataDraft', { listing, fetched, settings })
    return draft ? { ...draft, place: start, list: outline.about, otherLists: [] } : undefined
  }

  private async fromFeed(): Promise<Finding | undefined> {
    for (const { url } of this.start.feeds.filter(({ url, title }) => !/comments/i.test(url + title))) {
      const feed = await feedSourceAt(this.engine, this.scout, url)
      if (!feed || feed.list.count === 0) continue
      const checked = [
        'The page shows no list until its scripts have run, so the site’s feed is read.',
        ...feed.checked,
      ]
      const source = { configurators: [feedConfigurator(url, feed.way)] }
      return { source, checked, warnings: [], place: this.start, list: { ...feed.list, id: 'feed' }, otherLists: [] }
    }
    return undefined
  }

  /** The API that a rendered list was drawn from, if a plain request gets the same stories and their texts from it. */
  private async fromApi({ place, list }: Finding): Promise<Finding | undefined> {
    const scout = this.scout.afresh()
    const isShown = (headline: string) => list.headlines.some((shown) => isSameHeadline(shown, headline))
    // A relative link in another origin's reply would lead astray.
    const staysHome = (link: string) => new URL(link).origin === new URL(place.url).origin
    const fits = ({ about, samples }: DataOutline) =>
      about.headlines.some(isShown) && samples.length > 0 && samples.every(staysHome)
    const urls = (place.dataUrls ?? []).filter(isLastingAddress).slice(0, MOST_API_TRIES)
    for (const each of await scout.fetch(urls, 'Trying the page’s API')) {
      const found = 'bytes' in each ? await this.fromData(each.bytes, scout, fits).catch(unlessCancelled) : undefined
      if (!found || lacksText(found)) continue
      const reason = `The scripts of ${place.url} draw it from this API.`
      return { ...found, place, checked: [reason, ...found.checked], otherLists: [IN_A_BROWSER] }
    }
    return undefined
  }

  /** What a browser shows may come from an API, and a front page that scripts draw may still lead to a plain list. */
  private async renderedUnlessPlain(): Promise<Finding> {
    const plainAt = async (url: string) => this.plain.finding(await this.plain.open(url, 'Reading the list'))
    try {
      const found = await this.rendered()
      const plain =
        found.place.url === this.start.url ? undefined : await plainAt(found.place.url).catch(unlessCancelled)
      return plain ?? (await this.fromApi(found)) ?? found
    } catch (error) {
      const found = problemOf(error).code === 'no-browser' && (await plainAt(this.start.url).catch(unlessCancelled))
      if (!found) throw error
      return found
    }
  }

  /** Articles seldom need the browser that their listing does, and are most of a scan's pages. */
  async rendered(listId?: string): Promise<Finding> {
    const tabKey = randomUUID()
    const searchWith = async (renders: 'listings' | 'all') => {
      const search = new ListSearch(this.engine, this.scout.inBrowser(renders, tabKey))
      const start = await search.open(this.start.url, 'Reading the page in a browser')
      const found = await search.finding(start, listId)
      const marked = (list: CandidateList) => ({ ...list, id: RENDERED + list.id })
      return { ...found, list: marked(found.list), otherLists: found.otherLists.map(marked) }
    }
    const light = await searchWith('listings').catch((error: unknown) => {
      if (problemOf(error).code === 'needs-scripts') return undefined
      throw error
    })
    if (light && !lacksText(light)) return withScript(light)
    const whole = await searchWith('all')
    if (light && lacksText(whole)) return withScript(light)
    const source: Source = { request: { browser: true }, ...whole.source }
    const reason = 'The articles are drawn by scripts, so a browser reads every page. That costs some 50 times more.'
    return { ...whole, source, checked: [reason, ...whole.checked] }
  }
}

function unlessCancelled(error: unknown): undefined {
  if (error instanceof ProblemError) return undefined
  throw error
}
