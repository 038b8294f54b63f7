import { countsOf, mean, shareOf } from '../../../shared/counts'
import { isHeading, isLink } from '../../extract/main-link'
import { closest, type Element, firstIndex, parentElement, type Text } from '../../page/nodes'
import { elementsIn, spanOf } from '../../page/span'
import { fold, lineOf, squeezed } from '../../page/text'
import { charsOf, PRICE } from '../records/survey'
import type { Leads } from '../suggest/leads'
import { type Card, cardsBySlot, marksOf } from './cards'
import { elementBefore } from './steps'

/** A card as plain data. `link` and `box` are the numbers of its elements. */
export interface Entry {
  url: string
  key: string
  text: string
  link: number
  box: number
  /** Those that most cards beside it lack. */
  marks: string[]
}

/** Cards that stand together: a category's own products, a box of bestsellers, a row of sub-categories, a menu. */
export interface Shelf {
  /** Of each link that its cards have. Shelves that share one are marked up alike. */
  slots: string[]
  /** The tags and classes around its cards. */
  place: string
  entries: Entry[]
  caption: string
  isPriced: boolean
  /** A pager follows it. */
  isPaged: boolean
  /** It stands in a margin, or under a caption of its own with no pager. */
  isBoxed: boolean
  /** How much it looks like the page's own list. */
  score: number
}

interface Run extends Omit<Shelf, 'entries'> {
  cards: Card[]
}

interface Setting {
  leads: Leads
  title: string
  /** Those that say something, in page order. */
  texts: Text[]
  pagerLinks: Element[]
}

const MOST_SHELVES = 16
const MOST_ENTRIES = 2000
const LONGEST_CAPTION_CHARS = 50
/** A box's heading may be followed by "See all" and a pair of arrows. */
const CAPTION_REACH = 3
const PAGER_REACH_CHARS = 80
const PLACE_REACH = 3
const BOX_NAMES = /related|recommend|promo|featured|best-?sell|(?:up|cross)-?sell|recent|popular/i
const LONGEST_HEAD_ROW_CHARS = 100

/** The words of a table's first row name its columns, and are no caption. */
export function columnHeadsOf({ page, survey }: Leads): Set<Element> {
  const isHead = (row: Element) => {
    const { chars, linkChars, prices } = survey.of(row)
    const isPlain = chars < LONGEST_HEAD_ROW_CHARS && linkChars + prices === 0
    const cells = row.children.filter((cell) => cell.type === 'tag' && survey.of(cell).chars > 0)
    return parentElement(row)?.name === 'thead' || (isPlain && cells.length > 1 && !elementBefore(row))
  }
  const rows = page.tree.elements.filter((element) => element.name === 'tr' && isHead(element))
  return new Set(rows.flatMap((row) => elementsIn(page, spanOf(row))))
}

function textsBetween({ texts }: Setting, start: number, end: number): Text[] {
  const from = firstIndex(texts, (text) => text.start >= start)
  return texts.slice(
    from,
    Math.max(
      from,
      firstIndex(texts, (text) => text.start >= end),
    ),
  )
}

/** The words that head a box and are not the page's own name, nor a year or a count. */
function captionAmong({ title }: Setting, texts: Text[]): string {
  const near = texts.slice(-CAPTION_REACH).reverse()
  for (const [distance, text] of near.entries()) {
    const [holder, words] = [parentElement(text), fold(text.data)]
    const heading = closest(holder, isHeading)
    if (heading?.name === 'h1' || title.includes(squeezed(words))) return ''
    if (!/\p{L}/u.test(words) || /(?:19|20)\d\d/.test(words) || charsOf(words) > LONGEST_CAPTION_CHARS) continue
    if (closest(holder, (each) => isLink(each) || each.name === 'label' || each.name === 'button')) continue
    if (heading || (distance === 0 && !/[\d:：.。]/.test(text.data))) return words
  }
  return ''
}

