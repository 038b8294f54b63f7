import { type Globals, withEngine } from './data'
import { type Listing, report, say, tableLines, writeJsonLines } from './output'

export function run(options: Globals & Listing): Promise<void> {
  return withEngine(options, async ({ store }) => {
    const sources = store.sources.summaries()
    const rows = sources.map(({ id, title, tags, start }) => [id, title, tags.join(', '), start])
    if (options.format === 'jsonl') await writeJsonLines(sources)
    else if (sources.length === 0) report('There are no sources yet. Add one with “feedwright add FILE”.')
    else say(tableLines([['ID', 'TITLE', 'TAGS', 'START'], ...rows]).join('\n'))
  })
}
