import { fold } from '../../page/text'
import { distinct } from './author'
import { type Box, closestBox, contains, isAnchor } from './outline'
import type { Surroundings } from './surroundings'
import type { Survey } from './survey'

const TO_CATEGORY = /\/(?:tags?|categor(?:y|ies)|labels?)(?:\/|\.html#)[^/]/i
const LONGEST_NAME = 60
const MOST_CATEGORIES = 20

export const isCategoryLink = (box: Box) =>
  isAnchor(box) &&
  box.length > 0 &&
  box.length <= LONGEST_NAME &&
  (/\b(?:tag|category)\b/.test(box.element.attribs.rel ?? '') || TO_CATEGORY.test(box.element.attribs.href ?? ''))

/** The article's own links to categories: those in its `<article>`, else by its headline or in a line of tags. */
function shownCategories(around: Surroundings): string[] {
  const { survey, headline } = around
  const article = closestBox(headline ?? null, ({ element }) => element.name === 'article')
  const isOwn = (box: Box) => {
    if (around.isForeign(box) || (box.block?.ownLength ?? 0) - (box.block?.ownLinkLength ?? 0) > 100) return false
    if (article) return contains(article, box)
    const isInTagLine = () =>
      around.distanceTo(box) > 0 && closestBox(box, (each) => each.length < 300 && around.roleOf(each) === 'trim')
    return around.remotenessOf(box) <= 150 || !!isInTagLine()
  }
  const links = survey.boxes.filter((box) => isCategoryLink(box) && isOwn(box))
  // More than that is the site's whole cloud of tags.
  return links.length > MOST_CATEGORIES ? [] : links.map((box) => survey.lineOf(box).replace(/^#|,$/g, ''))
}

/** Meta keywords are left alone: most sites give the same ones to every page. */
export function findCategories(survey: Survey, surroundings: () => Surroundings): string[] {
  const { meta, article } = survey.metadata
  const stated = [...article('articleSection'), ...meta('article:section', 'article:tag')].flatMap(({ text }) =>
    text.split(/, ?/),
  )
  const names = (stated.length > 0 ? stated.slice(0, 2 * MOST_CATEGORIES) : shownCategories(surroundings())).filter(
    (name) => fold(name) && !/^posts?$/.test(name) && name.length <= LONGEST_NAME,
  )
  return distinct(names).slice(0, MOST_CATEGORIES)
}
