import { ProblemError } from '../../shared/problem'
import { type Datum, documentsIn, selectData } from '../page/json'
import type { Page } from '../page/page'
import { selectAll } from '../page/select'
import { piecesOf, type Span, spanOf } from '../page/span'

const parsedByPage = new WeakMap<Page, Map<string, Datum[]>>()

export const spanOfDatum = (datum: Datum): Span => ({ start: datum.start, end: datum.end, literal: datum.text, datum })

function parse(page: Page, span: Span): Datum[] {
  const { element, literal } = span
  const [start, end] =
    element && literal === undefined ? [element.innerStart, element.innerEnd] : [span.start, span.end]
  const isEscaped = element && element.name !== 'script' && (page.kind === 'html' || page.kind === 'xml')
  const decoded = () =>
    piecesOf(page, { start, end })
      .map((piece) => ('text' in piece ? piece.text : ''))
      .join('')
  const text = literal ?? (isEscaped ? decoded() : undefined)
  return documentsIn(text ?? page.source.slice(start, end), { start, end, isVerbatim: text === undefined })
}

/** The JSON that a span is or holds. It is parsed once, however many rules ask. */
export function heldDocuments(page: Page, span: Span): Datum[] {
  if (span.datum?.children) return [span.datum]
  if (span.literal !== undefined) return span.datum ? [span.datum, ...parse(page, span)] : parse(page, span)
  const known = parsedByPage.get(page) ?? new Map<string, Datum[]>()
  const key = `${span.start} ${span.end} ${span.element?.id}`
  const documents = known.get(key) ?? parse(page, span)
  parsedByPage.set(page, known.set(key, documents))
  return documents
}

export const isWholeReply = (page: Page, { start, end, literal }: Span): boolean =>
  page.kind === 'json' && literal === undefined && end - start === page.source.length

export function refuseReply(page: Page): never {
  throw new ProblemError({
    code: 'not-json',
    message: `${page.url} says that it is JSON, but is cut off or malformed.`,
    fix: 'The next scan tries again. If it goes on, look at the reply in the workbench.',
    url: page.url,
  })
}

/** The JSON in a span. A reply that should be JSON and holds none has failed. */
export function documentsOf(page: Page, span: Span): Datum[] {
  const documents = heldDocuments(page, span)
  return documents.length === 0 && isWholeReply(page, span) ? refuseReply(page) : documents
}

/** Where a `json` rule with no `css` looks: in the scripts of a page that has some, else in the scope itself. */
export function jsonHolders(page: Page, scope: Span): Span[] {
  const isMarkup = page.kind === 'html' && scope.literal === undefined && !/^\s*[{[]/.test(page.source)
  const scripts = isMarkup ? selectAll(page, 'script', scope) : []
  return scripts.length > 0 ? scripts.map(spanOf) : [scope]
}

export function* jsonSpans(page: Page, jsonPath: string, holder: Span): Generator<Span> {
  for (const document of documentsOf(page, holder)) yield* selectData(document, jsonPath).map(spanOfDatum)
}