function goesOn(setting: Setting, { box: before }: Card, { box }: Card): boolean {
  const between = textsBetween(setting, before.end, box.start)
  const [row, rowBefore] = [parentElement(box), parentElement(before)]
  if (row !== rowBefore) {
    const [kind, kindBefore] = [row, rowBefore].map((each) => each?.attribs.class?.match(/[^\s\d]+/)?.[0])
    const isStriped = row?.name === 'tr'
    return between.length === 0 && row?.parent === rowBefore?.parent && (kind === kindBefore || isStriped)
  }
  // A banner among the cards has its heading inside a box of its own.
  const isCaption = (text: Text) => closest(parentElement(text), isHeading)?.parent === row
  const headings = between.filter(isCaption)
  return !headings.some((text) => parentElement(text)?.name === 'h1') && !captionAmong(setting, headings)
}

function placeOf(box: Element, reach = PLACE_REACH): string {
  const holder = parentElement(box)
  if (!holder || reach === 0 || holder.name === 'body') return ''
  return `${placeOf(holder, reach - 1)}/${holder.name}.${holder.attribs.class?.match(/[^\s\d]+/)?.[0] ?? ''}`
}

function hasCard(texts: Text[]): boolean {
  const someIn = (test: (element: Element) => boolean) => texts.some((text) => closest(parentElement(text), test))
  return someIn(isLink) && (someIn(isHeading) || texts.some(({ data }) => PRICE.test(data)))
}

function runOf(setting: Setting, slot: string, cards: Card[]): Run[] {
  const { leads, texts, pagerLinks } = setting
  const { survey } = leads
  const [first, last] = [cards[0]?.box, cards.at(-1)?.box]
  if (!first || !last) return []
  const textsBefore = firstIndex(texts, ({ start }) => start >= first.start)
  const caption = captionAmong(setting, texts.slice(Math.max(0, textsBefore - CAPTION_REACH), textsBefore))
  const pager = pagerLinks[firstIndex(pagerLinks, ({ start }) => start >= last.end)]
  const gapChars = pager && survey.of(pager).charsBefore - survey.of(last).charsBefore - survey.of(last).chars
  const isNear = pager && gapChars !== undefined && gapChars < PAGER_REACH_CHARS
  // A short list may fit between a box and the pager, which is then the list's.
  const isPaged = !!isNear && !hasCard(textsBetween(setting, last.end, pager.start))

  const facts = cards.map(({ box }) => survey.of(box))
  const pricedShare = shareOf(facts, ({ prices }) => prices > 0)
  const isInMargin = mean(facts.map(({ prominence }) => prominence)) < 0.5
  const isBoxed = isInMargin || (!!caption && !isPaged)
  const substance =
    3 * pricedShare +
    2 * shareOf(facts, ({ images, stamps }) => images + stamps > 0) +
    2 * shareOf(cards, ({ link }) => leads.byElement.get(link)?.anchor.inHeading) +
    -4 * shareOf(cards, ({ link }) => leads.byElement.get(link)?.anchor.role === 'prose') +
    (Math.min(mean(cards.map(({ lead }) => charsOf(lead.text))), 30) / 15) *
      (new Set(cards.map(({ lead }) => lead.text)).size / cards.length)
  const count = new Set(cards.map(({ lead }) => lead)).size
  const size = Math.log2(Math.min(count, 32)) * Math.min(1, Math.max(0, substance) / 3) + count / 1000
  const place = placeOf(first)
  const cost = isInMargin ? 7 : isBoxed ? 4 : BOX_NAMES.test(place) ? 2 : 0
  const score = substance + size + (isPaged ? Math.min(3, substance) : 0) - cost
  return [{ slots: [slot], place, cards, caption, isPriced: pricedShare >= 0.5, isPaged, isBoxed, score }]
}

function runsOf(setting: Setting, slot: string, cards: Card[]): Run[] {
  const runs: Card[][] = []
  const isRuledOff = ({ box }: Card) => elementBefore(box)?.name === 'hr'
  // A rule ends a list, unless there is one between all its cards.
  const endsAtRule = shareOf(cards, isRuledOff) < 0.5
  for (const [at, card] of cards.entries()) {
    const before = cards[at - 1]
    if (before && !(endsAtRule && isRuledOff(card)) && goesOn(setting, before, card)) runs.at(-1)?.push(card)
    else runs.push([card])
  }
  return runs.flatMap((run) => runOf(setting, slot, run.slice(0, MOST_ENTRIES)))
}

