import { bestOf } from '../../../shared/counts'
import type { RuleObject } from '../../../shared/source/types'
import { contextOf, type Settings } from '../../extract/context'
import { nextPage } from '../../extract/next-page'
import { type Element, parentElement } from '../../page/nodes'
import { selectAll } from '../../page/select'
import { spanOf, wholePage } from '../../page/span'
import { fold, lineOf } from '../../page/text'
import { siteOf } from '../../web/site'
import { namesOf } from '../records/survey'
import { tagOf } from '../rules/selector'
import { isCalendarPage, isNumberedPage, pageKey } from '../suggest/addresses'
import type { Lead, Leads } from '../suggest/leads'
import { ONWARD, selectorsOfNext } from '../suggest/pager'
import { isVariant } from './glance'
import { elementBefore, stepsTo } from './steps'
import { MORE_WORDS } from './words'

/** A link that may lead to another page of the same listing. */
export interface Turn {
  url: string
  /** The number that it shows. */
  number?: number
  /** `declared` has `rel=next`; `onward` says "next" in words or by an arrow; `loaded` is a button's. */
  sign?: 'declared' | 'onward' | 'loaded'
}

const NUMBER = /^[^\p{L}\d]*(?:(?:p[aá]g(?:e|ina)?|seite|strona|страница)\.? )?(\d{1,4})[^\p{L}\d]*$/iu
const RANGE = /^\W*\d+ ?(?:[-–]|\.{2,3}) ?\d+\W*$/
const ADDRESS_ATTRIBUTE = /^(?:data-(?:[a-z-]*-)?(?:url|href|link|next|next-page)|hx-get)$/
const ARROWS = /^[«»‹›<>←→….\s]+$/
const ONWARD_ARROW = /^[»›>→]$|[\p{L} ][»›>→]$/u
const BACKWARD = /prev|newer|précéd|zurück|vorig|vorherig|anterior|preced|poprzed|назад|пред|上一|前|이전/i
const LONGEST_LABEL = 30
const MOST_TURNS = 100

/** The buttons that load more of a list, each with the address that its script would read, if it shows one. */
function buttonsOf({ page, survey }: Leads): { element: Element; attr?: string; url?: string }[] {
  return page.tree.elements.flatMap((element) => {
    const { name, attribs } = element
    const attr = Object.keys(attribs).find((each) => ADDRESS_ATTRIBUTE.test(each) && /[/?]/.test(attribs[each] ?? ''))
    if ((name !== 'button' && (!attr || survey.of(element).isUnread)) || survey.of(element).chars > 2 * LONGEST_LABEL)
      return []
    const words = fold(`${namesOf(element)} ${lineOf(page, spanOf(element))}`)
    const address = attr && page.webAddress(attribs[attr])
    const url = address && siteOf(address) === siteOf(page.url) && /\d/.test(attribs[attr] ?? '') ? address : undefined
    return MORE_WORDS.test(words) || (url && /next/.test(`${attr} ${words}`)) ? { element, attr, url } : []
  })
}

/** The links of a page's pagers in page order, and where they lead. */
export function pagerOf(leads: Leads): { links: Element[]; turns: Turn[]; hasMoreButton: boolean } {
  const { page, all } = leads
  // A product's count of reviews is a number too, but its address also has a link with the product's name.
  const isNamed = ({ anchors, url }: Lead) =>
    !isNumberedPage(url) && anchors.some(({ text }) => /\p{L}{3}.* \p{L}/u.test(text))
  const found = all
    .filter(({ isOnSite, url }) => isOnSite && !isCalendarPage(url))
    .flatMap((lead) =>
      lead.anchors.flatMap(({ element, text, inHeading }) => {
        if (inHeading || text.length > LONGEST_LABEL || element.attribs.href?.startsWith('#')) return []
        const { rel, title, 'aria-label': label } = element.attribs
        const names = [text, rel, title, label, namesOf(element), namesOf(parentElement(element) ?? element)].join(' ')
        const number = isNamed(lead) ? undefined : NUMBER.exec(text)?.[1]
        const hasNumber = /\d/.test(new URL(lead.url).search) || isNumberedPage(lead.url) || text.length < 12
        const isMore = MORE_WORDS.test(fold(text)) && lead.url.startsWith(`${page.url.replace(/\?.*/s, '')}?`)
        const isOnward = !number && (isMore || (hasNumber && (ONWARD.test(names) || ONWARD_ARROW.test(text))))
        const isBack = BACKWARD.test(names) && isNumberedPage(page.url)
        if (!number && !isOnward && !isBack && !ARROWS.test(text) && !RANGE.test(text) && !isNumberedPage(lead.url))
          return []
        const turn: Turn = { url: lead.url, number: Number(number) || undefined, sign: isOnward ? 'onward' : undefined }
        return { element, turn }
      }),
    )
  const declared = selectAll(page, 'a[rel~=next], link[rel~=next]', wholePage(page))
    .flatMap(({ attribs }) => page.webAddress(attribs.href) ?? [])
    .map((url): Turn => ({ url, sign: 'declared' }))
  const buttons = buttonsOf(leads)
  const loaded = buttons.flatMap(({ url }): Turn[] => (url ? [{ url, sign: 'loaded' }] : []))
  return {
    links: [...found, ...buttons].map(({ element }) => element).sort((a, b) => a.id - b.id),
    turns: [...declared, ...loaded, ...found.map(({ turn }) => turn)].slice(0, MOST_TURNS),
    hasMoreButton: buttons.some(({ url }) => !url),
  }
}

