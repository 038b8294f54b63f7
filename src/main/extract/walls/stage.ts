import type { Element } from '../../page/nodes'
import { HEADINGS, tagSet } from '../../page/tags'
import { type Box, boxesIn, counter, isAnchor, isBlock } from '../automatic/outline'
import type { Survey } from '../automatic/survey'

/** What a page puts before its visitor, less the site's frame and whatever merely floats above it. */
export interface Stage {
  boxes: Box[]
  /** The highest first, which may be the site's name. */
  headings: Box[]
  /** Blocks of running text. */
  lines: Box[]
  /** How many links read like headlines. */
  teaserCount: number
  /** It consists of a dialog or a banner, as the page has nothing else. */
  isOverlay: boolean
}

const FRAME_TAGS = tagSet('nav footer aside')
const FRAME_NAMES = /side-?bar|widget|footer|menu|navbar|comment|navigation|contentinfo|complementary/i
const OVERLAY_NAMES = /cookie|consent|gdpr|dialog|modal|pop-?up|overlay|dropdown|\bcmp/i
const HIDDEN = /display\s*:\s*none/i
const CORE_TAGS = tagSet('h1 main article')
const SHORTEST_LINE = 12
const SHORTEST_TEASER = 22
const MOST_HEADINGS = 20

const namesOf = ({ attribs }: Element) => `${attribs.class ?? ''} ${attribs.id ?? ''} ${attribs.role ?? ''}`
const isMain = ({ name, attribs }: Element) => name === 'main' || attribs.role === 'main'
const isHeading = ({ element, length }: Box) => HEADINGS.has(element.name) && length > 0
const isFloating = (element: Element) => element.name === 'dialog' || OVERLAY_NAMES.test(namesOf(element))
const isHidden = ({ attribs }: Element) => 'hidden' in attribs || HIDDEN.test(attribs.style ?? '')

function stageWithout(survey: Survey, top: Box, isOff: (box: Box) => boolean, isOverlay: boolean): Stage {
  const isOn = (box: Box) => box.element.name === 'body' || (box.element.name !== 'head' && !isOff(box))
  const boxes = [top, ...boxesIn(top, isOn).filter(isOn)]
  const leadsAway = (box: Box) => {
    const link = box.link ?? (box.linkLength > box.length / 2 ? boxesIn(box).find(isAnchor)?.element : undefined)
    return !!link && survey.destinationOf(link) !== 'here'
  }
  const headings = boxes.filter((box) => isHeading(box) && !leadsAway(box))
  const lines = boxes.filter(
    (box) =>
      isBlock(box) &&
      !HEADINGS.has(box.element.name) &&
      box.ownLength - box.ownLinkLength >= Math.max(SHORTEST_LINE, box.ownLinkLength / 2),
  )
  const byRank = (a: Box, b: Box) => a.element.name.localeCompare(b.element.name)
  return {
    boxes,
    headings: headings.sort(byRank).slice(0, MOST_HEADINGS),
    lines,
    teaserCount: boxes.filter((box) => isAnchor(box) && box.length >= SHORTEST_TEASER).length,
    isOverlay,
  }
}

export function stageOf(survey: Survey): Stage | undefined {
  const [top] = survey.boxes
  if (!top) return undefined
  // A wrapper may be named for what it has beside the main part, as in "with-sidebar".
  const coresIn = counter(({ element }) => CORE_TAGS.has(element.name))
  const isFrame = (box: Box) =>
    FRAME_TAGS.has(box.element.name) || (FRAME_NAMES.test(namesOf(box.element)) && coresIn(box) === 0)
  const isAbove = (box: Box) => (isFloating(box.element) || isHidden(box.element)) && coresIn(box) === 0

  const main = survey.boxes.find((box) => isMain(box.element) && boxesIn(box).some(isHeading))
  const below = stageWithout(survey, main ?? top, (box) => isFrame(box) || isAbove(box), false)
  const linkCount = below.boxes.filter(isAnchor).length
  const isBare = below.lines.length + below.headings.length === 0 && below.teaserCount < 3 && linkCount < 15
  return isBare ? stageWithout(survey, top, isFrame, true) : below
}
