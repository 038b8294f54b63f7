import { HEADINGS, tagSet } from '../../page/tags'
import { fold, oneLine } from '../../page/text'
import { likeness, shareIn, wordsOf } from '../likeness'
import { type DeclaredTitles, declaredTitles, hasPart, withoutShortTail } from './declared-title'
import { type Box, boxesIn, closestBox } from './outline'
import { nameWords, roleOf } from './roles'
import type { Survey } from './survey'

export interface Title {
  text: string | undefined
  /** Where the article starts on the page. Its words may differ from the title's. */
  headline: Box | undefined
}

const LONGEST_HEADLINE = 400
const MOST_CANDIDATES = 60
const LEVEL_SCORES: Record<string, number> = { h1: 2, h2: 0.8, h3: 0.4 }
/** An `<h1>` that the declared title repeats ends the search. */
const SURE_SCORE = 5.8
const EMPHASIS = tagSet('b strong font big')
const NAMED_AS_TITLE = /title|head(?:line|ing)|titel|titulo|subject/i
/** The mark that links to a heading. */
const PERMALINK = / ?(?:[¶§🔗]|(?<= )#)$|^# /u

/** A box's first words, if they are a good part of a declared title. */
function echoedOpening({ element }: Box, lowerTitles: string[]): string | undefined {
  const [first] = element.children
  if (first?.type !== 'text') return undefined
  const text = first.data.trim().toLowerCase()
  const isEchoed =
    text.length >= 8 && lowerTitles.some((title) => text.length > title.length / 4 && title.includes(text))
  return isEchoed ? oneLine(first.data) : undefined
}

function candidatesOf(survey: Survey, boxes: Box[], titles: string[]): { box: Box; text: string }[] {
  const lowerTitles = titles.map((title) => title.toLowerCase())
  const candidates: { box: Box; text: string }[] = []
  for (const box of boxes) {
    const { name, attribs } = box.element
    const room = name === 'h1' ? 2 * MOST_CANDIDATES : MOST_CANDIDATES
    if (box.length === 0 || box.length > LONGEST_HEADLINE || candidates.length >= room) continue
    const standsOut =
      HEADINGS.has(name) ||
      (EMPHASIS.has(name) && box.length === box.block?.ownLength) ||
      (NAMED_AS_TITLE.test(attribs.class ?? attribs.id ?? '') && box.children.every((child) => child.block !== child))
    const text = standsOut
      ? survey.lineOf(box).replace(PERMALINK, '')
      : (box.ownLength > 0 || EMPHASIS.has(name)) && echoedOpening(box, lowerTitles)
    if (text) candidates.push({ box, text })
  }
  return candidates
}

function findHeadline(survey: Survey, { stated, tab, isSiteName }: DeclaredTitles) {
  const titles = [...new Set([...stated, ...(tab ? [tab] : [])])]
  const titleWords = titles.map(wordsOf)

  /** From 0 to 4: how well the declared titles repeat a text. */
  function echoOf(text: string): number {
    const words = wordsOf(text)
    const likenesses = titleWords.map((each) =>
      Math.max(likeness(words, each), Math.min(0.8, shareIn(each, words), each.size / 4)),
    )
    const best = Math.max(0, ...likenesses)
    if (best > 0 && titles.some((title) => hasPart(title, text))) return 2 + 2 * best
    return best > 0.4 ? 3 * best : 0
  }

  function scoreOf(box: Box, text: string): number {
    const { name } = box.element
    const echo = echoOf(text)
    if (echo < 2 && !HEADINGS.has(name)) return 0
    if (echo === 0 && titles.length > 0 && name !== 'h1' && name !== 'h2') return 0
    const link = box.link ?? (box.linkLength > box.length / 2 ? boxesIn(box).find((each) => each.link)?.link : null)
    const destination = link && survey.destinationOf(link)
    const names = nameWords(box)
    const isAside = (each: Box) => each.length < 2000 && ['foreign', 'hidden'].includes(roleOf(each) ?? '')
    const evidence: [boolean, number][] = [
      [isSiteName(text) || destination === 'home' || / (?:logo|brand|(?:site|blog) (?:title|name)) /.test(names), -5],
      [destination === 'site', -1.5],
      [echo === 0 && box.offset > Math.max(500, 0.7 * survey.length), -2],
      [/ headline | (?:entry|post|article) title /.test(names), 1],
      [!!closestBox(box, ({ element }) => element.name === 'article' || element.name === 'main'), 0.7],
      [!!closestBox(box, isAside), -1.5],
    ]
    return evidence.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), echo + (LEVEL_SCORES[name] ?? 0))
  }

  const bestOf = (boxes: Box[]) =>
    candidatesOf(survey, boxes, titles)
      .map((each) => ({ ...each, score: scoreOf(each.box, each.text) }))
      .sort((a, b) => b.score - a.score)[0]
  const likeliest = bestOf(survey.boxes.filter(({ element }) => element.name === 'h1'))
  const best = likeliest && likeliest.score >= SURE_SCORE ? likeliest : bestOf(survey.boxes)
  return best && best.score >= (titles.length > 0 ? 1.5 : 0.4) ? best : undefined
}

function titleOfMetadata({ stated, tab, wholeTab }: DeclaredTitles): string | undefined {
  const title = stated.at(-1)
  if (title) return withoutShortTail(title, /[|｜]|^[_-]$/)
  return tab && tab === wholeTab ? withoutShortTail(tab, /[^:\s]/) : (tab ?? wholeTab)
}

/** Newsrooms state both the headline and a shorter form of it, which is the one that they write for lists. */
function shortFormOf(headline: string, stated: string[]): string | undefined {
  const words = wordsOf(headline)
  const isShortForm = (title: string) =>
    wordsOf(title).size < words.size &&
    shareIn(wordsOf(title), words) >= 0.8 &&
    !/(?:\.\.\.|…)$/.test(title) &&
    title.length < 100
  return stated.length > 1 ? stated.find(isShortForm) : undefined
}

/** The headline as the page shows it, unless the page states a different title for sharing. */
export function findTitle(survey: Survey): Title {
  const declared = declaredTitles(survey)
  const { stated } = declared
  const headline = findHeadline(survey, declared)
  const [shown, [first, second]] = [headline?.text, stated]
  // A kicker, as in "Tides: the year's highest", belongs to the title, though a page often sets it apart.
  const lacksKicker = first === second && first?.endsWith(`: ${shown}`)
  const isConfirmed = shown && !lacksKicker && (!first || stated.some((title) => hasPart(title, shown)))
  // A heading may hold more than the title, and may part its lines with tags where the title has a colon.
  const tidier =
    shown &&
    stated.find(
      (title) => title !== shown && hasPart(shown, title) && (title === first || !!headline?.box.children.length),
    )
  const isSplit = !!tidier && (fold(tidier) !== fold(shown) || tidier.length > shown.length)
  const text = isSplit ? tidier : isConfirmed ? (shortFormOf(shown, stated) ?? shown) : titleOfMetadata(declared)
  return { text, headline: headline?.box }
}
