import type { FeedAddresses } from './api'
import type { FeedFormat, Item, ItemValues } from './item'
import type { Problem } from './problem'

/** An item must match the text and every filter that is given, and any one value of a filter. */
export interface SearchQuery {
  /** Words, "phrases", AND, OR, NOT, prefixes*, and filters such as `lang:de`. Empty matches every item. */
  text: string
  /** Ids. */
  sources?: string[]
  tags?: string[]
  languages?: string[]
  /** Names. */
  rubrics?: string[]
  /** ISO moments, `to` excluded. An item's time is `published`, else `firstSeen`. */
  from?: string
  to?: string
  story?: number
  /** `shown` by default. `filtered` is what a filter or the operator keeps out of feeds. */
  standing?: 'shown' | 'filtered'
}

export type SearchOrder = 'best' | 'newest'

/** Plain text, with the stretches that matched. */
export interface Marked {
  text: string
  marks: [start: number, end: number][]
}

export interface Hit extends Pick<Item, 'id' | 'source' | 'link' | 'published' | 'firstSeen' | 'language' | 'copyOf'> {
  sourceTitle: string
  title: Marked | null
  snippet: Marked | null
  /** How many other items have the same text. */
  copies: number
  /** Why it is kept out of feeds. */
  hiddenReason: string | null
}

export interface SearchPage {
  hits: Hit[]
  /** For `after`; null on the last page. */
  next: string | null
}

export interface Count {
  /** As a query names it. */
  value: string
  label: string
  count: number
}

export interface SearchSummary {
  total: number
  /** Set where there were too many matches to count, and the figures are of the newest `total`. */
  isPartial: boolean
  facets: Record<'sources' | 'tags' | 'languages' | 'rubrics', Count[]>
  /** Oldest first, with no bar left out. `from` and `to` narrow a query to the bar. */
  histogram: { unit: 'hour' | 'day' | 'week' | 'month' | 'year'; bars: { from: string; to: string; count: number }[] }
}

export interface ArchivedItem {
  item: Item
  hit: Hit
  /** The stretches of `item.text` that the query matched. */
  marks: Marked['marks']
  /** The others with the same text, the earliest first. */
  copies: Hit[]
  /** Newest first. */
  versions: { replaced: string; values: ItemValues }[]
  /** Null unless other articles tell of the same event. */
  story: number | null
}

export interface SearchApi {
  /** Fails with `wrong-query`, and a fix, where the text cannot be understood. */
  search(input: { query: SearchQuery; order: SearchOrder; after?: string }): SearchPage
  /** `timeZone` is the one that the histogram's days are in. */
  summariseSearch(input: { query: SearchQuery; timeZone: string }): SearchSummary
  getArchivedItem(input: { id: string; text?: string }): ArchivedItem
  /** A path that downloads the whole result. It needs no token, and lasts a minute. */
  exportSearch(input: { query: SearchQuery; order: SearchOrder; format: FeedFormat }): { path: string }
}

export interface Story {
  id: number
  /** Of the article that stands for it. */
  title: string
  language: string | null
  keywords: string[]
  sources: { id: string; title: string }[]
  itemCount: number
  first: string
  last: string
}

export interface HotTerm {
  term: string
  /** Items with it in the period, and how many such a period usually has. */
  count: number
  usual: number
}

export interface AnalysisApi {
  /** Of the last `hours`: the stories that most sources carry, and the terms that rose most. */
  getTopics(input: { hours: number }): { stories: Story[]; terms: HotTerm[] }
  /** `waiting` counts the items that are not analysed yet. */
  getAnalysis(): { waiting: number }
  /** Returns at once. */
  redoAnalysis(): null
}

export interface Rubric {
  name: string
  /** Search text. A rubric has that, examples, or both. */
  query: string | null
  examples: { id: string; title: string | null }[]
  count: number
}

export interface FilterRule {
  /** Null for all sources. */
  source: string | null
  kind: 'word' | 'regex' | 'author'
  value: string
}

export interface ItemFilter extends FilterRule {
  /** Null for a term of a source file's `filter`, which is changed in that file. */
  id: number | null
  /** Only a source file can ask that items have a term. */
  effect: 'exclude' | 'include'
  /** The items that it keeps out. A file's `include` terms share theirs. */
  count: number
  /** Why it is switched off. */
  problem: Problem | null
}

