import { counted } from '../../../shared/counted'
import { groupBy } from '../../../shared/group-by'
import type { Condition, HealthChange } from '../../store/archive/breakages'
import type { Content } from '../../store/archive/outbox'
import type { Headline } from '../../store/archive/search-matches'
import type { Store } from '../../store/store'

/** One thing that an alert tells of, in words. Each is a single line of plain text. */
export interface Entry {
  heading: string
  origin: string | null
  detail: string | null
  link: string | null
}

/** An alert, before it takes the form of a channel. `count` may be more than it lists. */
export type Alert = { subject: string; count: number; entries: Entry[] } & (
  | { kind: 'matches'; search: { id: number; name: string }; items: Headline[] }
  | { kind: 'breakage'; sources: HealthChange[] }
  | { kind: 'test' }
)

const MOST_LISTED = 50
const HEADING_LENGTH = 150
const DETAIL_LENGTH = 300
const NOW: Record<Condition, [one: string, many: string]> = {
  broken: ['is broken', 'are broken'],
  degraded: ['is degraded', 'are degraded'],
  ok: ['works again', 'work again'],
}

/** On one line, with nothing that could turn the text around it, and no longer than `length` characters. */
export function lineOf(text: string, length: number): string {
  const characters = [...text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim()]
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('')
}

function entryOfItem({ title, summary, sourceTitle, link }: Headline): Entry {
  return {
    heading: lineOf(title ?? summary ?? 'Untitled', HEADING_LENGTH),
    origin: lineOf(sourceTitle, HEADING_LENGTH),
    detail: title === null ? null : summary,
    link: link && /^https?:/i.test(link) ? (URL.parse(link)?.href ?? null) : null,
  }
}

function entryOfSource({ title, state, problem }: HealthChange): Entry {
  return {
    heading: `${lineOf(title, HEADING_LENGTH)} ${NOW[state][0]}`,
    origin: null,
    detail: problem && lineOf(`${problem.message} ${problem.fix}`, 2 * DETAIL_LENGTH),
    link: null,
  }
}

function matchesAlert(store: Store, search: { id: number; name: string }, seqs: number[]): Alert | null {
  const shown = store.searchMatches.stillShown(seqs)
  const items = store.searchMatches
    .headlines(shown.slice(0, MOST_LISTED))
    .map((item) => ({ ...item, summary: item.summary && lineOf(item.summary, DETAIL_LENGTH) }))
  const entries = items.map(entryOfItem)
  if (!entries[0]) return null
  const subject = `${search.name}: ${shown.length === 1 ? entries[0].heading : counted(shown.length, 'new item')}`
  return { kind: 'matches', subject, count: shown.length, entries, search, items }
}

function breakageAlert(all: HealthChange[]): Alert {
  const sources = all.slice(0, MOST_LISTED)
  const entries = sources.map(entryOfSource)
  const tallies = [...groupBy(all, ({ state }) => state)].map(
    ([state, { length }]) => `${counted(length, 'source')} ${NOW[state][length === 1 ? 0 : 1]}`,
  )
  const subject = all.length === 1 && entries[0] ? entries[0].heading : tallies.join(', ')
  return { kind: 'breakage', subject, count: all.length, entries, sources }
}

export const TEST_ALERT: Alert = {
  kind: 'test',
  subject: 'A test from Feedwright',
  count: 1,
  entries: [{ heading: 'Alerts will reach you here.', origin: null, detail: null, link: null }],
}

/** Null where every item that it was to tell of has been hidden since. */
export function alertOf(store: Store, content: Content): Alert | null {
  if (content.kind === 'matches') return matchesAlert(store, content.search, content.items)
  return content.kind === 'breakage' ? breakageAlert(content.sources) : TEST_ALERT
}

/** Where to find what a message leaves out, if it lists only so many. */
export function restOf(alert: Alert, listedCount: number): string | null {
  if (alert.count <= listedCount) return null
  const where =
    alert.kind === 'matches'
      ? `the saved search “${alert.search.name}” in Feedwright’s Archive, or its feed`
      : 'Feedwright’s Monitor, or “feedwright status”'
  return `And ${(alert.count - listedCount).toLocaleString('en')} more: see ${where}.`
}
