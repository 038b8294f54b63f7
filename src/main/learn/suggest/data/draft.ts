import { counted } from '../../../../shared/counted'
import { mean, shareOf } from '../../../../shared/counts'
import type { Configurator, NextRule, Paging, StepObject, Structure } from '../../../../shared/source/types'
import type { CandidateList } from '../../../../shared/suggestion'
import { contextOf, type Settings } from '../../../extract/context'
import { followStep } from '../../../extract/links'
import { nextPage } from '../../../extract/next-page'
import type { Reading } from '../../../extract/reading'
import { readTarget } from '../../../extract/target'
import { decodePage, type Page, type PageBytes } from '../../../page/page'
import { PROBE_COUNT } from '../overview'
import { pagesFor } from '../pager'
import { type Draft, tallyOf, warningsOf } from '../review'
import type { Fetched } from '../samples'
import { dateOrderOf, languageOf } from '../settings'
import { dataContentOf } from './article'
import { type DataList, dataListOf, readWith } from './list'
import { nextRulesFor } from './paging'

/** What a page's JSON offers, and the pages that would put it to the test. Plain data. */
export interface DataOutline {
  about: CandidateList
  samples: string[]
  nextPages: string[]
}

export interface DataEvidence {
  listing: PageBytes
  fetched: Fetched[]
  settings: Settings
}

const MOST_NEXT_PAGES = 3
const SHORTEST_ARTICLE = 200

const textLengthOf = (readings: Reading[]) => mean(readings.map(({ values }) => values.text?.length ?? 0))
const wordingOf = ({ values }: Reading) => `${values.title}\n${values.text}`

function onwardOf(page: Page, list: DataList, settings: Settings): { next: NextRule; url: string }[] {
  return nextRulesFor(page, list)
    .flatMap((next) => {
      const url = nextPage(contextOf(page, settings, {}), { next }, [])
      return url ? { next, url } : []
    })
    .slice(0, MOST_NEXT_PAGES)
}

export function dataOutlineOf(page: Page, settings: Settings): DataOutline | null {
  const list = dataListOf(page, settings)
  if (!list) return null
  const { structure, readings } = list
  const first = readings.slice(0, PROBE_COUNT).map(({ values }) => values)
  const headlines = first.map(({ title, text }) => title ?? text?.slice(0, 100) ?? '')
  return {
    about: { id: 'data', label: `The data at ${structure.items.json}`, count: readings.length, headlines },
    samples: structure.link ? first.flatMap(({ link }) => link ?? []) : [],
    nextPages: onwardOf(page, list, settings).map(({ url }) => url),
  }
}

/** The records as links to their articles, where those say much more than the records do. */
function followed(page: Page, list: DataList, pageAt: (url: string) => Page | undefined, settings: Settings) {
  const { items, link, title, published, author, summary, image, categories } = list.structure
  // A step cannot read an attribute.
  if (!link || items.attr) return undefined
  const step: StepObject = {
    css: items.css,
    json: items.json,
    entry: { link, title, published, author, summary, image, categories },
  }
  const samples = followStep(contextOf(page, settings, {}), step, []).links.flatMap((each) => {
    const article = pageAt(each.url)
    return article ? { ...each, article } : []
  })
  const fromData = samples[0] && dataContentOf(samples[0].article, samples[0].headline, settings)
  const structures: Structure[] = fromData ? [{ content: fromData }, {}] : [{}]
  for (const structure of structures) {
    const readings = samples.flatMap(
      ({ article, entry }) =>
        readTarget(contextOf(article, settings, structure), { structure, settings, entry }).readings,
    )
    const areDistinct = new Set(readings.map(({ values }) => values.text)).size === readings.length
    const isWhole =
      readings.length > 1 && readings.every(({ misses }) => misses.every(({ field }) => field !== 'content'))
    if (isWhole && areDistinct && textLengthOf(readings) > Math.max(SHORTEST_ARTICLE, 2 * textLengthOf(list.readings)))
      return { step, structure, readings }
  }
  return undefined
}

/** A source that reads the records in a page's JSON. */
export function dataDraftOf({ listing, fetched, settings: given }: DataEvidence): Draft | null {
  const page = decodePage(listing)
  const dateOrder = dateOrderOf(dataListOf(page, given)?.readings.flatMap(({ date }) => date ?? []) ?? [])
  const settings = { ...given, dateOrder }
  const list = dataListOf(page, settings)
  if (!list) return null
  const pageAt = (url: string) =>
    fetched.flatMap((each) => (each.url === url && 'bytes' in each ? decodePage(each.bytes) : []))[0]

  const known = new Set(list.readings.map(wordingOf))
  const next = onwardOf(page, list, settings).find(({ url }) => {
    const later = pageAt(url)
    return (
      later?.kind === page.kind &&
      shareOf(readWith(later, list.structure, settings), (each) => !known.has(wordingOf(each))) > 0.5
    )
  })?.next
  const paging: Paging = next ? { next, pages: pagesFor(list.readings.length) } : {}

  const articles = followed(page, list, pageAt, settings)
  const configurator: Configurator = articles
    ? {
        path: [page.url, { ...articles.step, ...paging }],
        structure: articles.structure.content ? articles.structure : undefined,
      }
    : { path: [page.url], structure: { ...list.structure, ...paging } }
  const { readings } = articles ?? list
  const isWhole = shareOf(readings, ({ values }) => values.text) > 0.5
  const tally = articles
    ? tallyOf(readings, articles.structure, articles.step.entry)
    : tallyOf(readings, list.structure)
  return {
    source: { language: languageOf([page], settings), dateOrder, configurators: [configurator] },
    count: list.readings.length,
    isDated: shareOf(readings, ({ date }) => date) > 0.5,
    areArticles: !!articles,
    isMenu: false,
    checked: [
      `The page’s JSON holds ${counted(list.readings.length, 'record')}, so no browser is needed.`,
      `Tried on ${counted(readings.length, articles ? 'sample' : 'record')}: ${tally}.`,
      ...(next ? ['Its next page gives records too.'] : []),
    ],
    warnings: warningsOf(page, readings, !isWhole),
  }
}