/** The `hiddenReason` of an item that the operator has hidden. */
export const HIDDEN_BY_HAND = 'hidden by hand'

export interface SourceField {
  source: string
  field: string
}

/** Fields on different sides of one rejection do not belong together. */
export interface RejectedField extends SourceField {
  rejection: number
  side: number
}

/** Custom fields that mean the same, and export as one column. */
export interface Column {
  name: string
  fields: SourceField[]
}

export interface ColumnProposal extends Column {
  /** The confirmed column that it would take the place of, with more fields. */
  addsTo: string | null
  /** A sentence. */
  reason: string
  /** Some values of each of `fields`. */
  samples: string[][]
}

export interface CurationApi {
  listRubrics(): Rubric[]
  /** `oldName` changes or renames one. The archive is then classified in the background. */
  saveRubric(input: { oldName?: string; name: string; query: string | null; examples: string[] }): null
  removeRubric(input: { name: string }): null
  listFilters(): ItemFilter[]
  /** The archive is then judged in the background, the latest items first. */
  addFilter(input: FilterRule): null
  removeFilter(input: { id: number }): null
  hideItem(input: { id: string; hidden: boolean }): null
  /** `fields` are all that a column could take. */
  getVocabulary(): { columns: Column[]; proposals: ColumnProposal[]; fields: SourceField[] }
  saveColumn(input: Column & { oldName?: string }): null
  removeColumn(input: { name: string }): null
  /** For good. Fields that share a column may stay together. */
  rejectProposal(input: { fields: SourceField[] }): null
  /** Whether stored items still wait for a changed filter or rubric. */
  getCuration(): { isFiltering: boolean; isClassifying: boolean }
}

export type Channel = { kind: 'desktop' } | { kind: 'webhook'; url: string } | { kind: 'email'; to: string }

/** Names a channel without a webhook's path, which often is a secret. */
export function receiverOf(channel: Channel): string {
  if (channel.kind === 'webhook') return `webhook at ${/\/\/(?:[^/]*@)?([^/?#]*)/.exec(channel.url.trim())?.[1]}`
  return channel.kind === 'email' ? channel.to : 'desktop'
}

export interface Alerting {
  channels: Channel[]
  /** A duration or a cron line; null sends at once. */
  digest: string | null
}

export interface SavedSearch extends Alerting {
  id: number
  name: string
  query: SearchQuery
  feeds: FeedAddresses
  /** Why it cannot be followed as it was saved, as when a rubric that it names is gone. */
  problem: Problem | null
}

export const MAIL_SECURITIES = ['starttls', 'tls', 'none'] as const
export const MAIL_PORTS = { starttls: 587, tls: 465, none: 25 }

export interface MailServer {
  host: string
  port: number
  security: (typeof MAIL_SECURITIES)[number]
  user: string | null
  from: string
}

/** A stored password is kept only for the very login that it was given for. */
export const isSameLogin = (one: MailServer, other: MailServer): boolean =>
  (['host', 'port', 'security', 'user'] as const).every((key) => one[key] === other[key])

export interface Delivery {
  /** The same on every try, so that a receiver can drop a repeat. */
  key: string
  channel: Channel
  subject: string
  created: string
  state: 'waiting' | 'sent'
  tries: number
  /** Why the last try failed. */
  problem: Problem | null
}

/** An alert for the desktop. */
export interface Notice {
  key: string
  title: string
  body: string
  opens: { item: string } | { search: number } | { source: string } | null
}

export interface AlertApi {
  listSavedSearches(): SavedSearch[]
  /** A new one without `id`. */
  saveSearch(input: Omit<SavedSearch, 'id' | 'feeds' | 'problem'> & { id?: number }): SavedSearch
  removeSearch(input: { id: number }): null
  /** `breakage` is how the operator hears of a source that breaks or mends. A password is never given back. */
  getAlertSettings(): { breakage: Alerting; mail: (MailServer & { hasPassword: boolean }) | null }
  setBreakageAlerts(input: Alerting): null
  setMailServer(input: { mail: MailServer | null; password?: string }): null
  /** Fails with the reason if it does not arrive. */
  sendTestAlert(input: { channel: Channel }): null
  /** Those that wait, then the latest sent. */
  listDeliveries(): Delivery[]
  retryDeliveries(): null
  /** They wait until a window says that it has shown them. */
  listNotices(): Notice[]
  markNoticesShown(input: { keys: string[] }): null
}
