import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import type { TraceStep } from '../../shared/api'
import type { FeedFormat } from '../../shared/item'
import { idFromFileName } from '../../shared/source/id'
import type { Source } from '../../shared/source/types'
import { writeFeed } from '../publish/feed'
import { browse } from '../scan/browse'
import type { Engine } from '../scan/engine'
import { addressOf } from '../scan/import/address-list'
import { checkedSource, sourceOf } from '../scan/sources/catalogue'
import { type Globals, withEngine } from './data'
import { readSourceFile } from './files'
import { progressBar, report, reportProblem, write } from './output'
import { suggestAloud } from './suggest'

function reportTrace(trace: TraceStep[]): void {
  for (const { configurator, label, pagesRead, kept, dropped } of trace) {
    report(`[${configurator + 1}] ${label}: read ${pagesRead}, kept ${kept}`)
    for (const { reason, count, examples } of dropped) report(`    dropped ${count}, ${reason}: ${examples[0]}`)
  }
}

/** Nothing for an address that has no suggestion, which has then been told. */
async function sourceNamed(engine: Engine, name: string): Promise<{ id: string; source: Source } | undefined> {
  const isFile = existsSync(name)
  const stored = isFile ? undefined : sourceOf(engine.store.sources.byId(name))
  if (stored) return { id: name, source: stored }
  if (isFile || !addressOf(name)) return { id: idFromFileName(basename(name)), source: readSourceFile(name) }
  const { text, url } = await suggestAloud(engine, name)
  // No stored source has an address for its id, so none lends its cookies to this one.
  return text === null ? undefined : { id: new URL(url).origin, source: checkedSource(text) }
}

export function run(
  name: string,
  options: Globals & { limit: number; format: FeedFormat; trace?: boolean },
): Promise<void> {
  const { limit, format } = options
  return withEngine(
    options,
    async (engine) => {
      const named = await sourceNamed(engine, name)
      if (!named) return
      const { id, source } = named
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
