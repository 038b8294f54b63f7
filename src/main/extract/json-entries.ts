import type { StepObject } from '../../shared/source/types'
import { isList } from '../page/json'
import { type Span, wholePage } from '../page/span'
import { automaticRecord } from './automatic/json-record'
import { type RuleContext, readFields } from './fields'
import { findSpans } from './find'
import { spanOfDatum } from './json'
import type { FoundDate } from './values'

/** What a JSON reply says of one address. */
export interface JsonEntry {
  /** The record that holds it, which `entry` rules read. */
  scope: Span
  headline: string
  listed?: FoundDate
}

/** An id or a slug may have a slash in it too, but begins otherwise. */
const ADDRESS = /^(?:https?:|\.{0,2}\/|\?)/i

/** What a `json` step takes: addresses, or records and ids whose link the entry's rule gives or is plain to see. */
export function jsonCandidates(context: RuleContext, { css, json, entry }: StepObject) {
  const quiet = { ...context, replace: [], observer: undefined }
  return findSpans(context.page, { css, json }, wholePage(context.page), 'split').flatMap((span) => {
    const { datum } = span
    if (!datum) return []
    const record = datum.children || !datum.parent || isList(datum.parent) ? datum : datum.parent
    const [scope, automatic] = [spanOfDatum(record), automaticRecord(quiet, record)]
    const written = typeof datum.value === 'string' ? datum.value.trim() : ''
    const ruled = () => readFields(quiet, { link: entry?.link }, scope, []).core.link
    const href = ADDRESS.test(written) ? written : (ruled() ?? (written || automatic.link?.())) || undefined
    const date = automatic.published?.()
    const listed = date ? { date, isVague: date.isRelative } : undefined
    const jsonEntry: JsonEntry = { scope, headline: automatic.title?.()?.text ?? '', listed }
    return [{ span, href, link: undefined, jsonEntry }]
  })
}
