import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import type { TraceStep } from '../../shared/api'
import type { FeedFormat } from '../../shared/item'
import { idFromFileName } from '../../shared/source/id'
import { writeFeed } from '../publish/feed'
import { browse } from '../scan/browse'
import { sourceOf } from '../scan/catalogue'
import { type Globals, withEngine } from './data'
import { readSourceFile } from './files'
import { progressBar, report, reportProblem, write } from './output'

function reportTrace(trace: TraceStep[]): void {
  for (const { configurator, label, pagesRead, kept, dropped } of trace) {
    report(`[${configurator + 1}] ${label}: read ${pagesRead}, kept ${kept}`)
    for (const { reason, count, examples } of dropped) report(`    dropped ${count}, ${reason}: ${examples[0]}`)
  }
}

export function run(
  file: string,
  options: Globals & { limit: number; format: FeedFormat; trace?: boolean },
): Promise<void> {
  const { limit, format } = options
  return withEngine(
    options,
    async (engine) => {
      const stored = existsSync(file) ? undefined : sourceOf(engine.store.sources.byId(file))
      const [id, source] = stored ? [file, stored] : [idFromFileName(basename(file)), readSourceFile(file)]
      const found = new Set<string>()
      const bar = progressBar(() => ({ share: found.size / limit, text: `${found.size} items` }))
      const result = await browse(engine, { id, source, limit, onItem: (item) => found.add(item.id) }).finally(bar.stop)

      if (options.trace) reportTrace(result.trace)
      for (const problem of result.problems) reportProblem(problem, id)
      // An empty feed is a result; a site that could not be read is not.
      if (result.trace.every(({ pagesRead }) => pagesRead === 0)) process.exitCode = 1
      else await write(writeFeed(format, result.head, () => result.items))
      if (result.hasMore) report(`Stopped at ${result.items.length} items. Raise --limit for more.`)
    },
    { storesNothing: true },
  )
}
