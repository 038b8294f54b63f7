import { loadPage } from '../scan/discover/load-page'
import { type Globals, withEngine } from './data'
import { report, writeJsonLines } from './output'
import { checkPageOptions, namedPage, type PageOptions } from './pages'

export function run(page: string, options: Globals & PageOptions): Promise<void> {
  checkPageOptions(options)
  const { encoding } = options
  const named = namedPage(page, options)
  return withEngine(
    options,
    async (engine) => {
      const bytes = await loadPage(engine, named, encoding)
      const records = await engine.pool.run('records', { bytes, encoding })
      await writeJsonLines(records)
      if (records.length === 0) report(`${page}: No list of records was found. For a single article, use “extract”.`)
      if (bytes.url.startsWith('file:'))
        report(`${page}: The page does not give its address, so relative links were not read. Give it with --url.`)
    },
    { storesNothing: true },
  )
}
