import { bestOf, commonest, countsOf, mean, shareOf, sum } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import { isHeading } from '../../extract/main-link'
import { tagSet } from '../../page/tags'
import { type Anchor, anchorsIn } from './anchors'
import { headlinesOf } from './headlines'
import { type Amounts, amountsOf, charsOf, plainChars, type Survey } from './survey'
import { isElement, type Region, type Run, spanOfRun } from './types'

/** A record of a region that has yet to win its place. */
export interface Member {
  nodes: Run
  amounts: Amounts
  headline?: Anchor
  /** Roughly in characters of content. */
  value: number
}

export interface Candidate {
  kind: Region['kind']
  members: Member[]
  prominence: number
  /** Its posts are dated, and signed or numbered. */
  isThread: boolean
  score: number
}

const PROSE_TAGS = tagSet('p blockquote pre span b i em strong font code')
/** A link no longer than this may as well be a menu's, or a member's name. */
const MENU_LABEL_CHARS = 12
const MENU_VALUE = 4
const HEADLINE_CHARS = 70
const SUMMARY_CHARS = 240
const BYLINE_CHARS = 40
/** What a heading, a picture, a date or a price adds to a teaser. */
const EXTRA_VALUE = 20
const MOST_PERSONS = 8
const THREAD_EVIDENCE = 0.7
/** A title is among this many of a record's first elements. */
const TITLE_REACH = 16

/** Each part is capped, so that a row of cards is worth less than its cards. */
function teaserValue(amounts: Amounts, { text, inHeading }: Anchor): number {
  const { chars, images, stamps, prices } = amounts
  const [titleChars, plain] = [charsOf(text), plainChars(amounts)]
  const extras = [inHeading, images > 0 && chars > 0, stamps > 0, prices > 0].filter(Boolean).length
  const summaryChars = Math.min(Math.max(chars - titleChars, plain), plain + BYLINE_CHARS, SUMMARY_CHARS)
  return Math.max(1, Math.min(titleChars, HEADLINE_CHARS) - MENU_LABEL_CHARS) + summaryChars / 4 + EXTRA_VALUE * extras
}

/** Rises fast at first, as a one-line reply is a post too, and is capped like a teaser's. */
const postValue = (amounts: Amounts) => Math.min(plainChars(amounts) * 2, 300 + plainChars(amounts) / 2, 700)

/** Short links and nothing else. */
export const isMenu = (members: Member[]): boolean => mean(members.map(({ value }) => value)) < MENU_VALUE

function asTeasers(members: Member[]): Member[] {
  const seen = new Set<string>()
  return members.flatMap((member) => {
    const { headline, amounts } = member
    if (!headline) return []
    const isNew = !seen.has(headline.key)
    seen.add(headline.key)
    return { ...member, value: isNew ? teaserValue(amounts, headline) : 0 }
  })
}

/** Like markup also joins a menu or a sidebar to a list. This keeps the blocks that are like the best in worth too. */
function withoutStrays(survey: Survey, members: Member[]): Member[] {
  const blocks = [...groupBy(members, ({ nodes }) => nodes[0].parent).values()].map((block) => ({
    block,
    prominence: mean(block.map(({ nodes }) => survey.of(nodes[0]).prominence)),
  }))
  const best = bestOf(blocks, ({ block, prominence }) => prominence * sum(block.map(({ value }) => value)))
  if (!best) return members
  const isStray = ({ block, prominence }: typeof best) =>
    prominence < best.prominence / 3 || (isMenu(block) && !isMenu(best.block))
  return blocks.flatMap((each) => (isStray(each) ? [] : each.block))
}

/** How surely the records are messages, from 0 to about 1, by the marks on each: a date, an author, a permalink. */
function postEvidence(members: Member[], links: Anchor[][]): number {
  const pagesOf = (anchors: Anchor[], wanted: Anchor['role']) =>
    new Set(anchors.filter(({ role }) => role === wanted).map(({ key }) => key)).size
  const dated = shareOf(members, ({ amounts }) => amounts.stamps > 0)
  // What names many people is a list of posts, or of members.
  const signed = shareOf(
    links.map((anchors) => pagesOf(anchors, 'person')),
    (count) => count > 0 && count <= MOST_PERSONS,
  )
  const numbered = shareOf(links, (anchors) => pagesOf(anchors, 'place') > 0)
  const headed = shareOf(members, ({ nodes }) => isHeading(nodes[0]) && nodes.length > 1)
  // Paragraphs repeat too, but as the parts of one text.
  const composite = shareOf(
    members,
    ({ nodes: [first, ...rest] }) => rest.length > 0 || (!PROSE_TAGS.has(first.name) && first.children.some(isElement)),
  )
  return (
    composite *
    (0.04 + 0.04 * headed + 0.3 * dated ** 2 + 0.6 * dated * Math.max(signed, numbered) + 0.3 * signed * numbered)
  )
}

/** Posts have links too, so records that look like posts are teasers only if each has a title of its own, in one place. */
function areTeasers(survey: Survey, members: Member[], evidence: number): boolean {
  const headlines = members.flatMap(({ headline }) => headline ?? [])
  const usualSlot = commonest(headlines.map(({ slot }) => slot))
  const repeats = countsOf(headlines.map(({ text }) => text))
  function isTitled({ headline, nodes, amounts }: Member): boolean {
    if (!headline || evidence < 0.5) return !!headline
    const { slot, text, inHeading, element } = headline
    if (slot !== usualSlot) return false
    const leadChars = survey.of(element).charsBefore - survey.of(nodes[0]).charsBefore
    if (repeats.get(text) !== 1 || survey.of(element).chars === 0)
      return amounts.prices > 0 || (evidence < 1 && hasTitle(survey, nodes))
    // Under a post stand links with words of their own too, such as the names of those who liked it.
    if (!inHeading && leadChars > Math.max(2 * BYLINE_CHARS, amounts.chars / 2)) return false
    return inHeading || charsOf(text) > MENU_LABEL_CHARS + 3 || plainChars(amounts) < 2 * BYLINE_CHARS
  }
  return shareOf(members, isTitled) > 0.55
}

/** Whether a record has a heading that is no link, and so needs a "read more". */
function hasTitle(survey: Survey, nodes: Run): boolean {
  const opening = survey.page.tree.elements.slice(nodes[0].id, nodes[0].id + TITLE_REACH)
  const { end } = spanOfRun(nodes)
  return opening.some(
    (each) => each.start < end && isHeading(each) && plainChars(survey.of(each)) > 2 * MENU_LABEL_CHARS,
  )
}

/** Says whether like records are teasers or posts, and what they are worth as the page's content. */
export function rate(survey: Survey, anchors: Anchor[], runs: Run[]): Candidate {
  const links = runs.map((nodes) => anchorsIn(anchors, spanOfRun(nodes)))
  const headlines = headlinesOf(survey, links)
  const all = runs.map((nodes, at) => ({ nodes, amounts: amountsOf(survey, nodes), headline: headlines[at], value: 0 }))
  const evidence = postEvidence(all, links)
  const kind = areTeasers(survey, all, evidence) ? 'links' : 'posts'
  const members =
    kind === 'links'
      ? withoutStrays(survey, asTeasers(all))
      : all.map(({ nodes, amounts }) => ({ nodes, amounts, value: evidence * postValue(amounts) }))
  const prominence = mean(members.map(({ nodes }) => survey.of(nodes[0]).prominence))
  const isThread = kind === 'posts' && evidence >= THREAD_EVIDENCE
  return { kind, members, prominence, isThread, score: prominence * sum(members.map(({ value }) => value)) }
}
