import type { NextRule } from '../../../../shared/source/types'
import { childrenOf, isList } from '../../../page/json'
import type { Page } from '../../../page/page'
import { isJsonReply } from './holders'
import type { DataList } from './list'
import { pathInRecord } from './paths'

const OFFSETS = /^(?:offset|start|skip|from)$/i
const PAGE_NUMBERS = /^(?:p|page|paged|page_?(?:no|num|number))$/i
const ONWARD = /next|after|endcursor|\.cursor$/i
const DEEPEST = 4

/** `nextCursor` is sent back as `cursor`, and `next_page_token` as `page_token`. */
function paramsFor(key: string): string[] {
  const stem = key.replace(/^(?:next|end)[-_]?(.)/i, (_, first: string) => first.toLowerCase())
  return [...new Set([stem, 'cursor', 'after'])].filter((name) => name !== 'next')
}

/** The ways in which the list may go on, the likeliest first. Only a request can tell which is right. */
export function nextRulesFor(page: Page, { holder, readings }: DataList): NextRule[] {
  let [level, rules] = [[holder.root], [] as NextRule[]]
  for (let depth = 0; depth < DEEPEST && isJsonReply(page); depth++) {
    level = level.filter((datum) => !isList(datum)).flatMap(childrenOf)
    for (const datum of level.filter(({ value }) => value && typeof value === 'string')) {
      const json = pathInRecord(datum, holder.root)
      if (!ONWARD.test(json)) continue
      const isAddress = /^(?:https?:\/\/|[/?])/.test(datum.text)
      rules = rules.concat(isAddress ? { json } : paramsFor(String(datum.key)).map((param) => ({ json, param })))
    }
  }
  const names = [...new URL(page.url).searchParams.keys()]
  const offset = names.find((name) => OFFSETS.test(name))
  const counter = offset
    ? { param: offset, by: readings.length }
    : { param: names.find((name) => PAGE_NUMBERS.test(name)) ?? 'page' }
  return [...rules, counter]
}
