import type { Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { wholePage } from '../../page/span'
import { fold } from '../../page/text'
import type { DateContext } from '../dates/read-date'
import { type Findings, findingsOn } from './findings'
import { dayOf } from './published'

export { articleLikeness } from './article-likeness'

interface Part {
  element: Element
  /** The attribute that holds the value, if the text does not. */
  attr?: string
}

/**
 * The elements behind a page's automatic values: one that shows the value where there is any, else a meta element.
 * A value that only JSON-LD, `<title>` or the address gives has none.
 */
export interface ArticleParts {
  title?: Element
  published?: Part
  author?: Part
  /** `lead` is an opening paragraph that stands apart, and that the automatic content starts with. */
  body?: { element: Element; leftOut: Element[]; lead?: Element }
}

const metaPart = (element: Element | undefined) => element && { element, attr: 'content' }

function titlePart({ survey, title }: Findings): Element | undefined {
  const { text = '', headline } = title()
  if (headline && fold(survey.lineOf(headline)) === fold(text)) return headline.element
  return survey.metadata.meta('og:title', 'twitter:title').find((each) => each.text === text)?.element
}

function publishedPart({ published, dateline }: Findings): Part | undefined {
  const [chosen, shown] = [published(), dateline()]
  if (!chosen) return undefined
  const isShown = shown?.isWhole && dayOf(shown.date) === dayOf(chosen.date) && (!shown.isVague || chosen.isVague)
  if (!isShown) return metaPart(chosen.meta)
  return shown.attr ? { element: shown.box.element, attr: shown.attr } : { element: shown.box.element }
}

function authorPart({ author, byline }: Findings): Part | undefined {
  const [chosen, shown] = [author(), byline()]
  const isShown = chosen && shown && fold(shown.names.join()) === fold(chosen.names.join())
  return isShown && shown.box ? { element: shown.box.element } : metaPart(chosen?.meta)
}

export function findArticleParts(page: Page, dates: DateContext): ArticleParts {
  const findings = findingsOn(page, wholePage(page), dates)
  const text = findings.text()
  return {
    title: titlePart(findings),
    published: publishedPart(findings),
    author: authorPart(findings),
    body: text && {
      element: text.body.element,
      leftOut: text.clutter.map(({ element }) => element),
      lead: text.lead?.element,
    },
  }
}
