import type { Rule } from '../../shared/source/types'
import type { Page } from '../page/page'
import { type Span, wholePage } from '../page/span'
import { findSpans } from './find'

/** `"user": null` and `"loggedIn": false` say that there is none. */
const denies = ({ datum }: Span) => !!datum && !datum.children && !datum.value

/** What a rule first matches on a page. The match needs no text, as an icon has none. */
export function firstMatch(page: Page, rule: Rule): Span | undefined {
  return [rule]
    .flat()
    .flatMap((each) => findSpans(page, typeof each === 'string' ? { css: each } : each, wholePage(page), 'split'))
    .find((span) => !denies(span))
}

export const isPresent = (page: Page, rule: Rule): boolean => !!firstMatch(page, rule)
