import { bestOf, shareOf } from '../../../shared/counts'
import type { FieldRules, Rule, StepObject, Structure } from '../../../shared/source/types'
import { automaticArticle } from '../../extract/automatic/article'
import { automaticMessage } from '../../extract/automatic/message'
import { contextOf, type Settings } from '../../extract/context'
import { splitBy } from '../../extract/fields'
import { wallKindOf } from '../../extract/walls'
import { decodePage, type Page, type PageBytes } from '../../page/page'
import { selectAll } from '../../page/select'
import { spanOf, wholePage } from '../../page/span'
import { lineOf, squeezed } from '../../page/text'
import { pageKey } from '../suggest/addresses'
import { boundsIn, type Case, entriesIn, resultOf } from './cases'
import { type FieldOutcome, type Rules, relearnFields } from './fields'
import type { Entry } from './fit'
import { type Known, shows } from './known'
import { knownAmong, splittingOf } from './messages'

/** A page, the link that led to it, and the rank of the known item that it should be. */
export interface Sample {
  url: string
  bytes: PageBytes
  rank?: number
}

export interface Evidence {
  structure: Structure
  /** The path's last step as it now is, and the pages that it is applied to. */
  step?: StepObject
  listings: PageBytes[]
  /** The `entry` rules of earlier steps. */
  inherited: FieldRules[]
  samples: Sample[]
  known: Known[]
  /** What was learned from today's pages without the archive. */
  suggested: Rules
  settings: Settings
}

export interface Relearned {
  dropsBounds: boolean
  /** Set where the page must be split anew. */
  items?: Rule
  fields: FieldOutcome[]
  /** The articles or messages that were read, known or not. */
  read: Entry[]
}

type Read = Case & Pick<Entry, 'url' | 'rank'>

const MOST_MESSAGES = 300
const MOST_CASES = 16
const PUBLISHED = { core: 'published', name: 'published' } as const

/** The known item that a page is. Where its link did not tell, the page's own title must. */
function rankShownOn(page: Page, known: Known[], expected: number | undefined): number | undefined {
  const text = lineOf(page, wholePage(page))
  const titles = selectAll(page, 'title, h1', wholePage(page)).map((element) => squeezed(lineOf(page, spanOf(element))))
  const isNamed = ({ values: { title, text } }: Known) =>
    !!title && !!text && titles.some((each) => each.includes(squeezed(title)))
  const rank = known.findIndex(
    (item, at) => (expected === undefined ? isNamed(item) : at === expected) && shows(text, item),
  )
  return rank < 0 ? undefined : rank
}

function articleCases(evidence: Evidence, pages: Page[], structure: Structure): Read[] {
  const { step, listings, samples, known, settings } = evidence
  const entries = new Map(
    listings.flatMap((bytes) =>
      step ? entriesIn(decodePage(bytes, settings.encoding), step, structure, settings) : [],
    ),
  )
  return samples.flatMap(({ url, rank: expected }, at) => {
    const page = pages[at]
    if (!page) return []
    const rank = rankShownOn(page, known, expected)
    const item = known[rank ?? -1]
    const entry = entries.get(pageKey(url))
    if (!item && ((expected !== undefined && !entry) || wallKindOf(page))) return []
    const context = contextOf(page, settings, structure)
    const span = boundsIn(page, structure) ?? wholePage(page)
    const automatic = automaticArticle(context, span, { listed: entry?.listed })
    return { url, scope: { context, span }, automatic, entry: entry?.scope, rank, known: item }
  })
}

function messageCases({ known, settings }: Evidence, pages: Page[], structure: Structure): Read[] {
  return pages.flatMap((page) => {
    const context = contextOf(page, settings, structure)
    const spans = splitBy(context, structure.items ?? [], boundsIn(page, structure) ?? wholePage(page), []).slice(
      0,
      MOST_MESSAGES,
    )
    const ranks = knownAmong(page, spans, known)
    return spans.map((span, at) => ({
      url: page.url,
      scope: { context, span },
      automatic: automaticMessage(context, span, [], structure.title !== false),
      rank: ranks[at],
      known: known[ranks[at] ?? -1],
    }))
  })
}

function relearnWithin(evidence: Evidence, pages: Page[], dropsBounds: boolean): Relearned {
  const { step, known, settings, inherited } = evidence
  const old = dropsBounds ? { ...evidence.structure, begin: undefined, end: undefined } : evidence.structure
  const splitting = old.items === undefined ? undefined : splittingOf(pages, old, known, settings)
  const all = splitting
    ? messageCases(evidence, pages, { ...old, items: splitting.items })
    : articleCases(evidence, pages, old)
  if (all.length === 0) return { dropsBounds: false, fields: [], read: [] }
  const some = (isKnown: boolean) => all.filter((each) => !!each.known === isKnown).slice(0, MOST_CASES / 2)
  const suggested = splitting ? { structure: splitting } : evidence.suggested
  const fields = relearnFields(
    [...some(true), ...some(false)],
    { structure: old, entry: step?.entry },
    suggested,
    inherited,
  )

  const dating = fields.find(({ field }) => field.core === 'published')?.choice ?? {
    own: old.published,
    entry: step?.entry?.published || undefined,
  }
  const read = all.map(({ url, rank, ...each }) => {
    const dateMs = Date.parse(String(resultOf(each, PUBLISHED, dating)?.value))
    return { url, rank, dateMs: Number.isNaN(dateMs) ? undefined : dateMs }
  })
  return { dropsBounds, items: splitting?.items === old.items ? undefined : splitting?.items, fields, read }
}

/** What must change in a structure, and in its listing's `entry`, to give the known items on today's pages. */
export function relearnStructure(evidence: Evidence): Relearned {
  const { structure, samples, settings } = evidence
  const pages = samples.map(({ bytes }) => decodePage(bytes, settings.encoding))
  const isBounded = structure.begin !== undefined || structure.end !== undefined
  if (isBounded && shareOf(pages, (page) => boundsIn(page, structure)) <= 0.5)
    return relearnWithin(evidence, pages, true)
  const within = relearnWithin(evidence, pages, false)
  const lossOf = ({ fields, read }: Relearned) =>
    fields.filter(({ isLost }) => isLost).length + (read.some(({ rank }) => rank !== undefined) ? 0 : fields.length)
  if (!isBounded || lossOf(within) === 0) return within
  // Landmarks that still match may now shut the values out.
  return bestOf([within, relearnWithin(evidence, pages, true)], (each) => -lossOf(each)) ?? within
}
