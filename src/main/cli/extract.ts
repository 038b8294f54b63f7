import { basename, extname } from 'node:path'
import { pathToFileURL } from 'node:url'
import { normalizeEncoding } from '@exodus/bytes/encoding.js'
import { LIMITS } from '../../shared/limits'
import { ProblemError, problemOf } from '../../shared/problem'
import { idFromFileName } from '../../shared/source/id'
import type { PageBytes } from '../page/page'
import { extractPage } from '../scan/extract-page'
import { type Globals, withEngine } from './data'
import { isAddress, readLimited, readSourceFile, wrongCall } from './files'
import { reportProblem, writeJsonLines } from './output'

const MEDIA_TYPES: Record<string, string> = { '.txt': 'text/plain', '.xml': 'text/xml', '.json': 'application/json' }

function savedPage(path: string, url: string | undefined): PageBytes {
  const body = readLimited(path, LIMITS.pageBytes, 'page')
  return {
    url: url ?? pathToFileURL(path).href,
    body,
    mediaType: MEDIA_TYPES[extname(path).toLowerCase()] ?? 'text/html',
    charset: null,
  }
}

export function run(
  pages: string[],
  options: Globals & { source?: string; url?: string; encoding?: string },
): Promise<void> {
  const { url, encoding } = options
  if (url !== undefined && !(isAddress(url) && URL.canParse(url)))
    throw wrongCall(`--url ${url} is not a web address.`, 'Begin it with https://.')
  if (encoding !== undefined && !normalizeEncoding(encoding))
    throw wrongCall(`There is no encoding “${encoding}”.`, 'Give a label such as utf-8 or windows-1251.')
  const named =
    options.source === undefined
      ? undefined
      : { id: idFromFileName(basename(options.source)), source: readSourceFile(options.source) }

  return withEngine(
    options,
    async (engine) => {
      for (const page of pages) {
        try {
          const { items, problems } = await extractPage(
            engine,
            isAddress(page) ? page : savedPage(page, url),
            named,
            encoding,
          )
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
