import { basename } from 'node:path'
import { ProblemError, problemOf } from '../../shared/problem'
import { idFromFileName } from '../../shared/source/id'
import { extractPage } from '../scan/discover/extract-page'
import { type Globals, withEngine } from './data'
import { readSourceFile } from './files'
import { reportProblem, writeJsonLines } from './output'
import { checkPageOptions, namedPage, type PageOptions } from './pages'

export function run(pages: string[], options: Globals & PageOptions & { source?: string }): Promise<void> {
  checkPageOptions(options)
  const named =
    options.source === undefined
      ? undefined
      : { id: idFromFileName(basename(options.source)), source: readSourceFile(options.source) }

  return withEngine(
    options,
    async (engine) => {
      for (const page of pages) {
        try {
          const { items, problems } = await extractPage(engine, namedPage(page, options), named, options.encoding)
          await writeJsonLines(items.map((item) => ({ page, ...item })))
          for (const problem of problems) reportProblem(problem, page)
        } catch (error) {
          reportProblem(problemOf(error), page)
          process.exitCode = error instanceof ProblemError && error.kind === 'wrong-input' ? 2 : 1
        }
      }
    },
    { storesNothing: true },
  )
}
