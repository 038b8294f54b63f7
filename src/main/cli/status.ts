import type { SourceSummary } from '../../shared/api'
import { counted } from '../../shared/counted'
import { groupBy } from '../../shared/group-by'
import { STATE_ORDER } from '../../shared/monitor'
import { placedMessage } from '../../shared/problem'
import { summaryOf } from '../scan/sources/catalogue'
import { type Globals, withEngine } from './data'
import { type Listing, problemText, report, say, tableLines, writeJsonLines } from './output'

const time = (iso: string | null) => (iso ? `${iso.slice(0, 16).replace('T', ' ')} UTC` : '-')

const problemLines = ({ start, problems }: SourceSummary) =>
  problems.map((problem) => `  - ${problemText({ ...problem, message: placedMessage(problem, start) })}`)

function totalsOf(sources: SourceSummary[]): string {
  const counts = [...groupBy(sources, ({ state }) => state)].map(
    ([state, { length }]) => `${length.toLocaleString('en')} ${state}`,
  )
  return `${counted(sources.length, 'source')}: ${counts.join(', ')}.`
}

export function run(ids: string[], options: Globals & Listing): Promise<void> {
  return withEngine(options, async ({ store }) => {
    const sources = ids.length > 0 ? ids.map((id) => summaryOf(store, id)) : store.sources.summaries()
    if (store.settings.get('isSchedulePaused'))
      report('The schedule is paused. “feedwright resume --all” starts it again.')
    if (options.format === 'jsonl') return writeJsonLines(sources)
    if (sources.length === 0) return report('There are no sources yet. Add one with “feedwright add FILE”.')
    sources.sort((one, other) => STATE_ORDER.indexOf(one.state) - STATE_ORDER.indexOf(other.state))
    const rows = sources.map(({ id, state, items, lastScan, nextScan }) => [
      id,
      state,
      String(items),
      time(lastScan),
      time(nextScan),
    ])
    const [header = '', ...lines] = tableLines([['ID', 'STATE', 'ITEMS', 'LAST SCAN', 'NEXT SCAN'], ...rows])
    say([header, ...sources.flatMap((source, at) => [lines[at], ...problemLines(source)])].join('\n'))
    if (sources.length > 1) report(totalsOf(sources))
  })
}
