import type { Page } from '../../page/page'
import { piecesOf, spanOf, wholePage } from '../../page/span'
import { BLOCKS } from '../../page/tags'
import { lineOf, oneLine, textOf } from '../../page/text'
import { type Box, isBlock, lengthOf } from '../automatic/outline'
import { proseIn } from '../automatic/prose'
import { mayShowDate } from '../automatic/shown-date'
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
  headings: Line[]
  lines: Line[]
  /** Running text in which no wall speaks, in letters. */
  otherProse: number
  teaserCount: number
  /** `isMain` where it follows the page's heading with no story in between. */
  controls: Partial<Record<WallKind, { isMain: boolean }>>
  reloads: boolean
  hasPicture: boolean
  isOverlay: boolean
  isUnindexed: boolean
  /** It shows a date by its heading, or declares one. */
  isDated: boolean
}

/** No wall is longer, with a list of its partners and a site's frame around it. */
const MOST_PROSE = 8000
const MOST_LINES_READ = 60
const LONGEST_PREAMBLE = 120
const TITLE_PARTS = /\s[-–—|·•»:/]+\s|[|｜_]/

export const titleOf = (page: Page): string => {
  const title = page.tree.elements.find(({ name }) => name === 'title')
  return title ? lineOf(page, spanOf(title)).slice(0, 300) : ''
}

export const wordingsOfTitle = (title: string): Wording[] =>
  title.split(TITLE_PARTS).map((part) => wordingOf(part, true))

function ownText(page: Page, { element }: Box): string {
  const pieces = piecesOf(page, spanOf(element), ({ name }) => BLOCKS.has(name))
  return oneLine(textOf(pieces)).slice(0, 2000)
}

const proseOf = (lines: Box[]) => lines.reduce((sum, box) => sum + proseIn(box), 0)
const isSpeech = ({ wording }: Line) => Object.values(wording).some((level) => level !== 'topic')

const leadsTitle = (text: string, title: string) => lengthOf(text) >= 8 && title !== text && title.startsWith(text)

function isDated(survey: Survey, { boxes, headings }: Stage): boolean {
  const { meta, article } = survey.metadata
  if (article('datePublished').length + meta('article:published_time').length > 0) return true
  const isByHeading = ({ offset }: Box) => headings.some((each) => Math.abs(offset - each.offset - each.length) < 120)
  return boxes.some(
    (box) => box.length > 0 && box.length < 80 && !box.link && isByHeading(box) && showsDate(survey, box),
  )
}

const showsDate = (survey: Survey, box: Box) =>
  box.element.name === 'time' ||
  (mayShowDate(box) &&
    /(?<!\d)(?:19|20)\d\d(?!\d)/.test(survey.lineOf(box)) &&
    !/©|copyright|UTC|GMT/i.test(survey.lineOf(box)))

/** Undefined for a page that says too much to be a wall. */
export function signsOn(page: Page): Signs | undefined {
  const survey = new Survey(page, wholePage(page))
  const stage = stageOf(survey)
  if (!stage || proseOf(stage.lines) > MOST_PROSE) return undefined

  const headings = stage.headings.map((box) => {
    const text = survey.lineOf(box).slice(0, 300)
    return { box, text, wording: wordingOf(text, true) }
  })
  const lines = stage.lines.slice(0, MOST_LINES_READ).map((box, at) => {
    const text = ownText(page, box)
    return { box, text, wording: wordingOf(text, at === 0 && headings.length === 0) }
  })
  const other = lines.filter((line) => !isSpeech(line)).map(({ box }) => box)
  const start = stage.headings[0]?.element.start ?? 0
  const pictures = stage.boxes.filter(
    (box) => box.pictures > 0 && !isBlock(box) && !box.link && box.element.start > start,
  )

  const controls: Signs['controls'] = {}
  for (const [kind, { element }] of Object.entries(controlsIn(page, stage.boxes))) {
    const isBetween = (box: Box) => box.element.start > start && box.element.end <= element.start
    const isMain = element.start >= start && proseOf(other.filter(isBetween)) < LONGEST_PREAMBLE
    controls[kind as WallKind] = { isMain }
  }
  const title = titleOf(page)
  return {
    title: { text: title, wordings: wordingsOfTitle(title) },
    hasOwnHeadline: headings.some((line) => !isSpeech(line) && leadsTitle(line.text, title)),
    headings,
    lines,
    otherProse: proseOf([...other, ...stage.lines.slice(MOST_LINES_READ)]),
    teaserCount: stage.teaserCount,
    controls,
    reloads: survey.length < 600 && reloadsItself(page),
    hasPicture: pictures.length > 0,
    isOverlay: stage.isOverlay,
    isUnindexed: survey.metadata.meta('robots').some(({ text }) => /noindex/i.test(text)),
    isDated: isDated(survey, stage),
  }
}

/** A quick look at the title and the first headings alone. */
export function isNamedAsWall(page: Page): boolean {
  const headings = page.tree.elements.filter(({ name }) => name === 'h1').slice(0, 2)
  const texts = [titleOf(page), ...headings.map((each) => lineOf(page, spanOf(each)).slice(0, 300))]
  return texts.flatMap(wordingsOfTitle).some((wording) => Object.values(wording).includes('name'))
}
