import { HEADINGS, tagSet } from '../../page/tags'
import type { Body } from './body'
import { isCategoryLink } from './categories'
import { type Box, contains, counter, isAnchor, isBlock, isInSentence } from './outline'
import { nameWords } from './roles'
import type { Surroundings } from './surroundings'

const KEPT_WHOLE = tagSet('pre code blockquote')
/** What writers use themselves, where a template would use boxes. */
const WRITERS_TAGS = tagSet('p ul ol li dl dt dd table tbody thead tr td th h1 h2 h3 h4 h5 h6 pre blockquote')
const JUDGED_WITH_THEIR_LIST = tagSet('li tr td th tbody thead')
const CONTROLS = tagSet('button input select textarea form')
const NAMED_AS_FIGURE = / (?:image|img|photo|picture|figure|media|video) /
/** Such as "Read also: " before a link. */
const POINTER = /^[^.]{3,40}[:|»>]/
const TAGS_LABEL =
  /^(?:(?:tags?|tagged(?: with)?|categor(?:y|ies)|labels|filed under|schlagwörter|etiquetas|теги|タグ|标签) ?[:：])/i
const NAMED_AS_SUBTITLE = / (?:sub ?title|sub ?head\w*|tagline) /
const LONGEST_LABEL = 20
const LONGEST_TAG_LINE = 150
const FEW_WORDS = 40
const SHORT_POST = 300
const LONGEST_CAPTION = 300
const LONGEST_WIDGET = 500

/** The outermost boxes in a body that are not part of its text. `byline` shows the date and the author. */
export function clutterIn(around: Surroundings, { box: body, from, to }: Body, byline: Box[]): Box[] {
  const { survey, headline } = around
  const linksIn = counter((box) => isAnchor(box) && box.length > 0)
  const linksTo = (destination: string) =>
    counter((box) => isAnchor(box) && box.length > 0 && survey.destinationOf(box.element) === destination)
  const [linksAway, linksHere] = [linksTo('away'), linksTo('here')]
  const categoriesIn = counter(isCategoryLink)
  const controlsIn = counter(({ element }) => CONTROLS.has(element.name))
  const exhibitsIn = counter(({ element }) => KEPT_WHOLE.has(element.name) || element.name === 'table')
  const paragraphsIn = counter(({ element, length }) => element.name === 'p' && length > 0)
  const isMost = (box: Box) => box.length > body.length / 2

  /** Mostly links. A writer's own list of sources leads to other sites, and stays. */
  function isMenu(box: Box): boolean {
    const { name } = box.element
    const share = box.linkLength / box.length
    if (!isBlock(box) || !(share >= 0.4) || JUDGED_WITH_THEIR_LIST.has(name)) return false
    if (HEADINGS.has(name) && linksHere(box) > 0) return false
    // A post of a few lines is often there for its links.
    const isInShortPost = body.length - body.linkLength < SHORT_POST && linksIn(box) <= 8
    if (isInShortPost && WRITERS_TAGS.has(name) && !box.element.attribs.class) return false
    const isWordy = box.pictures === 0 && box.linkLength > 20 * linksIn(box)
    if ((WRITERS_TAGS.has(name) || isWordy) && linksAway(box) >= linksIn(box) / 2) return false
    if (name !== 'p') return share > (WRITERS_TAGS.has(name) ? 0.6 : 0.5)
    return (
      box.length - box.linkLength < FEW_WORDS &&
      (share > 0.7 || (box.linkLength > 30 && POINTER.test(survey.lineOf(box))))
    )
  }

  /** A teaser, or a box that asks for something: a vote, an address, a consent. */
  function isInsert(box: Box): boolean {
    if (!isBlock(box) || WRITERS_TAGS.has(box.element.name) || box.length === 0) return false
    if (box.length - box.linkLength < 250 && around.isTeaser(box) && exhibitsIn(box) === 0) return true
    return box.length <= LONGEST_WIDGET && box.pictures === 0 && controlsIn(box) > 0 && exhibitsIn(box) === 0
  }

  /** Its label, or its links, show it to be the post's tags. */
  function isTagLine(box: Box): boolean {
    if (!isBlock(box) || box.length > LONGEST_TAG_LINE || box.length >= body.length || box.pictures > 0) return false
    if (box.ownLength < box.length || JUDGED_WITH_THEIR_LIST.has(box.element.name) || box.inCode) return false
    const line = survey.lineOf(box)
    const isLinked = categoriesIn(box) > 0 && categoriesIn(box) === linksIn(box)
    const isBare = box.length - box.linkLength <= LONGEST_LABEL + linksIn(box)
    return !/[.!?]$/.test(line) && (TAGS_LABEL.test(line) || (isLinked && isBare))
  }

  /** Beside a longer text it would have been outside the body. One that is a lead is put back as that. */
  function isSubtitle(box: Box): boolean {
    const isNamed = box.parent?.element.name === 'hgroup' || NAMED_AS_SUBTITLE.test(nameWords(box))
    const rest = body.offset + body.length - box.offset - box.length
    return isNamed && contains(body, headline) && around.distanceTo(box) === 0 && rest > 0 && rest < SHORT_POST
  }

  function isFigure(box: Box): boolean {
    const { name } = box.element
    if (box.pictures === 0 || isMost(box) || exhibitsIn(box) > 0) return false
    if (name === 'figure' || around.roleOf(box) === 'caption') return true
    const isSmallBox =
      name === 'div' && !!box.element.attribs.class && box.length <= LONGEST_CAPTION && box.ownLength === 0
    return isSmallBox && (paragraphsIn(box) === 0 || NAMED_AS_FIGURE.test(nameWords(box)))
  }

  function isClutter(box: Box): boolean {
    const { name, start, end } = box.element
    if (box === headline || (from && end <= from.element.start) || (to && start >= to.element.end)) return true
    if (contains(box, headline)) return name === 'header' && !isMost(box)
    if (contains(body, headline) && around.distanceTo(box) < 0 && box.length > 0 && !isMost(box)) return true
    const role = around.roleOf(box)
    if (byline.includes(box) || (role && (name === 'footer' || name === 'nav'))) return true
    if (around.isComment(box) || isTagLine(box) || isSubtitle(box)) return true
    if (isMost(box)) return false
    // The caption of a table, a listing or a quotation is needed to read it.
    if (role === 'caption')
      return box.pictures === 0 && !(box.parent?.element.name === 'figure' && exhibitsIn(box.parent) > 0)
    if (role) return role === 'hidden' || !isInSentence(box)
    return name === 'form' || isMenu(box) || isInsert(box)
  }

  const [clutter, kept]: [Box[], Box[]] = [[], []]
  function sift(parent: Box, inFigure: boolean): void {
    for (const box of parent.children) {
      if (box.length === 0 && box.pictures === 0) continue
      if ((inFigure && box.pictures === 0) || isClutter(box)) clutter.push(box)
      else if (KEPT_WHOLE.has(box.element.name)) kept.push(box)
      else {
        if (box.ownLength > 0 || box.length === 0) kept.push(box)
        sift(box, inFigure || isFigure(box))
      }
    }
  }
  sift(body, false)

  // A heading at the very end stood over something that is gone.
  const lastText = kept.findLastIndex(({ element }) => !HEADINGS.has(element.name))
  const orphans = lastText < 0 || body.ownLength > 0 ? [] : kept.slice(lastText + 1)
  const lastGone = clutter.at(-1)?.element.id ?? -1
  return [...clutter, ...orphans.filter(({ element }) => element.id < lastGone)]
}
