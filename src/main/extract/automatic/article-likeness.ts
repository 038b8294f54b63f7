import type { Page } from '../../page/page'
import { wholePage } from '../../page/span'
import { HEADINGS } from '../../page/tags'
import { isSiteRoot } from '../address'
import { type Box, closestBox, contains } from './outline'
import { proseIn } from './prose'
import { mayShowDate } from './shown-date'
import { Surroundings } from './surroundings'
import { Survey } from './survey'
import { findTitle } from './title'

const ERROR_TITLE = /^(?:error |http )?[45]0\d\b|\bnot found\b|^(?:forbidden|access denied|error)$/i
const LISTING_ADDRESS =
  /\/page\/?\d+\b|[?&]paged?=\d|\/(?:tags?|categor(?:y|ies))\/[^/]+\/?(?:index\.html)?$|\/\d{4}(?:\/\d\d)?\/$/i
/** Headlines of other pages that come before this much text stand in the place of an article. */
const OPENING_PROSE = 600

/** From 0 to 1: is this page one article, rather than a listing, a menu page or an error? It finds no body. */
export function articleLikeness(page: Page): number {
  const survey = new Survey(page, wholePage(page))
  const { text = '', headline } = findTitle(survey)
  const around = new Surroundings(survey, headline)
  const own = survey.boxes.filter((box) => box.length > 0 && around.distanceTo(box) >= 0 && !around.isForeign(box))

  const isOthersHeadline = (box: Box) =>
    box.ownLength > 0 && box.linkLength > 0.6 * box.length && around.headlinesIn(box) > 0
  let [prose, run, longestRun, headings, peers, earlyHeadlines] = [0, 0, 0, 0, 0, 0]
  for (const box of own) {
    if (isOthersHeadline(box)) {
      if (earlyHeadlines > 0 ? longestRun < OPENING_PROSE : prose < 150) earlyHeadlines++
      if (HEADINGS.has(box.element.name)) headings++
      if (box.element.name === headline?.element.name) peers++
      run = 0
    } else if (box.ownLength > 0 && !closestBox(box, (each) => each.length < 1000 && around.roleOf(each) === 'trim')) {
      prose += proseIn(box)
      run += proseIn(box)
      longestRun = Math.max(longestRun, run)
    }
  }

  const { meta, article } = survey.metadata
  const headlineLink =
    headline && survey.boxes.find((box) => box.link && (contains(headline, box) || box === headline))?.link
  const evidence: [boolean, number][] = [
    [!!headline, 1],
    [!!headlineLink && survey.destinationOf(headlineLink) === 'site', -2.5],
    [article('headline').length + meta('article:published_time').length > 0, 1.5],
    [own.some((box) => around.distanceTo(box) < 150 && mayShowDate(box)) && earlyHeadlines < 3, 1],
    [longestRun > 150, 1],
    [longestRun > OPENING_PROSE, 1],
    [longestRun < 30, -1],
    [earlyHeadlines >= 3, -2],
    [headings >= 3 && longestRun < prose / 2, -2],
    [peers >= 2, -2],
    [page.url.startsWith('http') && (isSiteRoot(page.url) || LISTING_ADDRESS.test(page.url)), -2.5],
    [ERROR_TITLE.test(text) && prose < OPENING_PROSE, -5],
  ]
  const odds = evidence.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), -1.5)
  return 1 / (1 + Math.exp(-odds))
}
