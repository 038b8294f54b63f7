import type { Problem } from '../../shared/problem'
import { structuresOf } from '../../shared/source/script'
import { CORE_FIELDS, type DateOrder, type Source, type Structure, stepsOf } from '../../shared/source/types'
import { digest } from '../extract/digest'
import { wallProblem } from '../extract/walls/problem'
import type { Items, StoredItem } from '../store/items'
import type { Pages, PendingPage } from '../store/pages'
import type { Backlog } from './backlog'
import { isStart } from './frontier'
import { recogniseArticle } from './identity/articles'
import { keepMessages } from './identity/messages'
import type { Provenance } from './identity/story'
import { type Kept, keep } from './identity/update'
import { isOutOfCharacter, wallOf } from './identity/walls'
import { entryDateOf, type Ledger } from './ledger'
import { rulesDigest, targetOf } from './role'
import type { Tally } from './tally'
import type { TargetVisit } from './visit'

/** What committing a page did to the items. */
export interface Changes {
  seqs: number[]
  retractedIds: string[]
}

const sentAway = (url: string, finalUrl: string): Problem => ({
  code: 'redirected-to-listing',
  message: `${url} redirects to ${finalUrl}, a start page or a listing, in place of its article.`,
  fix: 'It is tried again on the next scan. The article may have been taken down, or may need a login.',
  url,
})

const emptyPage = (url: string): Problem => ({
  code: 'empty-page',
  message: `${url} has no title and no text that the “title” and “content” rules, or the automatic ones, could find.`,
  fix: 'Open the page and mend the structure, or narrow the step that leads to it.',
  url,
})

function idRuleOf(structures: Structure[]): string | null {
  const rules = structures.map(({ id }) => id).filter(Boolean)
  return rules.length > 0 ? digest(...rules) : null
}

/** Turns the targets of one walk into stored items. */
export class Targets {
  /** The order that the site's dates have shown, in this walk or before. */
  dateOrder: DateOrder | null = null
  private changes: Changes = { seqs: [], retractedIds: [] }
  private readonly rules: Omit<Provenance, 'pageKey'>[]

  constructor(
    private readonly source: Source,
    private readonly items: Items,
    private readonly pages: Pages,
    private readonly ledger: Ledger,
    private readonly tally: Tally,
    private readonly backlog: Backlog,
  ) {
    this.rules = source.configurators.map((each, configurator) => ({
      configurator,
      rules: rulesDigest(source, each),
      idRule: idRuleOf(structuresOf(each)),
      encoding: source.encoding ?? null,
      fieldsOff: CORE_FIELDS.filter((field) => structuresOf(each).every((rules) => rules[field] === false)),
      customFields: [...structuresOf(each), ...stepsOf(each).map(({ entry }) => entry)].flatMap((rules) =>
        Object.keys(rules?.fields ?? {}),
      ),
    }))
  }

  takeChanges(): Changes {
    const { changes } = this
    this.changes = { seqs: [], retractedIds: [] }
    return changes
  }

  /** Returns the problem if the page has failed after all. */
  commit(page: PendingPage, visit: TargetVisit, nowMs: number): Problem | undefined {
    const { readings, missed, emptyCount, mark, isFeed } = visit.target
    const rules = this.rules[page.configurator]
    if (!rules) return undefined
    const isOneItem = mark !== null || (!isFeed && !!readings[0]?.values.enclosure)
    const isBacklog = (published: string | null) => this.backlog.holds(page, isOneItem, published)
    const provenance = { ...rules, pageKey: page.key, isBacklog }
    const problem = isOneItem
      ? this.commitArticle(page, visit, provenance, nowMs)
      : this.commitMessages(page, visit, provenance, nowMs)
    if (problem) return problem

    if (readings.length === 0 && isFeed) this.tally.idle(page)
    else if (readings.length === 0) this.tally.emptied(page, missed ?? 'title', visit.url)
    for (let count = 0; count < emptyCount; count++) this.tally.drop(page, 'no title and no text', visit.url)
    this.tally.readings(page, readings, visit.url)
    this.tally.problems.push(...visit.problems)
    this.dateOrder = readings.find(({ date }) => date?.provenOrder)?.date?.provenOrder ?? this.dateOrder
    return undefined
  }

