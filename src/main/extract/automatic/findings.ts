import type { Page } from '../../page/page'
import { once } from '../../page/remember'
import type { Span } from '../../page/span'
import type { DateContext } from '../dates/read-date'
import { findAuthor, shownAuthor } from './author'
import { findBody } from './body'
import { clutterIn } from './clutter'
import { findLead } from './lead'
import { type Box, contains } from './outline'
import { findPublished, shownDate } from './published'
import { LONGEST_LINE } from './shown-date'
import { Surroundings } from './surroundings'
import { Survey } from './survey'
import { findTitle } from './title'

/** What is found on an article's page, for both its values and their elements. Each is sought once, when asked for. */
export function findingsOn(page: Page, scope: Span, dates: DateContext) {
  const survey = new Survey(page, scope)
  const title = once(() => findTitle(survey))
  const around = once(() => new Surroundings(survey, title().headline))
  const dateline = once(() => shownDate(around(), dates))
  const byline = once(() => shownAuthor(around()))

  /** The short lines above or below the text that show its date and its author. */
  function bylinesIn(body: Box): Box[] {
    const isAtEdge = ({ offset, length }: Box) =>
      offset - Math.max(body.offset, around().headline?.offset ?? 0) < 300 ||
      body.offset + body.length - offset - length < 100
    const opening = survey.boxes.find((box) => box.ownLength > 0 && box !== body && contains(body, box))
    const mayHaveAny =
      contains(body, around().headline) ||
      (!!opening && opening.length <= LONGEST_LINE && around().distanceTo(body) < 20)
    const shown = mayHaveAny ? [dateline()?.isWhole ? dateline()?.box : undefined, byline()?.box] : []
    return shown
      .flatMap((box) =>
        box ? [box.block && box.block !== body && box.block.length <= LONGEST_LINE ? box.block : box] : [],
      )
      .filter((box) => isAtEdge(box) && box.length < body.length)
  }

  return {
    survey,
    title,
    around,
    dateline,
    byline,
    published: once(() => findPublished(survey, dateline, dates)),
    author: once(() => findAuthor(survey, byline)),
    text: once(() => {
      const body = findBody(around())
      if (!body) return undefined
      const clutter = clutterIn(around(), body, bylinesIn(body.box))
      return { body: body.box, clutter, lead: findLead(around(), body, new Set(clutter)) }
    }),
  }
}

export type Findings = ReturnType<typeof findingsOn>
