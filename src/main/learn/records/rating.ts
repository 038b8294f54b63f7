import { HEADINGS, tagSet } from '../../page/tags'
import { type Anchor, anchorsIn } from './anchors'
import { commonest, mean, shareOf, sum } from './counts'
import { headlinesOf } from './headlines'
import { type Amounts, amountsOf, charsOf, type Survey } from './survey'
import { isElement, type Region, type Run, spanOfRun } from './types'

/** A record of a region that has yet to win its place. */
export interface Member {
  nodes: Run
  amounts: Amounts
  headline?: Anchor
  value: number
}

export interface Candidate {
  kind: Region['kind']
  members: Member[]
  prominence: number
  score: number
}

const PROSE_TAGS = tagSet('p blockquote pre span b i em strong font code')
/** A link no longer than this may as well be a menu's. */
const MENU_LABEL_CHARS = 12

const plainChars = ({ chars, linkChars }: Amounts) => chars - linkChars

/** Roughly in characters. Each part is capped, so that a row of cards is worth less than its cards. */
function teaserValue(amounts: Amounts, { text, inHeading }: Anchor): number {
  const titleChars = charsOf(text)
  const rest = Math.max(0, amounts.chars - titleChars, plainChars(amounts))
  const extras = [inHeading, amounts.images > 0 && amounts.chars > 0, amounts.stamps > 0, amounts.prices > 0].filter(
    Boolean,
  ).length
  const summary = Math.min(rest, plainChars(amounts) + 40, 240) / 4
  return Math.max(1, Math.min(titleChars, 70) - MENU_LABEL_CHARS) + summary + 20 * extras
}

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

/** How surely the records are messages, by the marks that each one bears: a date, an author, a permalink. */
function postEvidence(members: Member[], links: Anchor[][]): number {
  const marked = (role: Anchor['role']) => shareOf(links, (anchors) => anchors.some((anchor) => anchor.role === role))
  const dated = shareOf(members, ({ amounts }) => amounts.stamps > 0)
  const [signed, numbered] = [marked('person'), marked('place')]
  const hasParts = shareOf(
    members,
    ({ nodes }) => nodes.length > 1 || (!PROSE_TAGS.has(nodes[0].name) && nodes[0].children.some(isElement)),
  )
  const isHeaded = HEADINGS.has(members[0]?.nodes[0].name ?? '')
  return (
    hasParts *
    ((isHeaded ? 0.08 : 0.04) + 0.3 * dated ** 2 + 0.6 * dated * Math.max(signed, numbered) + 0.3 * signed * numbered)
  )
}

/** Says whether like records are teasers or posts, and what they are worth as the page's content. */
export function rate(survey: Survey, anchors: Anchor[], runs: Run[]): Candidate {
  const links = runs.map((nodes) => anchorsIn(anchors, spanOfRun(nodes)))
  const headlines = headlinesOf(survey, links)
  const all = runs.map((nodes, at) => ({ nodes, amounts: amountsOf(survey, nodes), headline: headlines[at], value: 0 }))

  const evidence = postEvidence(all, links)
  const slot = commonest(headlines.flatMap((headline) => headline?.slot ?? []))
  const isTitled = ({ headline, amounts }: Member) =>
    headline &&
    (evidence < 0.5 ||
      (headline.slot === slot &&
        (headline.inHeading || charsOf(headline.text) > 15 || plainChars(amounts) < 60) &&
        survey.of(headline.element).chars > 0))
  const kind = shareOf(all, isTitled) > 0.55 ? 'links' : 'posts'
  const members =
    kind === 'links'
      ? asTeasers(all)
      : all.map(({ nodes, amounts }) => ({
          nodes,
          amounts,
          value: evidence * Math.min(plainChars(amounts) * 2, 300 + plainChars(amounts) / 2, 700),
        }))
  const prominence = mean(members.map(({ nodes }) => survey.of(nodes[0]).prominence))
  return { kind, members, prominence, score: prominence * sum(members.map(({ value }) => value)) }
}
