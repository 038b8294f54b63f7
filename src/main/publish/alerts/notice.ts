import type { Notice } from '../../../shared/archive'
import { type Alert, lineOf } from './alert'

const LINES = 3
const LINE_LENGTH = 160

function targetOf(alert: Alert): Notice['opens'] {
  if (alert.kind === 'matches')
    return alert.count === 1 && alert.items[0] ? { item: alert.items[0].id } : { search: alert.search.id }
  return alert.kind === 'breakage' && alert.sources[0] ? { source: alert.sources[0].id } : null
}

/** A few lines, and how many more there are. */
export function shortList(lines: string[], count: number): string {
  const shown = lines.slice(0, LINES).map((line) => lineOf(line, LINE_LENGTH))
  return [...shown, ...(count > shown.length ? [`and ${(count - shown.length).toLocaleString('en')} more`] : [])].join(
    '\n',
  )
}

export function noticeOf(alert: Alert, key: string): Notice {
  const { subject, count, entries } = alert
  // The subject of a single item or source is its heading already.
  const lines =
    count === 1 && alert.kind !== 'test'
      ? entries.flatMap(({ origin, detail }) => [origin ?? [], detail ?? []].flat())
      : entries.map(({ heading }) => heading)
  return { key, title: subject, body: shortList(lines, count === 1 ? 0 : count), opens: targetOf(alert) }
}
