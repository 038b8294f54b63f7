import { wordsOf } from '../likeness'
import type { Surroundings } from './surroundings'
import type { Survey } from './survey'

/** A description is compared with this much of the text after the headline. */
const OPENING_LENGTH = 2000
const LONGEST_DESCRIPTION = 2000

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

/** Many sites give every page their motto for a description, so one counts only if the text bears it out. */
export function findSummary(around: Surroundings, title: string | undefined): string | undefined {
  const { survey } = around
  const others = [title, ...survey.metadata.site('description').map(({ text }) => text)]
  const descriptions = descriptionsOf(survey).filter((text) => !others.includes(text))
  if (descriptions.length === 0) return undefined
  const opening = openingOf(around).normalize('NFKC').toLowerCase()
  return descriptions.find((text) => {
    // Short words are in every text.
    const telling = [...wordsOf(text)].filter(
      (word) => word.length > 3 || /^[^\p{sc=Latin}\p{sc=Cyrillic}]/u.test(word),
    )
    return telling.length > 1 && telling.filter((word) => opening.includes(word)).length >= telling.length / 2
  })
}
