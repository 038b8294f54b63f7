import { imageAddress, isPixel } from '../../page/images'
import type { Element } from '../../page/nodes'
import { once } from '../../page/remember'
import { elementsIn, holds, piecesOf, type Span, spanOf } from '../../page/span'
import { lineOf, oneLine, textOf } from '../../page/text'
import { contentOf } from '../content'
import { ownElements } from '../find'
import { hrefOf, isHeading, mainLink } from '../main-link'
import { replaced, type ValueContext } from '../values'
import { type Automatic, titleValue } from './article'
import { type Box, contains } from './outline'
import { authorOfRecord, dateOfRecord } from './record'
import { Survey } from './survey'

/** The line that a date or a name stands in, if all else in it is a few letters such as "by" and "on". */
function lineAround(box: Box, byline: (Box | undefined)[]): Box {
  const { block } = box
  if (!block?.parent) return box
  const known = byline.reduce((sum, each) => sum + (each && contains(block, each) ? each.length : 0), 0)
  return block.length - known <= 12 && block.pictures === 0 ? block : box
}

/** The fields of one message on a page of many, from inside it alone. `taken` is what its rules have used. */
export function automaticMessage(context: ValueContext, message: Span, taken: Span[], wantsTitle: boolean): Automatic {
  const { page } = context
  const elements = [...ownElements(message), ...elementsIn(page, message)]
  const link = mainLink(page, message)
  const textIn = (element: Element) => lineOf(page, { ...spanOf(element), end: Math.min(element.end, message.end) })
  const leadsWith = (element: Element) => textIn(element) !== '' && lineOf(page, message).startsWith(textIn(element))
  const heading = once(
    () =>
      elements.find((element) => isHeading(element) && textIn(element)) ??
      elements.find((element) => ['b', 'strong'].includes(element.name) && leadsWith(element)) ??
      // A link deep in a sentence is not its headline.
      (link && (leadsWith(link) || textIn(link).length >= 20) ? link : undefined),
  )
  const survey = new Survey(page, message)
  // The bold words that open a message may be its date or its author, where a heading or a link would not be.
  const title = () => (['b', 'strong'].includes(heading()?.name ?? '') ? undefined : heading())
  const dateline = once(() => dateOfRecord(survey, title(), context.dates))
  const byline = once(() => authorOfRecord(survey, title()))
  // Only what became a value leaves the content: nothing is lost where a field is turned off or has a rule.
  const used: (Box | undefined)[] = []

  return {
    title() {
      const element = heading()
      return titleValue(context, element ? textIn(element) : link?.attribs.title && oneLine(link.attribs.title))
    },
    link: () => link && page.webAddress(hrefOf(link)),
    published() {
      const shown = dateline()
      if (shown?.isWhole) used.push(shown.box)
      return shown?.date
    },
    author() {
      const shown = byline()
      used.push(shown?.box)
      return shown && replaced(shown.names.join(', '), context.replace)
    },
    image: () =>
      elements.map((each) => (each.name === 'img' && !isPixel(each) ? imageAddress(page, each) : null)).find(Boolean),
    content() {
      const lines = used.flatMap((box) => (box?.parent ? lineAround(box, used).element : []))
      const spans = [
        ...taken,
        ...[...lines, wantsTitle ? heading() : undefined].flatMap((each) => (each ? spanOf(each) : [])),
      ]
      const isUsed = ({ innerStart: start, innerEnd: end, name }: Element) =>
        name !== 'img' && spans.some((span) => span.literal === undefined && holds(span, { start, end }))
      if (message.element && isUsed(message.element)) return null
      // A "read more" link alone is no text.
      const unlinked = piecesOf(page, message, (element) => isUsed(element) || element.name === 'a')
      const hasText = /[\p{L}\p{N}]/u.test(textOf(unlinked))
      return hasText ? contentOf(page, piecesOf(page, message, isUsed), context.replace) : null
    },
  }
}
