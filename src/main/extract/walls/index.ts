import type { Page } from '../../page/page'
import { addressKey } from '../address'
import { type Line, LOGIN_ADDRESS, type Signs, signsOn } from './signs'
import { type Story, storyOn } from './story'
import { kindsHintedBy, WALL_KINDS, type WallKind, type Wording } from './wording'

export type { WallKind }

/** What is known of the page that should have come. Each is optional, and sharpens the verdict both ways. */
export interface Expected {
  /** The address that was asked for, before any redirect. */
  url?: string
  /** What its link called it. */
  headline?: string
  /** Whether the source's rules found what they look for; undefined if it has none. */
  rulesFit?: boolean
  /** A list of links or messages should have come. */
  isListing?: boolean
}

type Evidence = [holds: boolean | undefined, weight: number][]

/** In log odds, as are all the weights here. */
const ENOUGH = 4
const OF_ITS_KIND = 2
const DOUBTFUL = 2
const WEIGHTS = { name: 3, speech: 2, topic: 0.5 }
const LITTLE_PROSE = 250
const LONGEST_NOTICE = 180
const LONGEST_BYLINE = 60
const MANY_TEASERS = 5
const FEW_LINKS = 3
const ADDRESSES: Record<WallKind, RegExp> = {
  consent: /consent|cookie|gdpr|privacy|zustimmung|age-?(?:gate|check|verif)/i,
  challenge: /captcha|challenge|blocked|denied|verify/i,
  login: LOGIN_ADDRESS,
  missing: /\b404\b|not[-_]?found/i,
  error: /error|maintenance|unavailable|suspended/i,
}

const total = (evidence: Evidence) => evidence.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 0)
const wordingsOf = (lines: Line[]) => lines.map(({ wording }) => wording)

const strongest = (wordings: Wording[], kind: WallKind) =>
  Math.max(0, ...wordings.map(({ [kind]: level }) => (level ? WEIGHTS[level] : 0)))

/** A wall says what it wants at once; further down, the same words are small print. */
const openingOf = ({ headings, lines }: Signs) =>
  lines.filter(({ box }) => box.element.end > (headings[0]?.box.element.start ?? 0)).slice(0, 4)

/** How far the page looks like a stand-in of whatever kind. */
function generalOdds(signs: Signs, { place }: Story, { rulesFit }: Expected): number {
  const { otherProse, teaserCount } = signs
  return total([
    [place === 'title', -2],
    [place === 'nowhere', 1.5],
    [place !== 'nowhere' && signs.hasOwnHeadline, -2],
    [rulesFit === true, place === 'nowhere' ? -0.5 : -2.5],
    [rulesFit === false, 0.5],
    [otherProse < LITTLE_PROSE && teaserCount < MANY_TEASERS, 1],
    [otherProse > 700, -1],
    [otherProse > 1500, -2],
    [otherProse > 3000, -2],
    [signs.isDated, -2.5],
    [signs.isUnindexed, 1],
  ])
}

function oddsOfKind(kind: WallKind, signs: Signs, sentTo: string): number {
  const { title, headings, lines, controls } = signs
  const [main = {}, ...lesser] = wordingsOf(headings)
  const name = strongest([...title.wordings, main], kind)
  const heading = Math.max(name, strongest(lesser, kind) - 0.5)
  const text = Math.max(strongest(wordingsOf(openingOf(signs)), kind), strongest(wordingsOf(lines), kind) / 2)
  const isSentThere = ADDRESSES[kind].test(sentTo)
  // A button that says "OK" gives consent only where something asks for it.
  const control = kind !== 'consent' || heading + text > 0 || isSentThere ? controls[kind] : undefined
  const ofMarkup = total([
    [!!control, control?.isMain ? 2.5 : 0.4],
    [kind === 'challenge' && signs.reloads && !control, lines.length === 0 ? 3 : 1.5],
    [isSentThere, 2.5],
  ])
  // A page of headlines is a listing with a banner or a login box, unless it calls itself a wall.
  const isList =
    signs.teaserCount >= MANY_TEASERS && (kind === 'missing' ? Math.max(heading, text) : name) < WEIGHTS.speech
  return Math.max(heading + text + ofMarkup - (isList ? 3 : 0), 0)
}

