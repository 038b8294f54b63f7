import { imageAddress, isPixel } from '../../page/images'
import type { Element } from '../../page/nodes'
import { elementsIn, holds, piecesOf, type Span, spanOf } from '../../page/span'
import { lineOf, oneLine, textOf } from '../../page/text'
import { contentOf } from '../content'
import { ownElements } from '../find'
import { hrefOf, isHeading, mainLink } from '../main-link'
import { dateValue, type ValueContext } from '../values'
import { type Automatic, titleValue } from './article'

/** The fields of one message on a page of many, from inside it alone. `taken` is what its rules have used. */
export function automaticMessage(context: ValueContext, message: Span, taken: Span[], wantsTitle: boolean): Automatic {
  const { page } = context
  const elements = [...ownElements(message), ...elementsIn(page, message)]
  const link = mainLink(page, message)
  const textIn = (element: Element) => lineOf(page, { ...spanOf(element), end: Math.min(element.end, message.end) })
  const leadsWith = (element: Element) => textIn(element) !== '' && lineOf(page, message).startsWith(textIn(element))
  const heading = () =>
    elements.find((element) => isHeading(element) && textIn(element)) ??
    elements.find((element) => ['b', 'strong'].includes(element.name) && leadsWith(element)) ??
    // A link deep in a sentence is not its headline.
    (link && (leadsWith(link) || textIn(link).length >= 20) ? link : undefined)
  const time = elements.find(({ name }) => name === 'time')

  return {
    title() {
      const element = heading()
      return titleValue(context, element ? textIn(element) : link?.attribs.title && oneLine(link.attribs.title))
    },
    link: () => link && page.webAddress(hrefOf(link)),
    published: () => time && dateValue({ ...context, replace: [] }, {}, spanOf(time)),
    image: () =>
      elements.map((each) => (each.name === 'img' && !isPixel(each) ? imageAddress(page, each) : null)).find(Boolean),
    content() {
      const used = [time, wantsTitle ? heading() : undefined].flatMap((element) => (element ? [spanOf(element)] : []))
      const spans = [...taken, ...used]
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
