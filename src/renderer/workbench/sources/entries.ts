import type { Draft, SourceState, SourceSummary } from '../../../shared/api'

/** A row of the sources list. */
export interface Entry {
  id: string
  /** Null for a source that was never saved. */
  saved: SourceSummary | null
  hasDraft: boolean
}

export interface Filter {
  text: string
  tag: string | null
  state: SourceState | 'unsaved' | null
}

export const NO_FILTER: Filter = { text: '', tag: null, state: null }

export const titleOf = (entry: Entry): string => entry.saved?.title || entry.id

const collator = new Intl.Collator(undefined, { numeric: true })

export const byTitle = <Row extends SourceSummary>(sources: Row[]): Row[] =>
  sources.toSorted((a, b) => collator.compare(a.title || a.id, b.title || b.id))

/** Sources that were never saved come first. */
export function entriesOf(sources: SourceSummary[], drafts: ReadonlyMap<string, Draft>): Entry[] {
  const savedIds = new Set(sources.map(({ id }) => id))
  return [
    ...[...drafts.keys()].filter((id) => !savedIds.has(id)).map((id) => ({ id, saved: null, hasDraft: true })),
    ...sources.map((saved) => ({ id: saved.id, saved, hasDraft: drafts.has(saved.id) })),
  ]
}

export const folded = (text: string) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()

function matcherOf({ text, tag, state }: Filter): (entry: Entry) => boolean {
  const words = folded(text).split(/\s+/).filter(Boolean)
  return ({ id, saved, hasDraft }) => {
    if (tag !== null && !saved?.tags.includes(tag)) return false
    if (state !== null && !(state === 'unsaved' ? hasDraft : saved?.state === state)) return false
    if (words.length === 0) return true
    const searched = folded([id, saved?.title, saved?.start, saved?.tags].join(' '))
    return words.every((word) => searched.includes(word))
  }
}

export const filterEntries = (entries: Entry[], filter: Filter): Entry[] => entries.filter(matcherOf(filter))

export function filterSources<Row extends SourceSummary>(sources: Row[], filter: Filter): Row[] {
  const matches = matcherOf(filter)
  return sources.filter((saved) => matches({ id: saved.id, saved, hasDraft: false }))
}

export const tagsIn = (sources: SourceSummary[]): string[] =>
  [...new Set(sources.flatMap(({ tags }) => tags))].sort(collator.compare)

export const tagsOf = (entries: Entry[]): string[] => tagsIn(entries.flatMap(({ saved }) => saved ?? []))
