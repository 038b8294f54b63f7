import { summaryOf } from '../scan/sources/catalogue'
import { type Globals, withEngine } from './data'
import { type Listing, problemText, report, say, tableLines, writeJsonLines } from './output'

const time = (iso: string | null) => (iso ? `${iso.slice(0, 16).replace('T', ' ')} UTC` : '-')

export function run(ids: string[], options: Globals & Listing): Promise<void> {
  return withEngine(options, async ({ store }) => {
    const sources = ids.length > 0 ? ids.map((id) => summaryOf(store, id)) : store.sources.summaries()
    if (store.settings.get('isSchedulePaused'))
      report('The schedule is paused. “feedwright resume --all” starts it again.')
    if (options.format === 'jsonl') return writeJsonLines(sources)
    if (sources.length === 0) return report('There are no sources yet. Add one with “feedwright add FILE”.')
    const rows = sources.map(({ id, state, items, lastScan, nextScan }) => [
      id,
      state,
      String(items),
      time(lastScan),
      time(nextScan),
    ])
    const [header = '', ...lines] = tableLines([['ID', 'STATE', 'ITEMS', 'LAST SCAN', 'NEXT SCAN'], ...rows])
    const problemLines = (at: number) => sources[at]?.problems.map((problem) => `  - ${problemText(problem)}`) ?? []
    say([header, ...lines.flatMap((line, at) => [line, ...problemLines(at)])].join('\n'))
  })
}
