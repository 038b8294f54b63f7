import { HEADINGS, TABLE_PARTS, tagSet } from '../../page/tags'
import { type Box, contains, isBlock } from './outline'
import type { Surroundings } from './surroundings'

interface Weight {
  /** All the running text in a box, but for that in boxes that stand apart. */
  prose: number
  /** The same, with deeper boxes counting for less. */
  focus: number
  /** How many paragraphs or boxes give it. */
  parts: number
  /** It is a menu, a teaser, a comment or the like. */
  isApart: boolean
}

export type Weights = ReadonlyMap<Box, Weight>

/** Parts of one text, however many blocks they hold. */
export const TEXT_PARTS = tagSet('p pre blockquote ul ol li dl dt dd figure h1 h2 h3 h4 h5 h6')
export const SENTENCE_LENGTH = 60
export const PICTURE_WORTH = 25
/** What a box of several paragraphs counts for in the box around it. */
const FADE = 0.5
const WORTH_BEFORE_HEADLINE = 0.25
export const PICTURE_FILE = /\.(?:jpe?g|png|gif|webp|avif)\b/i

/** A block's own text, less for a few words and for words among links. */
export function proseIn({ element, ownLength, ownLinkLength }: Box): number {
  const plain = ownLength - ownLinkLength
  if (plain === 0 || HEADINGS.has(element.name)) return 0
  return plain * Math.sqrt(Math.min(1, plain / SENTENCE_LENGTH)) * Math.min(1, (2 * plain) / ownLength)
}

/** A picture that links to a page is a button or a teaser. */
const isOwnPicture = ({ children, pictures, link }: Box) =>
  pictures > 0 && children.length === 0 && (!link || PICTURE_FILE.test(link.attribs.href ?? ''))

/** A few words in such a box are no part of the text beside it. */
export const isColumnOfLinks = (box: Box): boolean =>
  isBlock(box) && !TEXT_PARTS.has(box.element.name) && box.linkLength > 0.7 * box.length

/** Whether a box is one paragraph, or a mere wrapper, to the box around it. */
function isFlat(box: Box, { parts }: Weight): boolean {
  const { name } = box.element
  if (!isBlock(box) || TEXT_PARTS.has(name) || (TABLE_PARTS.has(name) && name !== 'td')) return true
  if (parts < 2) return true
  return box.length < 1000 && !box.children.some(isBlock)
}

/** Weighs the boxes that show more than links, in document order. One that stands apart is entered only if `opens`. */
export function weigh(around: Surroundings, opens: (box: Box) => boolean): Weights {
  const weights = new Map<Box, Weight>()

  function weightOf(box: Box): Weight | undefined {
    if (box.length === box.linkLength && box.pictures === 0) return undefined
    const isEarly = around.distanceTo(box) < 0 && !contains(box, around.headline)
    const own = (isOwnPicture(box) ? PICTURE_WORTH : proseIn(box)) * (isEarly ? WORTH_BEFORE_HEADLINE : 1)
    const { name } = box.element
    const isApart =
      around.roleOf(box) !== undefined || ((name === 'li' || !TEXT_PARTS.has(name)) && around.isTeaser(box))
    const weight = { prose: own, focus: own, parts: box.ownLength > 5 * SENTENCE_LENGTH ? 2 : Math.sign(own), isApart }
    weights.set(box, weight)
    if (isApart && box.parent && !opens(box)) return weight
    for (const child of box.children) {
      const inner = weightOf(child)
      if (!inner || inner.isApart || inner.prose === 0) continue
      weight.prose += inner.prose
      if (!isColumnOfLinks(child)) weight.focus += inner.focus * (isFlat(child, inner) ? 1 : FADE)
      weight.parts += isBlock(child) ? 1 : inner.parts
    }
    return weight
  }

  const [top] = around.survey.boxes
  if (top) weightOf(top)
  return weights
}