/** A page that keeps its story's headline, and has a demand where the story should be. */
function isGated(kind: WallKind, signs: Signs, story: Story, { rulesFit }: Expected): boolean {
  const { lines, controls, otherProse, hasPicture, isOverlay, teaserCount } = signs
  if (rulesFit || hasPicture || isOverlay || otherProse >= 40 || teaserCount >= MANY_TEASERS) return false
  const demand = lines.find(({ wording }) => wording[kind] === 'speech')
  if (!demand || !(controls[kind]?.isMain || (kind === 'login' && signs.offersLogin))) return false
  if (story.place !== 'heading') return true
  const { box, text } = story.heading
  const gap = demand.box.offset - box.offset - box.length
  const isInPlace = gap === 0 || (gap > 0 && gap < LONGEST_BYLINE && kind === 'login' && signs.isDated)
  return (
    isInPlace &&
    !kindsHintedBy(text).includes(kind) &&
    !signs.headings.some((each) => each.box === box && each.wording[kind])
  )
}

/** On a short, undated page that has nothing of its story, a word or a button is enough to tell what it is instead. */
function kindHinted(signs: Signs, strongestKind: WallKind | undefined, { rulesFit }: Expected): WallKind | undefined {
  if (signs.isDated || signs.hasOwnHeadline || signs.otherProse >= 2 * LITTLE_PROSE) return undefined
  if (signs.lines.some(({ box, wording }) => box.ownLength > LONGEST_NOTICE && Object.keys(wording).length === 0))
    return undefined
  // Where the rules fit, the page has an article's frame, and so may have its banner.
  if (strongestKind && !rulesFit) return strongestKind
  const said = [...signs.headings, ...openingOf(signs).slice(0, 2)].map(({ text }) => text)
  const [kind] = kindsHintedBy(said.join(' '))
  return kind ?? (signs.controls.consent?.isMain && !rulesFit ? 'consent' : undefined)
}

/** `doubtful` is a page that has nothing of its story and little else, but does not say what it is. */
export function weighWall(page: Page, expected: Expected = {}): WallKind | 'doubtful' | null {
  const signs = page.kind === 'html' || page.kind === 'text' ? signsOn(page) : undefined
  if (!signs) return null
  const hasNoList = expected.isListing && expected.rulesFit === false && signs.linkCount < FEW_LINKS
  const story: Story = hasNoList ? { place: 'nowhere' } : storyOn(signs, expected.url, expected.headline)
  if (story.place === 'heading' || story.place === 'title') {
    const gate = WALL_KINDS.find((kind) => isGated(kind, signs, story, expected))
    if (gate || story.place === 'heading') return gate ?? null
  }
  const isRedirected = !!expected.url && addressKey(expected.url) !== addressKey(page.url)
  const sentTo = isRedirected ? page.url.replace(/[?#].*/s, '') : ''
  const general = generalOdds(signs, story, expected)
  const ranked = WALL_KINDS.map((kind) => ({ kind, odds: oddsOfKind(kind, signs, sentTo) }))
  const [best] = ranked.filter(({ odds }) => odds > 0).sort((a, b) => b.odds - a.odds)
  if (best && best.odds >= OF_ITS_KIND && best.odds + general >= ENOUGH) return best.kind
  if (story.place !== 'nowhere' || (best?.odds ?? 0) + general < DOUBTFUL) return null
  const hinted = kindHinted(signs, best?.kind, expected)
  // "No vacancies were found" is a list with nothing in it.
  return !hinted || (hasNoList && hinted === 'missing') ? 'doubtful' : hinted
}

/** The kind of wall that stands in place of an article or a listing, judged from that one page; null for a real page. */
export function wallKindOf(page: Page, expected: Expected = {}): WallKind | null {
  const verdict = weighWall(page, expected)
  return verdict === 'doubtful' ? null : verdict
}
