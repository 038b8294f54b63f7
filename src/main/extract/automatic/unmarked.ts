import type { Span } from '../../page/span'
import { oneLine } from '../../page/text'
import { heldDocuments, isWholeReply, refuseReply } from '../json'
import { contentValue, type ValueContext } from '../values'
import { type Automatic, titleValue } from './article'
import { automaticRecord } from './json-record'

const LONGEST_TITLE = 200

/** A short first line is the title, if more follows it. */
function automaticText(context: ValueContext, text: string, wantsTitle: boolean): Automatic {
  const [, first = '', rest = ''] = /^([^\n]*)\n(?:[-=_*~ ]{3,}\n)?(.+)$/s.exec(text.trim()) ?? []
  const isTitled = /[\p{L}\p{N}]/u.test(first) && first.length <= LONGEST_TITLE
  return {
    title: () => titleValue(context, isTitled ? oneLine(first) : undefined),
    content: () => contentValue(context, {}, [{ start: 0, end: 0, literal: isTitled && wantsTitle ? rest : text }]),
  }
}

/** The automatic fields of a JSON record or of plain text; undefined for markup. */
export function automaticUnmarked(context: ValueContext, scope: Span, wantsTitle: boolean): Automatic | undefined {
  const { page } = context
  if (scope.datum?.children) return automaticRecord(context, scope.datum)
  const text = () => scope.literal ?? page.source.slice(scope.start, scope.end)
  if (scope.datum || page.kind === 'text') return automaticText(context, text(), wantsTitle)
  if (page.kind !== 'json') return undefined
  const [record] = heldDocuments(page, scope)
  // Patterns can read a reply that does not parse, but its text is no item's content.
  if (!record && isWholeReply(page, scope)) return { content: () => refuseReply(page) }
  const automatic = record && automaticRecord(context, record)
  return automatic && (automatic.title?.() || automatic.content?.()) ? automatic : automaticText(context, text(), false)
}
