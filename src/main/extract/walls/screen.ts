import { ProblemError } from '../../../shared/problem'
import { givesMessages, type Structure } from '../../../shared/source/types'
import type { Page } from '../../page/page'
import { addressKey } from '../address'
import { announcedFeeds, asHtml, feedOf } from '../feeds/read'
import { isSameHeadline } from '../likeness'
import type { Link } from '../links'
import type { Reading } from '../reading'
import type { Target } from '../target'
import { type Expected, type WallKind, wallKindOf, weighWall } from '.'
import { wallProblem } from './problem'
import { isNamedAsWall, signsOn } from './signs'

type Asked = Pick<Link, 'url' | 'headline'>

const FULL_TEXT = 400
const LONGER_THAN_ANY_WALL = 6000
const FEW_LINKS = 5
const ONLY_THE_STATUS = /^(?:[\s\p{P}]|http|error|40[13]|forbidden|unauthorized|access denied)*$/iu

/** Throws the problem of a wall. Returns whether the page may be one that does not say so. */
function screen(page: Page, expected: Asked & Expected): boolean {
  const verdict = weighWall(page, expected)
  if (!verdict || verdict === 'doubtful') return verdict === 'doubtful'
  // Only its own words tell an hour's maintenance from a domain that is for sale.
  const heading = verdict === 'error' ? signsOn(page)?.headings.find(({ wording }) => wording.error) : undefined
  throw new ProblemError(wallProblem(verdict, expected.url, heading?.text))
}

/** Settles nearly every article from what has been read already, without another look at the page. */
function isPlainlyArticle({ values, byRule, misses }: Reading, { headline }: Asked, entry: string[]): boolean {
  const length = values.text?.length ?? 0
  if (length < FULL_TEXT || misses.some(({ field }) => field === 'content')) return false
  const isOwn = (field: 'title' | 'published' | 'content') => byRule.includes(field) && !entry.includes(field)
  if (length >= LONGER_THAN_ANY_WALL || (isOwn('content') && isOwn('published'))) return true
  return !entry.includes('title') && (headline === values.title || isSameHeadline(headline, values.title))
}

/** A wall's own few links may happen to match the step, so a listing that gave some is looked at too. */
export function screenListing(page: Page, { url }: Asked, foundCount: number): void {
  const isSuspect =
    foundCount < FEW_LINKS || isNamedAsWall(page) || (url !== page.url && addressKey(url) !== addressKey(page.url))
  if (isSuspect) screen(page, { url, headline: '', isListing: true, rulesFit: foundCount === 0 ? false : undefined })
}

/** A page in the place of a feed may be a wall. One that announces a feed is rather the site's own. */
export function screenFeed(page: Page, link: Asked): void {
  if (!feedOf(page) && announcedFeeds(asHtml(page)).length === 0)
    screen(asHtml(page), { url: link.url, headline: '', isListing: true })
}

/** Throws the problem of a wall. Returns whether the page may be one that does not say so. */
export function screenTarget(page: Page, link: Link, structure: Structure, { readings }: Target): boolean {
  const [reading] = readings
  if (givesMessages(structure)) {
    const fits = reading?.misses.length === 0 && reading.byRule.length > 0
    if (!fits) screenListing(page, link, readings.length)
    else if (readings.length < FEW_LINKS) screen(page, { url: link.url, headline: '', rulesFit: true })
    return false
  }
  const entry = Object.keys(link.entry?.core ?? {})
  if (reading && isPlainlyArticle(reading, link, entry)) return false
  const rulesFit = structure.content ? !!reading?.byRule.includes('content') && !entry.includes('content') : undefined
  return screen(page, { url: link.url, headline: link.headline, rulesFit })
}

/** The wall on a page that came with an error status. A bare "403 Forbidden" says no more than its status does. */
export function wallBehindRefusal(page: Page): WallKind | null {
  const kind = wallKindOf(page, { rulesFit: false })
  const signs = kind && kind !== 'missing' && kind !== 'error' ? signsOn(page) : undefined
  if (!kind || !signs) return null
  const { title, headings, lines } = signs
  const speaks = [...title.wordings.map((wording) => ({ text: title.text, wording })), ...headings, ...lines]
  const isBare =
    /\b40[13]\b/.test(title.text) || !speaks.some(({ text, wording }) => wording[kind] && !ONLY_THE_STATUS.test(text))
  return signs.controls[kind] || signs.reloads || !isBare ? kind : null
}
