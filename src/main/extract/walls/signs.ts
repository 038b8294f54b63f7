import type { Page } from '../../page/page'
import { piecesOf, spanOf, wholePage } from '../../page/span'
import { BLOCKS } from '../../page/tags'
import { lineOf, oneLine, textOf } from '../../page/text'
import { type Box, isAnchor, isBlock, lengthOf } from '../automatic/outline'
import { proseIn } from '../automatic/prose'
import { Survey } from '../automatic/survey'
import { controlsIn, reloadsItself } from './controls'
import { type Stage, stageOf } from './stage'
import { type WallKind, type Wording, wordingOf } from './wording'

export interface Line {
  box: Box
  text: string
  wording: Wording
}

/** What a page shows that bears on whether it is a wall. */
export interface Signs {
  /** The `<title>`, and what each of its parts says. */
  title: { text: string; wordings: Wording[] }
  /** Its heading names no wall, and its `<title>` repeats that beside the site's name, as an article's does. */
  hasOwnHeadline: boolean
  /** The few that may be the page's own. */
  headings: Line[]
  allHeadings: Omit<Line, 'wording'>[]
  lines: Line[]
  /** Running text in which no wall speaks, in letters. */
  otherProse: number
  linkCount: number
  teaserCount: number
  /** `isMain` where it follows the page's heading with no story in between. */
  controls: Partial<Record<WallKind, { isMain: boolean }>>
  reloads: boolean
  offersLogin: boolean
  hasPicture: boolean
  isOverlay: boolean
  isUnindexed: boolean
  /** It shows a date by its heading, or declares one. */
  isDated: boolean
}

/** No wall is longer, with a list of its partners and a site's frame around it. */
const MOST_PROSE = 8000
const MOST_OWN_HEADINGS = 3
const MOST_LINES_READ = 60
const LONGEST_PREAMBLE = 120
export const LOGIN_ADDRESS = /log-?[io]n|sign[-_]?in|\b(?:o?auth|sso)\b|subscri|paywall|abonn/i
const LONGEST_DATELINE = 80
const YEAR = /(?<!\d)(?:19|20)\d\d(?!\d)/
const DAY = /(?<!\d)\d\d?(?!\d)/
/** A copyright line, or the time of the request as an error page stamps it. */
const NOT_A_DATELINE = /©|copyright|UTC|GMT/i
const TITLE_PARTS = /\s[-–—|·•»:/]+\s|[|｜_]/

const titleOf = (page: Page): string => {
  const title = page.tree.elements.find(({ name }) => name === 'title')
  return title ? lineOf(page, spanOf(title)).slice(0, 300) : ''
}

const wordingsOfTitle = (title: string): Wording[] => title.split(TITLE_PARTS).map((part) => wordingOf(part, true))

function ownText(page: Page, { element }: Box): string {
  const pieces = piecesOf(page, spanOf(element), ({ name }) => BLOCKS.has(name))
  return oneLine(textOf(pieces)).slice(0, 2000)
}

const proseOf = (lines: Box[]) => lines.reduce((sum, box) => sum + proseIn(box), 0)
const isSpeech = ({ wording }: Line) => Object.values(wording).some((level) => level !== 'topic')

const leadsTitle = (text: string, title: string) => lengthOf(text) >= 8 && title !== text && title.startsWith(text)

const isDateline = (text: string) => YEAR.test(text) && DAY.test(text) && !NOT_A_DATELINE.test(text)

function isDated(survey: Survey, { boxes }: Stage, headings: Line[]): boolean {
  const { meta, article } = survey.metadata
  if (article('datePublished').length + meta('article:published_time').length > 0) return true
  const isByHeading = ({ offset }: Box) =>
    headings.some(({ box }) => Math.abs(offset - box.offset - box.length) < LONGEST_PREAMBLE)
  return boxes.some(
    (box) =>
      box.length > 0 &&
      box.length < LONGEST_DATELINE &&
      !box.link &&
      isByHeading(box) &&
      (box.element.name === 'time' || isDateline(survey.lineOf(box))),
  )
}

function controlsOf(page: Page, { boxes, headings }: Stage, lines: Line[]): Signs['controls'] {
  const [first] = headings
  const start = first?.element.start ?? 0
  const entries = Object.entries(controlsIn(page, boxes)).map(([kind, { element }]) => {
    const isBetween = (box: Box) => box.element.start > start && box.element.end <= element.start
    const story = lines.filter(({ box, wording }) => isBetween(box) && !(kind in wording)).map(({ box }) => box)
    // A banner or a login box has a heading of its own, and the page's has text or a picture under it.
    const own = headings.filter(isBetween).sort((a, b) => a.offset - b.offset)[0]
    const isUnderFirst = (box: Box) =>
      box.pictures > 0 && isBetween(box) && box.element.start < (own?.element.start ?? 0)
    const standsApart = !!first && !!own && (own.offset > first.offset + first.length || boxes.some(isUnderFirst))
    return [kind, { isMain: element.start >= start && !standsApart && proseOf(story) < LONGEST_PREAMBLE }]
  })
  return Object.fromEntries(entries)
}

/** Undefined for a page that says too much to be a wall. */
export function signsOn(page: Page): Signs | undefined {
  const survey = new Survey(page, wholePage(page))
  const stage = stageOf(survey)
  if (!stage || proseOf(stage.lines) > MOST_PROSE) return undefined

  const allHeadings = stage.headings.map((box) => ({ box, text: survey.lineOf(box).slice(0, 300) }))
  const major = allHeadings.filter(({ box }) => box.element.name <= 'h2')
  const headings = (major.length > 0 ? major : allHeadings)
    .slice(0, MOST_OWN_HEADINGS)
    .map((heading) => ({ ...heading, wording: wordingOf(heading.text, true) }))
  const lines = stage.lines.slice(0, MOST_LINES_READ).map((box, at) => {
    const text = ownText(page, box)
    return { box, text, wording: wordingOf(text, at === 0 && headings.length === 0) }
  })
  const other = lines.filter((line) => !isSpeech(line)).map(({ box }) => box)
  const start = stage.headings[0]?.element.start ?? 0
  const pictures = stage.boxes.filter(
    (box) => box.pictures > 0 && !isBlock(box) && !box.link && box.element.start > start,
  )

  const title = titleOf(page)
  return {
    title: { text: title, wordings: wordingsOfTitle(title) },
    hasOwnHeadline: headings.some((line) => !isSpeech(line) && leadsTitle(line.text, title)),
    headings,
    allHeadings,
    lines,
    otherProse: proseOf([...other, ...stage.lines.slice(MOST_LINES_READ)]),
    linkCount: stage.boxes.filter(isAnchor).length,
    teaserCount: stage.teaserCount,
    controls: controlsOf(page, stage, lines),
    offersLogin: stage.boxes.some((box) => isAnchor(box) && LOGIN_ADDRESS.test(box.element.attribs.href ?? '')),
    reloads: survey.length < 600 && reloadsItself(page),
    hasPicture: pictures.length > 0,
    isOverlay: stage.isOverlay,
    isUnindexed: survey.metadata.meta('robots').some(({ text }) => /noindex/i.test(text)),
    isDated: isDated(survey, stage, headings),
  }
}

/** A quick look at the title and the first headings alone. */
export function isNamedAsWall(page: Page): boolean {
  const headings = page.tree.elements.filter(({ name }) => name === 'h1').slice(0, 2)
  const texts = [titleOf(page), ...headings.map((each) => lineOf(page, spanOf(each)).slice(0, 300))]
  return texts.flatMap(wordingsOfTitle).some((wording) => Object.values(wording).includes('name'))
}
