import { withoutAnchor } from '../../shared/address'
import type { Problem } from '../../shared/problem'
import { inertAddress } from '../../shared/source/secrets'
import type { KeyPath, NextRule, Paging } from '../../shared/source/types'
import { wholePage } from '../page/span'
import { firstOf, type RuleContext } from './fields'
import { findSpans } from './find'
import { addressValue, textValue } from './values'

/** How sites answer for a page number past their last. */
const PAST_THE_END = [400, 404, 410, 416, 422]

const paramRuleOf = (next: Paging['next']): (NextRule & { param: string }) | undefined =>
  typeof next === 'object' && 'param' in next && next.param !== undefined ? { ...next, param: next.param } : undefined

/** Such a rule reads nothing from the page, and counts its parameter up. */
const counts = ({ param, by, ...rule }: NextRule): boolean => Object.keys(rule).length === 0

/** Nothing tells a counted page that it is the last, so the one after it is asked for. */
export function isPastLastPage({ next }: Paging, { status }: Problem): boolean {
  const rule = paramRuleOf(next)
  return !!rule && counts(rule) && PAST_THE_END.includes(status ?? 0)
}

/** Other sites give their last page for any higher number. Page 1 may repeat page 0, and is not the end. */
export function mayRepeatLastPage({ next }: Paging, address: string): boolean {
  const rule = paramRuleOf(next)
  return !!rule && counts(rule) && new URL(address).searchParams.get(rule.param) !== '1'
}

export const endsAtBlankPage = ({ next }: Paging): boolean => !!paramRuleOf(next)

/** The rest of the address stays as it was spelled. */
function withParam(address: string, name: string, value: string): string {
  const url = new URL(address)
  const others = url.search
    .slice(1)
    .split('&')
    .filter((pair) => pair && !new URLSearchParams(pair).has(name))
  url.search = [...others, inertAddress(new URLSearchParams({ [name]: value }).toString())].join('&')
  return url.href
}

function counted(address: string, { param = '', by }: NextRule): string | null {
  // Pages count from 1, and offsets from 0.
  const current = Number(new URL(address).searchParams.get(param) ?? (by === undefined ? 1 : 0))
  return Number.isInteger(current) ? String(current + (by ?? 1)) : null
}

/** The address of the page that follows. Paging by a parameter ends at a page that `isEmpty`. */
export function nextPage(context: RuleContext, { next }: Paging, path: KeyPath, isEmpty = false): string | null {
  if (next === undefined) return null
  const { page } = context
  const [asWritten, paramRule] = [{ ...context, replace: [] }, paramRuleOf(next)]
  const { value } = firstOf(context, next, [...path, 'next'], (rule) => {
    const spans = paramRule && counts(paramRule) ? [] : findSpans(page, rule, wholePage(page), 'first')
    const [span] = spans
    if (!paramRule) return { spans, value: span ? addressValue(asWritten, rule, span) : null }
    const cursor = counts(paramRule) ? counted(page.url, paramRule) : span && textValue(asWritten, rule, span)
    const isLast = isEmpty || !cursor || span?.datum?.value === false
    return { spans, value: isLast ? null : withParam(page.url, paramRule.param, cursor) }
  })
  return value && withoutAnchor(value)
}
