import { shareOf } from '../../../shared/counts'
import { isHeading } from '../../extract/main-link'
import { type Element, parentElement } from '../../page/nodes'
import { oneLine } from '../../page/text'
import { PRICE } from '../records/survey'
import type { Leads } from '../suggest/leads'
import { columnHeadsOf, type Shelf } from './shelves'
import { elementBefore } from './steps'

const MOST_PARTICULARS = 300
const LONGEST_CARD_CHARS = 600
const LABEL = /^\p{L}[\p{L} ]{0,30}[:：]/u
const PRICED = 'price '

const stepOf = (element: Element | null) => `${element?.name}.${element?.attribs.class?.match(/[^\s\d]+/)?.[0] ?? ''}`

/** The places in which a page speaks of its own subject: those of its words outside links, lists, headings and its name. */
export function particularsOf(leads: Leads, name: string, shelves: Shelf[]): string[] {
  const { page, survey, byElement } = leads
  const cards = new Set(shelves.flatMap(({ entries }) => (entries.length > 1 ? entries.map(({ box }) => box) : [])))
  const columnHeads = columnHeadsOf(leads)
  const isOfCard = (element: Element) => cards.has((element.name === 'dd' ? elementBefore(element) : element)?.id ?? -1)
  const found = new Set<string>()
  let skipsUpTo = 0
  for (const element of page.tree.elements) {
    if (found.size >= MOST_PARTICULARS) break
    if (element.start < skipsUpTo) continue
    const { chars, isUnread } = survey.of(element)
    const isOfList = columnHeads.has(element) || (isOfCard(element) && chars < LONGEST_CARD_CHARS)
    if (isUnread || isOfList || isHeading(element) || byElement.has(element)) {
      skipsUpTo = element.end
      continue
    }
    for (const node of element.children) {
      const text = node.type === 'text' ? oneLine(node.data) : ''
      if (text === name || !/[\p{L}\p{N}]/u.test(text)) continue
      const place = `${stepOf(parentElement(element))}>${stepOf(element)}`
      found.add(`${PRICE.test(text) ? PRICED : ''}${place} ${LABEL.exec(text)?.[0] ?? ''}`)
    }
  }
  return [...found]
}

/** Tells whether a page says of itself what an example does, beyond what the site's other pages say. */
export function speaksLike(example: string[], frame: string[]): (particulars: string[]) => boolean {
  const own = example.filter((each) => !frame.includes(each))
  return (particulars) => {
    const isShared = (each: string) => particulars.includes(each)
    return (
      own.length === 0 || shareOf(own, isShared) > 0.5 || own.some((each) => each.startsWith(PRICED) && isShared(each))
    )
  }
}
