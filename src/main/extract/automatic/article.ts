import type { CoreField } from '../../../shared/source/types'
import { piecesOfMarkup } from '../../page/fragment'
import { once } from '../../page/remember'
import { type Piece, piecesOf, type Span } from '../../page/span'
import { contentOf, markupOfText } from '../content'
import type { CoreValues } from '../fields'
import { type FoundDate, replaced, type ValueContext } from '../values'
import { findCategories } from './categories'
import { type Findings, findingsOn } from './findings'
import { findImage } from './image'
import { isInSentence, lengthOf } from './outline'
import { bestDate, dateInAddress } from './published'
import { findSummary } from './summary'
import { inYear, yearInAddress } from './year'

/** A way to find each core field without a rule. Each runs only if it is needed. */
export type Automatic = { [Field in CoreField]?: () => CoreValues[Field] | null }

/** A body this short may be a stand-in for one that a script would load. */
const STUB_LENGTH = 300

export function titleValue({ replace }: ValueContext, raw: string | undefined): CoreValues['title'] | null {
  const text = raw && replaced(raw, replace)
  return raw && text ? { text, raw } : null
}

function textPieces({ survey, text }: Findings, taken: Span[]): Piece[] {
  const { page, scope } = survey
  const piecesOfText = (plain: string) => piecesOfMarkup(page, markupOfText(plain))[1]
  const found = text()
  const shownLength = found?.body.length ?? 0
  const isBounded = scope.end - scope.start < page.source.length
  const [stated] = shownLength < STUB_LENGTH && !isBounded ? survey.metadata.article('articleBody') : []
  if (stated && lengthOf(stated.text) > Math.max(2 * shownLength, STUB_LENGTH)) {
    return /<\/\w+>/.test(stated.text) ? piecesOfMarkup(page, stated.text)[1] : piecesOfText(stated.text)
  }
  if (!found) return []
  const ruled = new Set(taken.map(({ element, literal }) => (literal === undefined ? element : undefined)))
  const lines = ruled.size > 0 ? survey.boxes.filter((box) => ruled.has(box.element) && !isInSentence(box)) : []
  const leftOut = new Set([...found.clutter, ...lines].map(({ element }) => element))
  const body = piecesOf(page, survey.spanOf(found.body), (element) => leftOut.has(element))
  return found.lead ? [...piecesOf(page, survey.spanOf(found.lead)), ...body] : body
}

interface Known {
  /** The date in the listing entry that led here. */
  listed?: FoundDate
  /** What the rules for the title, the date and the author have used, in that order. */
  taken?: Span[]
  /** What the rules gave. */
  ruled?: CoreValues
}

/** The fields of a page that is one item. Bounds narrow the search, and never hide the head. */
export function automaticArticle(
  context: ValueContext,
  scope: Span,
  { listed, taken = [], ruled = {} }: Known = {},
): Automatic {
  const { page, replace, dates } = context
  const findings = findingsOn(page, scope, dates)
  const { survey, around } = findings
  const edited = (texts: (string | undefined)[] = []) =>
    texts.flatMap((text) => (text && replaced(text, replace)) || [])
  const completed = (found?: FoundDate) => found && inYear(found, yearInAddress(page.url), dates)

  return {
    title: () => titleValue(context, findings.title().text),
    published: () => bestDate(completed(findings.published()), completed(listed), dateInAddress(page.url, dates)),
    author: () => edited(findings.author()?.names).join(', '),
    summary: () => edited([findSummary(findings, ruled, ruled.title && taken[0]?.element)])[0],
    content: once(() => contentOf(page, textPieces(findings, taken), replace)),
    image: () => findImage(survey, around),
    categories() {
      const names = edited(findCategories(survey, around))
      return names.length > 0 ? names : null
    },
  }
}
