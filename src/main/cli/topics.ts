import { counted } from '../../shared/counted'
import { topicsOf } from '../scan/archive/topics'
import { type Globals, withEngine } from './data'
import { type Listing, report, say, tableLines, writeJsonLines } from './output'

export function run(options: Globals & Listing & { hours: number }): Promise<void> {
  return withEngine(options, async ({ store, now }) => {
    const { stories, terms } = store.snapshot(() => topicsOf(store, { hours: options.hours, nowMs: now() }))
    const waiting = store.unstudied.count()
    if (waiting > 0) report(`Not analysed yet: ${counted(waiting, 'item')}. “feedwright analyze” does that now.`)
    if (options.format === 'jsonl') {
      return writeJsonLines([
        ...stories.map((story) => ({ kind: 'story', ...story })),
        ...terms.map((term) => ({ kind: 'term', ...term })),
      ])
    }
    const tables = [
      [
        ['SOURCES', 'ITEMS', 'STORY'],
        ...stories.map(({ sources, itemCount, title }) => [String(sources.length), String(itemCount), title]),
      ],
      [['ITEMS', 'USUALLY', 'TERM'], ...terms.map(({ count, usual, term }) => [String(count), String(usual), term])],
    ].filter((rows) => rows.length > 1)
    if (tables.length > 0) say(tables.map((rows) => tableLines(rows).join('\n')).join('\n\n'))
    else report(`In the last ${counted(options.hours, 'hour')}, no story had two sources and no term rose.`)
  })
}
