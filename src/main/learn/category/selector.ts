import { isHeading, isLink, mainLink } from '../../extract/main-link'
import { closest, type Element, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { selectAll } from '../../page/select'
import { elementsIn, spanOf, wholePage } from '../../page/span'
import { lineOf } from '../../page/text'
import { isQuotable } from '../rules/link-selectors'
import { ancestorsOf, placeAmongKin, quoted, tagOf } from '../rules/selector'
import { pageKey } from '../suggest/addresses'
import { guardsAgainst, looseHeadsOf } from './loose'
import type { Entry } from './shelves'
import { elementBefore, stepsTo } from './steps'

/** What a step should take from one page, and nothing else. */
export interface Goal {
  page: Page
  wanted: Entry[]
}

const MOST_ANCESTORS = 6
const MOST_SEARCHED_ELEMENTS = 3000
const MOST_ALTERNATIVES = 3

/** Hundreds of selectors are tried on the same few cards. */
const keysOfMatches = new WeakMap<Element, string>()

function keyOfMatch(page: Page, element: Element): string | undefined {
  if (!keysOfMatches.has(element)) {
    const url = page.webAddress(mainLink(page, spanOf(element))?.attribs.href)
    keysOfMatches.set(element, url ? pageKey(url) : '')
  }
  return keysOfMatches.get(element) || undefined
}

const takenBy = (page: Page, css: string) =>
  new Set(selectAll(page, css, wholePage(page)).flatMap((element) => keyOfMatch(page, element) ?? []))

/** What to add to a card's selector so that it gives the product's link: nothing, if that is its main link. */
function tailOf(goals: Goal[], link: Element, box: Element): string {
  // A card that is alone on its page may be known by its link only, and then says nothing of the rest.
  const cards = goals.flatMap(({ page, wanted }) =>
    wanted
      .filter((entry) => entry.box !== entry.link)
      .flatMap(({ box: id, key }) => page.tree.elements.slice(id, id + 1).map((card) => ({ page, card, key }))),
  )
  // The main link is the one with most words, which beside a short name may be the brand's.
  const hasOneAddress = ({ page, card, key }: (typeof cards)[number]) =>
    keyOfMatch(page, card) === key &&
    (isLink(card) || takenIn(page, card, 'a').size === 1 || takenIn(page, card, ':is(h1,h2,h3,h4,h5,h6)').has(key))
  if (link === box || cards.every(hasOneAddress)) return ''
  const between = ancestorsOf(link, MOST_ANCESTORS).filter(({ id }) => id > box.id)
  const params = link.attribs.href?.match(/(?<=[?&])[\w-]+=[^&\d]*/g) ?? []
  const [, folder] = /^(?:https?:\/\/[^/]+)?(\/[\w-]+\/)./.exec(link.attribs.href ?? '') ?? []
  const options = [
    ...stepsTo(link).named.map((step) => `a${step}`),
    ...between.flatMap((each) => stepsTo(each).named.map((step) => `${step} a`)),
    ...[...params, folder].flatMap((part) => (part ? `a[href*=${quoted(part)}]` : [])),
    ...stepsTo(link).all,
    ...between.flatMap((each) => stepsTo(each).all.map((step) => `${step} a`)),
    'a:has(img)',
    ...between.slice(-1).map((cell) => `> ${placeOf(cell)} a`),
  ]
  const isExact = (tail: string) =>
    cards.every(({ page, card, key }) => {
      const taken = takenIn(page, card, tail)
      return taken.size === 1 && taken.has(key)
    })
  const tail = options.find(isExact)
  return tail ? ` ${tail}` : ''
}

/** A script's button leads to the page itself, and is never a card's main link. */
function takenIn(page: Page, card: Element, css: string): Set<string> {
  const keys = selectAll(page, css, spanOf(card)).flatMap((element) => keyOfMatch(page, element) ?? [])
  return new Set(keys.filter((key) => key !== pageKey(page.url)))
}

function placeOf(element: Element): string {
  const at = placeAmongKin(element)
  return `${tagOf(element)}:${at === 0 ? 'first-of-type' : `nth-of-type(${at + 1})`}`
}

/** Selectors of a card and its like in the same list, from the most lasting to those that count siblings. */
function headsOf(page: Page, box: Element): { lasting: string[]; counting: string[] } {
  const above = ancestorsOf(box, MOST_ANCESTORS)
  const card = stepsTo(box)
  /** The ways down from an ancestor to the card, by children alone. */
  const down = (at: number, steps: string[]) => {
    const chain = above
      .slice(0, at)
      .map((each) => `${stepsTo(each).named[0] ?? tagOf(each)} > `)
      .reverse()
    return steps.map((step) => ` > ${chain.join('')}${step}`)
  }
  const last = [...new Set([...card.named.slice(0, 2), tagOf(box)])]
  const through = (stepsOf: (ancestor: Element) => string[]) =>
    above.flatMap((each, at) => stepsOf(each).flatMap((step) => down(at, last).map((rest) => step + rest)))
  const after = (kind: 'named' | 'all') => (element: Element) => {
    const before = elementBefore(element)
    if (!before) return []
    const words = isHeading(before) && before.name !== 'h1' ? lineOf(page, spanOf(before)) : ''
    const steps = [
      ...stepsTo(before)[kind],
      ...(isQuotable(words) ? [`${before.name}:contains(${quoted(words)})`] : []),
    ]
    return steps.map((step) => `${step} + ${stepsTo(element).named[0] ?? tagOf(element)}`)
  }
  // `:has` looks through an element once for each card in it.
  const uncaptioned = (element: Element) =>
    (elementsIn(page, spanOf(element)).length > MOST_SEARCHED_ELEMENTS ? [] : stepsTo(element).all).flatMap((step) => [
      `${step}:not(:has(> h2, > h3, > h4))`,
      `${step}:not(:is(h2, h3, h4) ~ *)`,
      `${step}:not(:is(h2, h3, h4) + *)`,
    ])
  const body = closest(box, ({ name }) => name === 'body')
  const whole = ancestorsOf(box, Number.POSITIVE_INFINITY).filter(({ id }) => id > (body?.id ?? 0))
  return {
    lasting: [
      ...above.flatMap((each) => stepsTo(each).named.flatMap((step) => card.named.map((own) => `${step} ${own}`))),
      ...through((each) => stepsTo(each).named),
      ...card.named,
      ...through(after('named')),
      ...through((each) => stepsTo(each).all),
      ...card.all,
      ...through(after('all')),
      ...through(uncaptioned),
      ...looseHeadsOf(box, last),
    ],
    counting: [
      ...through((each) => stepsTo(parentElement(each) ?? each).all.map((step) => `${step} > ${placeOf(each)}`)),
      ...through((each) => [`${stepsTo(each).all[0]}:last-of-type`]),
      ...[1, 0].map((rows) =>
        ['body', ...whole.map((each, at) => (at < rows ? tagOf(each) : placeOf(each))).reverse(), tagOf(box)].join(
          ' > ',
        ),
      ),
    ],
  }
}

function bestSelector(goals: Goal[], left: Goal[], adverts: string[], elsewhere: Page | undefined): string | undefined {
  const { page, wanted } = left.find((goal) => goal.wanted.length > 0) ?? {}
  const [link, box] = [page?.tree.elements[wanted?.[0]?.link ?? -1], page?.tree.elements[wanted?.[0]?.box ?? -1]]
  if (!page || !link || !box) return undefined
  const [not, tail] = [adverts.length > 0 ? `:not(${adverts.join(', ')})` : '', tailOf(left, link, box)]
  const allowed = goals.map((goal) => new Set(goal.wanted.map(({ key }) => key)))
  let best = { head: '', cost: left.reduce((sum, goal) => sum + goal.wanted.length, 0) }

  function consider(head: string, handicap: number): void {
    const css = head + not + tail
    let cost = handicap
    for (const [at, goal] of goals.entries()) {
      if (cost >= best.cost) return
      const taken = takenBy(goal.page, css)
      cost += 2 * [...taken].filter((key) => !allowed[at]?.has(key)).length
      cost += left[at]?.wanted.filter(({ key }) => !taken.has(key)).length ?? 0
    }
    // What takes a product page's "you may also like" would take such a box on a listing too, should one appear.
    if (cost < best.cost && elsewhere && takenBy(elsewhere, css).size > 0) cost += 0.25
    if (cost < best.cost) best = { head, cost }
  }

  const { lasting, counting } = headsOf(page, box)
  for (const head of new Set(lasting)) consider(head, 0)
  // A banner may stand in the grid in a box like the cards', and differ only inside.
  const inside = [link, ...ancestorsOf(link, MOST_ANCESTORS)].filter(({ id }) => id > box.id).at(-1)
  const guards = [...(inside ? stepsTo(inside).all.map((step) => `:has(> ${step})`) : []), ':has(img)']
  for (const head of new Set([best.head, lasting[0]])) if (head) for (const guard of guards) consider(head + guard, 0.3)
  // The pager and the breadcrumbs may be marked up just as bare cards are.
  for (const head of new Set([best.head, ...looseHeadsOf(box, stepsTo(box).all.slice(0, 1))])) {
    if (!head || best.cost < 1) continue
    const strays = goals.flatMap(({ page }, at) =>
      selectAll(page, head + not, wholePage(page))
        .filter((element) => !allowed[at]?.has(keyOfMatch(page, element) ?? ''))
        .map((element) => ({ page, element })),
    )
    const guards = guardsAgainst(
      strays,
      box,
      goals.map(({ page }) => pageKey(page.url)),
    )
    if (guards.length > 0) consider(`${head}:not(${guards.join(', ')})`, 0.4)
  }
  for (const head of new Set(counting)) consider(head, 0.5)
  return best.head ? best.head + not + tail : undefined
}

/** The plainest selector that takes the wanted cards and none of their like in other boxes, or else errs least. */
export function selectorOfCards(goals: Goal[], adverts: string[], elsewhere?: Page): string {
  const chosen: string[] = []
  let left = goals
  while (chosen.length < MOST_ALTERNATIVES) {
    const css = bestSelector(goals, left, adverts, elsewhere)
    if (!css) break
    chosen.push(css)
    left = left.map(({ page, wanted }) => {
      const taken = takenBy(page, css)
      return { page, wanted: wanted.filter(({ key }) => !taken.has(key)) }
    })
  }
  return chosen.join(', ')
}
