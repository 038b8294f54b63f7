import { counted } from '../../../shared/counted'
import { type Problem, ProblemError } from '../../../shared/problem'
import { inertAddress } from '../../../shared/source/secrets'
import { type Source, startingAt } from '../../../shared/source/types'
import { writeSource } from '../../../shared/source/write'
import type { FieldReport, TypedValue } from '../../learn/fields'
import type { PageBytes } from '../../page/page'
import { Downloader } from '../download'
import type { Engine } from '../engine'
import { type FoundCategory, findCategory } from './category'
import { accessToNamed, loadPage } from './load-page'
import { samplePages } from './sample-pages'

export interface PageLesson extends Pick<Source, 'encoding' | 'dateOrder'> {
  /** The marked page, then those to verify on. */
  pages: (string | PageBytes)[]
  values: TypedValue[]
  areItems: boolean
  /** How many pages to sample, if the marked page is an address and there is no other. */
  sampleCount: number
  /** Where to seek the page's category from. */
  start?: string
  onProgress(message: string): void
}

export interface LearnedSource {
  text: string
  reports: FieldReport[]
  /** The addresses of the pages that the reports count in: those that were given, then the samples. */
  urls: string[]
  category?: FoundCategory
  /** Why no category was found. The path is then the marked page alone. */
  problem?: Problem
}

/** For a saved page that does not say where it came from. The ending is reserved, so it can lead nowhere. */
export const UNKNOWN_ADDRESS = 'https://site.invalid/'

const isSaved = ({ url }: PageBytes) => url.startsWith('file:')

export const summaryOf = ({ foundCount, otherCount, unit }: FieldReport): string =>
  otherCount > 0
    ? `found in ${foundCount} of ${counted(otherCount, `other ${unit}`)}`
    : `not tried on an unmarked ${unit}`

async function readerFor(engine: Engine, url: string, start?: string): Promise<(url: string) => Promise<PageBytes>> {
  const downloader = new Downloader(
    engine.web,
    await accessToNamed(engine, url, '', start ? startingAt(start) : undefined),
  )
  return (address) => downloader.page(address)
}

/** A source file from values that were typed for a page. */
export async function learnPage(engine: Engine, lesson: PageLesson): Promise<LearnedSource> {
  const { values, areItems, encoding, dateOrder, start, onProgress } = lesson
  const settings = { encoding, dateOrder, nowMs: engine.now() }
  const given: PageBytes[] = []
  for (const page of lesson.pages) given.push(await loadPage(engine, page, encoding))
  const [example] = given
  if (!example) throw new RangeError('A lesson needs a page.')

  async function learnFrom(pages: PageBytes[], url: string) {
    // Saved pages of one site resolve their links alike.
    const placed = pages.map((page) => (isSaved(page) ? { ...page, url } : page))
    return engine.pool.run('structure', { pages: placed, values, areItems, settings })
  }

  const url = isSaved(example) ? UNKNOWN_ADDRESS : example.url
  // Before any sampling, so that a misspelt value costs the site no further request.
  let learned = await learnFrom(given, url)
  let found: Pick<LearnedSource, 'category' | 'problem'> = {}
  if (start !== undefined) {
    try {
      const read = await readerFor(engine, url, start)
      const search = { engine, read, settings, product: example, start }
      found = { category: await findCategory({ ...search, onProgress: ({ message }) => onProgress(message) }) }
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error
      found = { problem: error.problem }
    }
  }

  const { category } = found
  let pages = given
  if (lesson.pages.length === 1 && typeof lesson.pages[0] === 'string' && lesson.sampleCount > 0) {
    onProgress('Looking for pages like it, to verify on')
    const read = await readerFor(engine, url)
    // A small category cannot fill the sample.
    const reached = category && category.productUrls.length > lesson.sampleCount ? category.productUrls : []
    pages = [example, ...(await samplePages({ engine, read, example, reached, count: lesson.sampleCount, settings }))]
    if (pages.length > 1) learned = await learnFrom(pages, url)
  }

  const { structure, reports } = learned
  const source: Source = {
    dateOrder,
    encoding,
    configurators: [{ path: category?.path ?? [inertAddress(url)], structure }],
  }
  const comment = [
    `Learned from ${counted(new Set(values.map(({ page }) => page)).size, 'marked page')}.`,
    ...reports.map((report) => `${report.field.join('.')}: ${summaryOf(report)}.`),
    ...(category
      ? [`The path leads to ${counted(category.productCount, 'page')} of “${category.category.name}”.`]
      : []),
  ]
  return { text: writeSource(source, comment), reports, urls: pages.map((page) => page.url), ...found }
}