/** By how much the one number that differs between two addresses has grown; 0 if they differ otherwise. */
function strideOf(from: string, to: string): number {
  const [own = [], other = []] = [from, to].map((url) => pageKey(url).split(/(\d+)/))
  const [at, second] = own.flatMap((part, place) => (part === other[place] ? [] : place))
  const isOneNumber = own.length === other.length && at !== undefined && second === undefined
  return (isOneNumber && Number(other[at]) - Number(own[at])) || 0
}

/** The addresses that may be the page after the `number`th, the likeliest first. */
export function onwardFrom(url: string, number: number, turns: Turn[]): string[] {
  const least = Math.min(...turns.map((turn) => strideOf(url, turn.url)).filter((stride) => stride > 0))
  const weights = new Map<string, number>()
  const isLater = (turn: Turn) => turn.number !== 1 && (isNumberedPage(turn.url) || isVariant(turn.url, url))
  const secondPage =
    number === 1 ? turns.find((turn) => isLater(turn) && pageKey(turn.url) !== pageKey(url)) : undefined
  for (const turn of turns.filter((each) => pageKey(each.url) !== pageKey(url))) {
    const signs = [
      turn.sign === 'declared' ? 8 : turn.sign ? 2 : 0,
      turn.number === number + 1 ? 3 : 0,
      number > 1 && strideOf(url, turn.url) === least ? 4 : 0,
      turn === secondPage ? 0.5 : 0,
    ]
    const weight = signs.reduce((total, each) => total + each)
    if (weight > 0) weights.set(turn.url, (weights.get(turn.url) ?? Number(isNumberedPage(turn.url))) + weight)
  }
  return [...weights].sort(([, a], [, b]) => b - a).map(([each]) => each)
}

/** For a pager in unknown words: the one link that adds a number to the listing's address, or that raises it. */
export function onwardByAddress(first: string, url: string, links: string[]): string[] {
  const known = new URL(first).searchParams
  const stemOf = (address: string) => pageKey(address).replace(/(?<=\/.*)\.\w+$/, '')
  const addsParameter = (link: string) => {
    const [added, second] = [...new URL(link).searchParams].filter(([name]) => !known.has(name))
    return isVariant(link, first) && !second && /^\d+$/.test(added?.[1] ?? '')
  }
  const addsEnding = (link: string) => stemOf(link).replace(/[/_-]p?\d{1,3}$/, '') === stemOf(first)
  const [only, second] = links.filter(
    (link) => (addsParameter(link) || addsEnding(link)) && (url === first || strideOf(url, link) > 0),
  )
  const isNext = only && (url !== first || addsParameter(only) || /\D2$/.test(stemOf(only)))
  return isNext && !second ? [only] : []
}

/** A page of a listing, and where `next` should lead from it. */
export interface Leaf {
  leads: Leads
  next: string | null
  /** The keys of the listing's pages, to which a last page may lead back without harm. */
  known: string[]
}

/** For pagers with nothing but numbers: the link after the mark of the current page, inside the pager. */
function afterMark({ all }: Leads, url: string): string[] {
  const links = all.find(({ key }) => key === pageKey(url))?.anchors.slice(0, 2) ?? []
  return links.flatMap(({ element: link }) =>
    [link, parentElement(link) ?? link].flatMap((element) => {
      const [mark, holder] = [elementBefore(element), parentElement(element)]
      if (!mark || !holder) return []
      const marks = [...stepsTo(mark).all, `${tagOf(mark)}:not(:has(a))`]
      const tail = element === link ? 'a' : `${tagOf(element)} > a`
      return stepsTo(holder).all.flatMap((head) => marks.map((each) => `${head} > ${each} + ${tail}`))
    }),
  )
}

/** A pager may show the current page's number as bare text, which no selector can see. */
const AFTER_BARE_NUMBER: RuleObject = {
  regex: String.raw`\d[\])]?(?:[\s|,·]|&nbsp;){0,9}<a\s[^<>]*?href=["']?([^"'\s<>]+)[^<>]*>[\s[]*\d+[\s\]]*</a>`,
}

function byButton(leads: Leads, next: string): RuleObject[] {
  return buttonsOf(leads).flatMap(({ element, attr, url }) =>
    url === next
      ? stepsTo(element)
          .all.toSorted((a, b) => Number(MORE_WORDS.test(fold(b))) - Number(MORE_WORDS.test(fold(a))))
          .map((step) => ({ css: `${step}[${attr}]`, attr }))
      : [],
  )
}

/** Rules for `next`, to be tried in turn, that lead from each page to the following one and never elsewhere. */
export function nextRulesOf(leaves: Leaf[], settings: Settings): (string | RuleObject)[] {
  const offered = leaves.flatMap(({ leads, next }) =>
    next ? [...selectorsOfNext(leads, next), ...afterMark(leads, next), ...byButton(leads, next)] : [],
  )
  const options = [...new Set(offered), AFTER_BARE_NUMBER].flatMap((rule) => {
    const served: Leaf[] = []
    for (const leaf of leaves) {
      const url = nextPage(contextOf(leaf.leads.page, settings, {}), { next: rule }, [])
      if (url && leaf.next && pageKey(url) === pageKey(leaf.next)) served.push(leaf)
      else if (url && (leaf.next || !leaf.known.includes(pageKey(url)))) return []
    }
    return { rule, served }
  })
  const left = new Set(leaves.filter(({ next }) => next))
  const gainOf = ({ served }: (typeof options)[number]) => served.filter((leaf) => left.has(leaf)).length
  const chosen: (string | RuleObject)[] = []
  for (let best = bestOf(options, gainOf); best && gainOf(best) > 0; best = bestOf(options, gainOf)) {
    chosen.push(best.rule)
    for (const leaf of best.served) left.delete(leaf)
  }
  return chosen
}

/** Room for a listing to double, as a round number. */
export const pagesToAllow = (pageCount: number): number => Math.ceil((2 * pageCount + 5) / 10) * 10
