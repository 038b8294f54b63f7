import type { Page } from '../../page/page'
import { addressKey, decoded } from '../address'
import { likeness, shareIn, wordsOf } from '../likeness'
import { type Line, type Signs, signsOn } from './signs'
import { isReadMore, WALL_KINDS, type WallKind, type Wording } from './wording'

export type { WallKind }

/** What is known of the page that should have come. Each is optional, and sharpens the verdict both ways. */
export interface Expected {
  /** The address that was asked for, before any redirect. */
  url?: string
  /** What its link called it. */
  headline?: string
  /** Whether the source's rules found what they look for; undefined if it has none. */
  rulesFit?: boolean
}

type Evidence = [holds: boolean | undefined, weight: number][]

const ENOUGH = 4
const DOUBTFUL = 2.5
const LONGEST_BYLINE = 60
const WEIGHTS = { name: 3, speech: 2, topic: 0.5 }
const ADDRESSES: Record<WallKind, RegExp> = {
  consent: /consent|cookie|gdpr|privacy|zustimmung|age-?(?:gate|check|verif)/i,
  challenge: /captcha|challenge|blocked|denied|verify/i,
  login: /log-?[io]n|sign[-_]?in|\b(?:o?auth|sso)\b|subscribe|paywall/i,
  missing: /\b404\b|not[-_]?found/i,
  error: /error|maintenance|unavailable|suspended/i,
}

const total = (evidence: Evidence) => evidence.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 0)

function strongest(wordings: Wording[], kind: WallKind): number {
  return Math.max(0, ...wordings.map(({ [kind]: level }) => (level ? WEIGHTS[level] : 0)))
}

const slugOf = (url: string) =>
  decoded(new URL(url).pathname)
    .replace(/(?:\/index)?(?:\.\w+)?\/?$/, '')
    .replace(/.*\//, '')

/** Where the story that the link or its address names is to be seen. */
function placeOfStory({ title, headings, lines }: Signs, { url, headline = '' }: Expected) {
  const said = wordsOf(isReadMore(headline) ? '' : headline)
  const slug = wordsOf(url && slugOf(url).replace(/\d{5,}/g, ''))
  const isNamedIn = (text: string) => {
    const shown = wordsOf(text)
    const isSaid =
      likeness(said, shown) >= 0.6 || shareIn(said, shown) >= 0.75 || (shown.size > 2 && shareIn(shown, said) >= 0.9)
    return isSaid || (slug.size > 1 && shareIn(slug, shown) >= 0.75)
  }
  if (headings.some(({ text }) => isNamedIn(text))) return 'heading'
  if (isNamedIn(title.text)) return 'title'
  const all = wordsOf([...headings, ...lines].map(({ text }) => text).join(' '))
  const telling = new Set([...said].filter((word) => word.length > 3 || /[^a-z]/.test(word)))
  return said.size > 1 && shareIn(telling, all) < 0.5 ? 'nowhere' : 'unknown'
}

/** How far the page looks like a stand-in of whatever kind, in log odds. */
function generalOdds(signs: Signs, story: ReturnType<typeof placeOfStory>, { rulesFit }: Expected): number {
  const { otherProse, teaserCount } = signs
  return total([
    [story === 'title', -2],
    [story === 'nowhere', 1.5],
    [story !== 'nowhere' && signs.hasOwnHeadline, -2],
    [rulesFit === true, story === 'nowhere' ? -0.5 : -2.5],
    [rulesFit === false, 0.5],
    [otherProse < 250 && teaserCount < 5, 1],
    [otherProse > 700, -1],
    [otherProse > 1500, -2],
    [otherProse > 3000, -2],
    [signs.isDated, -2.5],
    [signs.isUnindexed, 1],
  ])
}

function oddsOfKind(kind: WallKind, signs: Signs, sentTo: string): number {
  const { title, headings, lines, controls } = signs
  const [main, ...lesser] = headings.map(({ wording }) => wording)
  const heading = Math.max(strongest([...title.wordings, main ?? {}], kind), strongest(lesser, kind) - 0.5)
  const spoken = (some: Line[]) =>
    strongest(
      some.map(({ wording }) => wording),
      kind,
    )
  // A wall says what it wants at once; further down, the same words are small print.
  const opening = lines.filter(({ box }) => box.element.end > (headings[0]?.box.element.start ?? 0)).slice(0, 4)
  const text = Math.max(spoken(opening), spoken(lines) / 2)
  const isSentThere = ADDRESSES[kind].test(sentTo)
  // A button that says "OK" gives consent only where something asks for it.
  const control = kind !== 'consent' || heading + text > 0 || isSentThere ? controls[kind] : undefined
  const odds =
    heading +
    text +
    total([
      [!!control, 1],
      [control?.isMain, 1.5],
      [kind === 'challenge' && signs.reloads && !control, signs.lines.length === 0 ? 3 : 1.5],
      [isSentThere, 2.5],
    ])
  // A page of headlines is a listing with a banner or a login box, unless it calls itself a wall.
  const isListing = signs.teaserCount >= 5 && heading < 2 && !(kind === 'missing' && text >= 2)
  return isListing ? Math.max(odds - 2.5, 0) : odds
}

/** A page that keeps its story's headline, and has a demand where the story should be. */
function isGated(kind: WallKind, signs: Signs, { rulesFit }: Expected): boolean {
  const { headings, lines, controls, otherProse, hasPicture, isOverlay, teaserCount } = signs
  if (headings[0]?.wording[kind]) return false
  if (rulesFit || hasPicture || isOverlay || otherProse >= 40 || teaserCount >= 5) return false
  const demand = lines.find(({ wording }) => wording[kind] === 'speech')
  const isInPlace = ({ box }: Line) => {
    const gap = (demand?.box.offset ?? -1) - box.offset - box.length
    return gap === 0 || (gap > 0 && gap < LONGEST_BYLINE && kind === 'login' && signs.isDated)
  }
  const isDemanded = headings.length > 0 ? headings.some(isInPlace) : !!demand
  return isDemanded && (!!controls[kind]?.isMain || (kind === 'login' && rulesFit === false))
}

/** `doubtful` is a page that has nothing of its story and little else, but does not say what it is. */
export function weighWall(page: Page, expected: Expected = {}): WallKind | 'doubtful' | null {
  const signs = page.kind === 'html' || page.kind === 'text' ? signsOn(page) : undefined
  if (!signs) return null
  const isRedirected = !!expected.url && addressKey(expected.url) !== addressKey(page.url)
  const sentTo = isRedirected ? page.url.replace(/[?#].*/s, '') : ''
  const story = placeOfStory(signs, expected)
  const general = generalOdds(signs, story, expected)
  const [best] = WALL_KINDS.map((kind) => ({ kind, odds: oddsOfKind(kind, signs, sentTo) })).sort(
    (a, b) => b.odds - a.odds,
  )
  if (!best) return null
  if (story === 'heading' || story === 'title') {
    const gate = WALL_KINDS.find((kind) => isGated(kind, signs, expected))
    if (gate || story === 'heading') return gate ?? null
  }
  if (best.odds >= 2 && best.odds + general >= ENOUGH) return best.kind
  return story === 'nowhere' && best.odds + general >= DOUBTFUL ? 'doubtful' : null
}

/** The kind of wall that stands in place of an article or a listing, judged from that one page; null for a real page. */
export function wallKindOf(page: Page, expected: Expected = {}): WallKind | null {
  const verdict = weighWall(page, expected)
  return verdict === 'doubtful' ? null : verdict
}
