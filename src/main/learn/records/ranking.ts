import { mean, shareOf, sum } from '../../../shared/counts'
import { type Element, firstIndex, parentElement } from '../../page/nodes'
import type { Anchor } from './anchors'
import { type Candidate, isMenu, type Member } from './rating'
import { shapeLikeness, shapeOf } from './shape'
import { charsOf, type Survey } from './survey'
import { spanOfRun } from './types'

/** A block of stories is worth at least this much a link; a menu is not. */
const LEAST_STORY_VALUE = 12
/** A page is a front page where its other blocks of stories are worth this share of its best. */
const FRONT_PAGE_SHARE = 0.6
const SHORTEST_LONE_HEADLINE_CHARS = 20
const LONGEST_LONE_SUMMARY_CHARS = 500

/** Which elements belong to a record already. */
function territoryOf({ page: { tree } }: Survey) {
  const taken = new Uint8Array(tree.elements.length)
  function slotsOf({ nodes }: Pick<Member, 'nodes'>): Uint8Array {
    const { end } = spanOfRun(nodes)
    return taken.subarray(
      nodes[0].id,
      firstIndex(tree.elements, ({ start }) => start >= end),
    )
  }
  return {
    isFree: (member: Pick<Member, 'nodes'>) => !slotsOf(member).includes(1),
    take(members: Member[]) {
      for (const member of members) slotsOf(member).fill(1)
    },
  }
}

/** Of two readings of the same markup, keeps the better: cards or their rows, posts or their paragraphs. Best first. */
export function withoutOverlaps(survey: Survey, candidates: Candidate[]): Candidate[] {
  const territory = territoryOf(survey)
  return candidates
    .toSorted((a, b) => b.score - a.score)
    .flatMap((candidate) => {
      const members = candidate.members.filter(territory.isFree)
      if (members.length < Math.max(2, candidate.members.length * 0.6)) return []
      territory.take(members)
      return { ...candidate, members }
    })
}

/** Equal for the addresses of one kind of page. */
function addressForm({ key }: Anchor): string {
  const [host = '', ...segments] = key.replace(/\?.*/, '').split('/')
  const form = segments.map((segment) => (/^\d+$/.test(segment) ? '0' : 'a')).join('')
  const script = /[^/]+\.(?:php|aspx?|jsp|cgi)(?=\?)/.exec(key)?.[0] ?? ''
  return `${host.split('.').slice(-2).join('.')} ${segments.length > 3 ? form.replace(/a+/g, 'a') : form} ${script}`
}

const headlinesIn = ({ members }: Candidate) => members.flatMap(({ headline }) => headline ?? [])
const startOf = ({ members }: Candidate) => members[0]?.nodes[0].start ?? 0
const folderOf = ({ key }: Anchor) => /^[^/]*(?:\/[^/\d]*(?=\/))?/.exec(key)?.[0]

function isAlike(a: Candidate, b: Candidate): boolean {
  const [first, second] = [a, b].map(({ members }) => members[0] && shapeOf(members[0].nodes[0]))
  return !!first && !!second && first.paths.size > 3 && shapeLikeness(first, second) > 0.8
}

/** The largest element around a link that has no other link with words, and no more text than a summary. */
function teaserAround(survey: Survey, link: Element): Element {
  let teaser = link
  for (let up = parentElement(link); up; up = parentElement(up)) {
    const { chars, linkChars } = survey.of(up)
    if (linkChars > survey.of(link).chars || chars > LONGEST_LONE_SUMMARY_CHARS) break
    teaser = up
  }
  return teaser
}

/** Stories that repeat no markup, such as a lead story, known by addresses like those of the main regions. */
function loneStories(
  survey: Survey,
  anchors: Anchor[],
  main: Candidate[],
  isLikely: (anchor: Anchor) => boolean,
): Candidate[] {
  const territory = territoryOf(survey)
  for (const { members } of main) territory.take(members)
  const known = main.flatMap(headlinesIn)
  const [keys, forms] = [new Set(known.map(({ key }) => key)), new Set(known.map(addressForm))]
  const members: Member[] = []
  for (const anchor of anchors) {
    const { element, key, role, text } = anchor
    const { chars, prominence } = survey.of(element)
    if (role !== 'page' || chars === 0 || charsOf(text) < SHORTEST_LONE_HEADLINE_CHARS || prominence < 1) continue
    if (
      keys.has(key) ||
      !forms.has(addressForm(anchor)) ||
      !isLikely(anchor) ||
      !territory.isFree({ nodes: [element] })
    )
      continue
    const teaser = teaserAround(survey, element)
    keys.add(key)
    members.push({ nodes: [teaser], amounts: survey.of(teaser), headline: anchor, value: charsOf(text) })
  }
  const score = Math.min(sum(members.map(({ value }) => value)), main.at(-1)?.score ?? 0)
  return members.length > 0 ? [{ kind: 'links', members, prominence: 1, isThread: false, score }] : []
}

/** The best region, and those that go on with it: like blocks, or on a front page every block of stories. */
export function mainCandidates(survey: Survey, anchors: Anchor[], candidates: Candidate[]): Candidate[] {
  const [best, ...others] = candidates.filter(({ members }) => !isMenu(members))
  if (!best) return []
  if (best.kind === 'posts') return [best]
  // The "similar threads" under a short thread may well outweigh it.
  const thread = others.find((other) => other.isThread && other.prominence > 0.8 && startOf(other) < startOf(best))
  if (thread && thread.score > best.score / 5) return [thread]

  const forms = new Set(headlinesIn(best).map(addressForm))
  const kin = others.filter(
    (other) =>
      other.prominence >= best.prominence * 0.8 &&
      mean(other.members.map(({ value }) => value)) >= LEAST_STORY_VALUE &&
      shareOf(headlinesIn(other), (headline) => forms.has(addressForm(headline))) >= 0.5,
  )
  const isFrontPage = sum(kin.map(({ score }) => score)) > best.score * FRONT_PAGE_SHARE
  const main = [best, ...kin.filter((other) => isFrontPage || isAlike(best, other))]
  const folders = new Set(headlinesIn(best).map(folderOf))
  const isLead = (anchor: Anchor) =>
    anchor.inHeading && anchor.element.start < startOf(best) && folders.has(folderOf(anchor))
  return [...main, ...loneStories(survey, anchors, main, (anchor) => (isFrontPage && kin.length > 1) || isLead(anchor))]
}