  private commitMessages(
    page: PendingPage,
    { url, partUrls, target }: TargetVisit,
    provenance: Provenance,
    nowMs: number,
  ): undefined {
    // A page that shows nothing has broken rather than lost its messages, which must stay comparable with what comes.
    if (target.readings.length === 0) return
    const messagePage = { key: page.key, urls: [page.url, url, ...partUrls], ignoreParams: this.source.ignoreParams }
    for (const kept of keepMessages(this.items, target.readings, messagePage, provenance, nowMs)) this.count(page, kept)
  }

  private commitArticle(
    page: PendingPage,
    visit: TargetVisit,
    provenance: Provenance,
    nowMs: number,
  ): Problem | undefined {
    const { canonical, mark, readings } = visit.target
    const [reading] = readings
    const { url, headline, configurator } = page
    const isRedirected = this.ledger.keyOf(visit.url) !== page.key
    if (!isStart(page) && isRedirected && this.ledger.isListing(visit.url)) return sentAway(url, visit.url)
    if (!reading) return emptyPage(url)

    const article = {
      reading,
      url,
      headline,
      isOfSitemap: !!page.entry?.fed && page.entry.fed.guid === undefined,
      finalUrl: visit.url,
      canonical,
      mark,
      ignoreParams: this.source.ignoreParams,
      isListed: (key: string) => this.ledger.isListed(key),
    }
    const wall = wallOf(this.items, this.pages, article, provenance)
    if (visit.isDoubtful && isOutOfCharacter(this.pages, article, configurator))
      return wallProblem('unknown', url, mark?.title)
    if (wall && mark) {
      if (wall.twin) this.retract(wall.twin, mark, nowMs)
      return wallProblem('unknown', url, mark.title)
    }

    this.count(page, keep(this.items, recogniseArticle(this.items, article, provenance), provenance, nowMs))
    const { title } = reading.values
    if (!isStart(page)) this.pages.markRead(configurator, page.key, { url, headline, title, date: entryDateOf(page) })
    for (const other of isRedirected ? [visit.url, ...visit.partUrls] : visit.partUrls) {
      this.pages.markRead(configurator, this.ledger.keyOf(other), { url: null, headline: '', title, date: null })
    }
    return undefined
  }

  /** Takes back an item that was made of a wall, and has its page read again. */
  private retract(twin: StoredItem, mark: { digest: string; title: string | null }, nowMs: number): void {
    const { configurator, pageKey: key } = twin
    const { url, headline = '' } = this.pages.readArticle(configurator, key) ?? {}
    this.pages.addWall(mark.digest)
    this.items.retract(twin, 'a consent, login or error page', nowMs)
    this.changes.retractedIds.push(twin.id)
    this.pages.markUnread(configurator, key)
    if (twin.values.link) this.pages.markUnread(configurator, this.ledger.keyOf(twin.values.link))
    if (!url) return
    const page = { ...targetOf(this.source, configurator), key, url, headline, pageNumber: 1 }
    const problem = wallProblem('unknown', url, mark.title)
    this.ledger.fail(page, problem, nowMs)
    if (!twin.hasArrived) this.tally.takeBack(page, problem)
  }

  private count(page: PendingPage, { seq, isNew, hiddenReason, title, reading, before }: Kept): void {
    const isByTheseRules =
      before?.configurator === page.configurator && before.notes.rules === this.rules[page.configurator]?.rules
    this.tally.item(page, reading, before && { before, isByTheseRules })
    this.changes.seqs.push(seq)
    if (hiddenReason === null) {
      this.tally.keep(page)
      if (isNew) this.tally.addedCount++
    } else {
      this.tally.drop(page, hiddenReason, title ?? page.url)
      this.tally.standing(page)
    }
  }

  /** Gives dates such as 04/03/26 the order that the source names or the site's other dates have shown. */
  settleDates(nowMs: number): void {
    const order = this.source.dateOrder ?? this.dateOrder
    if (!order) return
    this.tally.undecidedDate = undefined
    for (const item of this.items.withOpenDate()) {
      const { values, notes } = item
      const iso = notes.date?.choices?.[order] ?? values.published
      const date = notes.date && { ...notes.date, iso, choices: undefined }
      this.items.update(item, { ...item, values: { ...values, published: iso }, notes: { ...notes, date } }, nowMs)
      this.changes.seqs.push(item.seq)
    }
  }
}
