import type { Rule } from '../../shared/source/types'
import type { Page } from '../page/page'
import { type Span, wholePage } from '../page/span'
import { findSpans } from './find'

/** `"user": null` and `"loggedIn": false` say that there is none. */
const denies = ({ datum }: Span) => !!datum && !datum.children && !datum.value

/** Whether a rule matches anything on a page. The match needs no text, as an icon has none. */
export function isPresent(page: Page, rule: Rule): boolean {
  return [rule].flat().some((each) => {
    const spans = findSpans(page, typeof each === 'string' ? { css: each } : each, wholePage(page), 'split')
    return !spans.every(denies)
  })
}
