import type { Element } from '../../page/nodes'
import { once } from '../../page/remember'
import { spanOf } from '../../page/span'
import { tagSet } from '../../page/tags'
import { lineOf } from '../../page/text'
import type { CoreValues } from '../fields'
import { wordsOf } from '../likeness'
import type { Findings } from './findings'
import type { Surroundings } from './surroundings'
import type { Survey } from './survey'

/** A description is compared with this much of the text after the headline. */
const OPENING_LENGTH = 2000
const LONGEST_DESCRIPTION = 2000
const STANDFIRSTS = tagSet('p h2 h3')

export function descriptionsOf({ metadata }: Survey): string[] {
  const lists = [metadata.meta('og:description'), metadata.meta('description'), metadata.article('description')]
  return [...new Set(lists.flatMap(([first]) => first?.text.slice(0, LONGEST_DESCRIPTION) ?? []))]
}

/** The words of the article's first lines, without those of menus and sidebars. */
function openingOf(around: Surroundings): string {
  const lines: string[] = []
  let length = 0
  for (const box of around.survey.boxes) {
    if (length > OPENING_LENGTH) break
    if (box.length === 0 || around.distanceTo(box) < 0 || around.isForeign(box)) continue
    if ([box, box.block, box.block?.parent].some((each) => each && around.roleOf(each) === 'trim')) continue
    for (const node of box.element.children) {
      const text = node.type === 'text' ? node.data.trim().slice(0, OPENING_LENGTH) : ''
      if (text) lines.push(text)
      length += text.length
    }
  }
  return lines.join(' ')
}

function standfirstOf({ page }: Survey, headline: Element | undefined): string {
  let next = headline?.next
  while (next && next.type !== 'tag') next = next.next
  return next && STANDFIRSTS.has(next.name) ? lineOf(page, spanOf(next)) : ''
}

function isBorneOut(description: string, opening: string): boolean {
  const text = opening.normalize('NFKC').toLowerCase()
  // Short words are in every text.
  const telling = [...wordsOf(description)].filter(
    (word) => word.length > 3 || /^[^\p{sc=Latin}\p{sc=Cyrillic}]/u.test(word),
  )
  return telling.length > 1 && telling.filter((word) => text.includes(word)).length >= telling.length / 2
}

/**
 * Many sites give every page their motto for a description, so one counts only if the text bears it out. A text that a
 * rule has cut is asked first, as that spares surveying the whole page.
 */
export function findSummary(
  { survey, title, around }: Findings,
  ruled: CoreValues,
  headline?: Element,
): string | undefined {
  const stated = descriptionsOf(survey)
  if (stated.length === 0) return undefined
  const others = [ruled.title?.raw ?? title().text, ...survey.metadata.site('description').map(({ text }) => text)]
  const opening = once(() => openingOf(around()))
  const ruledOpening = `${standfirstOf(survey, headline)} ${ruled.content?.text ?? ''}`.slice(0, OPENING_LENGTH)
  return stated.find(
    (text) => !others.includes(text) && (isBorneOut(text, ruledOpening) || isBorneOut(text, opening())),
  )
}