/** The card of a run that holds a link, if any does. */
function cardAround({ cards }: Run, link: Element): Card | undefined {
  const card = cards[firstIndex(cards, ({ box }) => box.end > link.start)]
  return card && card.box.start <= link.start ? card : undefined
}

/** A card's picture, name, brand and button each make a run. The fullest of one address, and the best, stands for all. */
function distinct({ survey }: Leads, runs: Run[]): Run[] {
  // A link that few cards have, such as a rating's, has no near neighbour, and its box may swallow a whole section.
  const hostOf = (other: Run, run: Run, { link, box }: Card) => {
    const host = cardAround(other, link)
    return host &&
      !(run.isPriced && survey.of(host.box).linkChars > 1.5 * survey.of(box).linkChars && survey.of(box).images > 0)
      ? host
      : undefined
  }
  const fullest: Run[] = []
  const likeliest = runs.sort((a, b) => b.score - a.score).slice(0, 8 * MOST_SHELVES)
  for (const run of likeliest.sort((a, b) => b.cards.length - a.cards.length)) {
    const host = fullest.find((other) => run.cards.every((card) => hostOf(other, run, card)?.lead === card.lead))
    if (host) host.slots.push(...run.slots)
    else fullest.push(run)
  }
  const kept: Run[] = []
  for (const run of fullest.sort((a, b) => b.score - a.score)) {
    // The box of a lone link is a guess, and may reach over a card that is not its own.
    const isIn = (other: Run) => other.cards.length > 1 && shareOf(run.cards, (card) => hostOf(other, run, card)) >= 0.5
    if (!kept.some(isIn)) kept.push(run)
  }
  return kept.slice(0, MOST_SHELVES)
}

/** Where every link says "Details", the card's heading names the product. */
function nameOf({ page }: Leads, { lead, box }: Card, uses: Map<string, number>): string {
  if (uses.get(lead.text) === 1 && uses.size > 1) return lead.text
  const heading = elementsIn(page, spanOf(box)).find(isHeading)
  return heading ? lineOf(page, spanOf(heading)).slice(0, 2 * LONGEST_CAPTION_CHARS) : lead.text
}

/** A page's lists of links, the likeliest to be its own first. */
export function shelvesOf(leads: Leads, title: string, pagerLinks: Element[]): Shelf[] {
  const { page, survey } = leads
  const columnHeads = columnHeadsOf(leads)
  const texts = page.tree.elements
    .flatMap((element) => (survey.of(element).isUnread || columnHeads.has(element) ? [] : element.children))
    .filter((node): node is Text => node.type === 'text' && /[\p{L}\p{N}]/u.test(node.data))
    .sort((a, b) => a.start - b.start)
  const setting = { leads, title: squeezed(title), texts, pagerLinks }
  const runs = cardsBySlot(leads, new Set(pagerLinks)).flatMap(({ slot, cards }) => runsOf(setting, slot, cards))
  return distinct(leads, runs).map(({ cards, ...shelf }) => {
    const marks = cards.map((card) => marksOf(page, card))
    const [uses, wordings] = [countsOf(marks.flat()), countsOf(cards.map(({ lead }) => lead.text))]
    const entries = cards.map((card, at) => {
      const {
        lead: { url, key },
        link,
        box,
      } = card
      const rare = marks[at]?.filter((mark) => (uses.get(mark) ?? 0) <= cards.length / 2) ?? []
      return { url, key, text: nameOf(leads, card, wordings), link: link.id, box: box.id, marks: rare }
    })
    return { ...shelf, entries }
  })
}

/** The keys of what is linked only from inside priced cards: products, their brands, colours and baskets. */
export function cardKeysOf({ page, all }: Leads, shelves: Shelf[]): string[] {
  const boxes = shelves
    .filter(({ isPriced, entries }) => isPriced && entries.length > 1)
    .flatMap(({ entries }) => entries.flatMap(({ box }) => page.tree.elements[box] ?? []))
  const inside = new Set(boxes.flatMap((box) => [box, ...elementsIn(page, spanOf(box))]))
  return all.filter(({ anchors }) => anchors.every(({ element }) => inside.has(element))).map(({ key }) => key)
}
