import { bestOf } from '../../../shared/counts'
import { contextOf, type Settings } from '../../extract/context'
import { nextPage } from '../../extract/next-page'
import { closest, type Element, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { selectAll } from '../../page/select'
import { wholePage } from '../../page/span'
import type { Anchor } from '../records/anchors'
import { namesOf } from '../records/survey'
import { namedSteps, quoted, selectorsFor, tagOf } from '../rules/selector'
import { isCalendarPage, isHome, isNumberedPage, pageKey, withoutPageNumber } from './addresses'
import type { Lead, Leads } from './leads'

const REL_NEXT = ['a[rel=next]', 'link[rel=next]', 'a[rel~=next]']
export const ONWARD =
  /next|older|suivant|weiter|nächste|ältere|siguiente|próxim|successiv|volgende|далее|след|下一|次|다음/i
const LONGEST_LABEL = 30
const MOST_LINKS = 4
const QUOTABLE = /\p{L}[\p{L}\p{M} ]{0,30}\p{L}|[»›«‹<>→←]{1,2}/gu

const numbersOf = (url: string) =>
  (
    pageKey(url)
      .replace(/^[^/?]*/, '')
      .match(/\d+/g) ?? []
  ).map(Number)
const skeletonOf = (url: string) => pageKey(url).replace(/\d+/g, '')
const labelOf = (link: Element) => {
  const parent = parentElement(link)
  return [namesOf(link), parent && namesOf(parent), link.attribs.title, link.attribs['aria-label']].join(' ')
}

/** The address of a listing's next page: the one that it declares, else the least page number above its own. */
export function nextAddressOf({ page, all }: Leads): string | null {
  const ownKey = pageKey(page.url)
  const declared = selectAll(page, REL_NEXT.join(), wholePage(page))
    .flatMap(({ attribs }) => page.webAddress(attribs.href) ?? [])
    .find((url) => pageKey(url) !== ownKey)
  if (declared) return declared

  const others = all.filter(({ key, isOnSite, url }) => isOnSite && key !== ownKey && !isHome(url))
  const ownNumber = isNumberedPage(page.url) ? (numbersOf(page.url).at(-1) ?? 1) : 0
  const isLabelled = ({ anchors }: Lead) =>
    anchors.some(({ text, element }) => text.length < LONGEST_LABEL && ONWARD.test(`${text} ${labelOf(element)}`))
  const saysTwo = ({ anchors }: Lead) => ownNumber === 0 && anchors.some(({ text }) => text === '2')
  const stem = skeletonOf(page.url).replace(/\.\w+$|\?.*/, '')
  const weightOf = (lead: Lead) => {
    const number = numbersOf(lead.url).at(-1) ?? 0
    const isBelow = skeletonOf(lead.url).startsWith(stem)
    const isFirst = lead.anchors.some(({ text }) => text === '1') || /page\/?1$/.test(lead.key)
    const isPaged = isNumberedPage(lead.url) && number > ownNumber && !isFirst
    const isBare = isBelow && number > ownNumber && /^\W*$/.test(skeletonOf(lead.url).slice(stem.length))
    const signs = [isPaged, isLabelled(lead) && !lead.anchors.some(({ inHeading }) => inHeading), saysTwo(lead)]
    const count = signs.filter(Boolean).length
    const isSure = count > 1 || (isPaged && isBelow) || (count > 0 && isBelow && (isBare || lead.key.includes('?')))
    return isSure && !isCalendarPage(lead.url) ? count + 1 / (2 + number) : 0
  }
  const best = bestOf(others, weightOf)
  return best && weightOf(best) > 0 ? best.url : null
}

/** For a later page of a listing, the address of the first: where its pager says, else its own without the number. */
export function firstAddressOf({ page, all }: Leads): string | null {
  if (!isNumberedPage(page.url)) return null
  const bare = withoutPageNumber(page.url)
  const isFirst = ({ isOnSite, anchors }: Lead) => isOnSite && anchors.some(({ text }) => text === '1')
  return (all.find(({ key }) => key === pageKey(bare)) ?? all.find(isFirst))?.url ?? bare
}

/** A pager marks the page that it is on, and the link after that mark is the next. */
function afterCurrent(link: Element): string[] {
  return [link, parentElement(link) ?? link].flatMap((element) => {
    let before = element.prev
    while (before && before.type !== 'tag') before = before.prev
    if (!before) return []
    const names = before.attribs.class?.split(/\s+/).filter((name) => /^[a-z][a-z_-]*$/i.test(name)) ?? []
    const marks = [...names.map((name) => `.${name}`), '[aria-current]', tagOf(before)]
    const tails = marks.map((mark) => `${mark} + ${element === link ? 'a' : `${tagOf(element)} a`}`)
    const holder = parentElement(element)
    const heads = holder ? selectorsFor(holder).slice(0, 1) : []
    return [...heads.flatMap((head) => tails.map((tail) => `${head} ${tail}`)), ...tails]
  })
}

/** Words are sought inside the pager where it has a name, since tomorrow's headline may have them too. */
function byWords({ element, text }: Anchor): string[] {
  const labels = ['aria-label', 'title'].flatMap((name) => {
    const value = element.attribs[name] ?? ''
    return /^[\p{L}\p{M} ]{1,40}$/u.test(value) ? `a[${name}=${quoted(value)}]` : []
  })
  const pager = closest(parentElement(element), (each) => namedSteps(each).length > 0)
  const heads = [...(pager ? namedSteps(pager).slice(0, 1) : []), '']
  const tails = (text.match(QUOTABLE) ?? []).map((words) => `a:contains(${quoted(words)})`)
  return [...labels, ...heads.flatMap((head) => tails.map((tail) => `${head} ${tail}`.trim()))]
}

export function selectorsOfNext({ all }: Leads, url: string): string[] {
  const anchors = all.find(({ key }) => key === pageKey(url))?.anchors.slice(0, MOST_LINKS) ?? []
  const worded = anchors.filter(({ text }) => !/^\d+$/.test(text))
  const byName = worded.flatMap(({ element }) => selectorsFor(element))
  return [
    ...REL_NEXT,
    ...byName.filter((selector) => ONWARD.test(selector)),
    ...worded.flatMap(byWords),
    ...anchors.flatMap(({ element }) => afterCurrent(element)),
    ...byName,
  ]
}

/** A selector that leads from the first page to the second, and from there onwards, never back. */
export function nextRuleOf(
  first: Leads,
  second: Leads,
  settings: Settings,
  url = nextAddressOf(first),
): string | undefined {
  if (!url) return undefined
  const follow = (page: Page, next: string) => nextPage(contextOf(page, settings, {}), { next }, [])
  const isBeyond = (other: string) =>
    skeletonOf(other) === skeletonOf(url) && (numbersOf(other).at(-1) ?? 0) > (numbersOf(url).at(-1) ?? 0)
  const isLast = !second.all.some((lead) => isBeyond(lead.url))
  return selectorsOfNext(first, url).find((next) => {
    const [onward, third] = [follow(first.page, next), follow(second.page, next)]
    if (!onward || pageKey(onward) !== pageKey(url)) return false
    if (!third || pageKey(third) === pageKey(url)) return isLast
    // Pages that go by dates or by cursors need not count upwards.
    return isNumberedPage(url) ? isBeyond(third) : pageKey(third) !== pageKey(first.page.url)
  })
}

/** Enough pages for a first scan to find a feed's worth, and for a later one to catch up. */
export const pagesFor = (countOfPage: number): number => (countOfPage < 10 ? 3 : 2)
