import { mean, shareOf, sum } from '../../../shared/counts'
import type { CandidateList } from '../../../shared/suggestion'
import { digest } from '../../extract/digest'
import { isHeading, isLink } from '../../extract/main-link'
import { closest, type Element, firstIndex } from '../../page/nodes'
import type { Page } from '../../page/page'
import { elementsIn, spanOf } from '../../page/span'
import { lineOf } from '../../page/text'
import { findRegions, type Region } from '../records'
import { amountsOf, charsOf } from '../records/survey'
import { isDocument } from './addresses'
import { type Block, blocksOf } from './blocks'
import { type Kin, kinOf } from './kin'
import { type Lead, type Leads, leadsOf, slotOf } from './leads'

interface Common {
  about: CandidateList
  isDated: boolean
  /** Sound enough to be taken unasked. */
  isSound: boolean
  /** How much of the page's own text it holds, from 0 to 1. */
  textShare: number
  score: number
}

/** Links that lead to the items, or records that are the items. */
export type List = Common & ({ kind: 'links'; block: Block; kin: Kin[] } | { kind: 'records'; region: Region })

export interface Listing {
  leads: Leads
  /** Best first. */
  lists: List[]
}

const MOST_LISTS = 6
const MOST_HEADLINES = 3
const LABEL_LENGTH = 60
const HEADLINE_LENGTH = 100
/** How far before a list, in elements, its heading may be. */
const LABEL_REACH = 25
const LEAST_SCORE = 12
const SOUND_SCORE = 40

const clipped = (text: string, length: number) =>
  text.length > length
    ? `${[...text]
        .slice(0, length - 1)
        .join('')
        .trimEnd()}…`
    : text

function headingBefore(page: Page, first: Element): string | undefined {
  const { elements } = page.tree
  const at = firstIndex(elements, ({ start }) => start >= first.start)
  const before = elements.slice(Math.max(0, at - LABEL_REACH), at)
  const heading = before.findLast((element) => isHeading(element) && element.end <= first.start)
  // A heading with a link is a story's, or the site's name.
  const isLinked = heading && (closest(heading, isLink) ?? elementsIn(page, spanOf(heading)).find(isLink))
  return heading && !isLinked ? clipped(lineOf(page, spanOf(heading)), LABEL_LENGTH) : undefined
}

const summaryOf = (headlines: string[]) => ({
  count: headlines.length,
  headlines: headlines.slice(0, MOST_HEADLINES).map((text) => clipped(text, HEADLINE_LENGTH)),
})

function aboutOf(page: Page, first: Element, mark: string, noun: string, headlines: string[]): CandidateList {
  return {
    id: Buffer.from(digest(slotOf(first), mark), 'base64url').toString('hex', 0, 3),
    label: headingBefore(page, first) || noun,
    ...summaryOf(headlines),
  }
}

/** The text of a page outside its margins. */
function contentChars({ page, survey }: Leads): number {
  const texts = page.tree.elements.flatMap((element) => {
    const { prominence, isUnread } = survey.of(element)
    return prominence < 1 || isUnread ? [] : element.children.filter(({ type }) => type === 'text')
  })
  return amountsOf(survey, texts).chars || 1
}

const likelyOf = (kin: Kin[]) => kin.flatMap(({ leads, isLikely }) => (isLikely ? leads : []))

function linksList({ page }: Leads, block: Block, blocks: Block[], pageChars: number): List[] {
  const { teasers, score, datedShare, prominence } = block
  const [first] = teasers
  if (!first) return []
  const kin = kinOf(block, blocks)
  const likely = likelyOf(kin)
  const noun = shareOf(likely, ({ url }) => isDocument(url)) > 0.5 ? 'Documents' : 'Articles'
  const texts = likely.map(({ text }) => text)
  const isDated = datedShare >= 0.5
  return [
    {
      kind: 'links',
      block,
      kin,
      about: aboutOf(page, first.anchor.element, first.lead.form.key, noun, texts),
      isDated,
      isSound: isDated ? score >= LEAST_SCORE : score >= SOUND_SCORE && prominence > 0.5 && likely.length > 1,
      textShare: Math.min(1, sum(teasers.map((each) => (each.prominence < 1 ? 0 : each.chars))) / pageChars),
      score,
    },
  ]
}

function recordsList({ page, survey }: Leads, region: Region, pageChars: number, block?: Block): List[] {
  const first = region.entries[0]?.nodes[0]
  if (!first) return []
  const amounts = region.entries.map(({ nodes }) => amountsOf(survey, nodes))
  const isDated = shareOf(amounts, ({ stamps }) => stamps > 0) >= 0.7
  const textShare = Math.min(1, sum(amounts.map(({ chars }) => chars)) / pageChars)
  const texts = block?.teasers.map(({ lead }) => lead.text) ?? region.records.map((record) => lineOf(page, record))
  const worth = Math.min(60, mean(texts.map(charsOf))) * (isDated ? 2 : 0.3) * textShare
  const score = block?.score ?? worth * Math.sqrt(Math.min(amounts.length, 30)) * survey.of(first).prominence
  const about = aboutOf(page, first, 'records', block ? 'Links to other sites' : 'Messages', texts)
  const isSound = region.isMain && textShare >= 0.4 && (isDated || (!!block && amounts.length >= 5))
  return [{ kind: 'records', region, about, isDated, isSound, textShare, score }]
}

/** A list as it is when chosen by name: without the links that are another list's own, or a better list's kin. */
export function apartFrom(lists: List[], list: List): List {
  if (list.kind !== 'links') return list
  const all = lists.filter((each) => each.kind === 'links')
  const claims = [
    ...[list, ...all].map((each) => ({ each, leads: each.block.teasers.map(({ lead }) => lead) })),
    ...all.map((each) => ({ each, leads: likelyOf(each.kin) })),
    ...all.map((each) => ({ each, leads: each.kin.flatMap(({ leads }) => leads) })),
  ]
  const owners = new Map<Lead, List>()
  for (const { each, leads } of claims) for (const lead of leads) if (!owners.has(lead)) owners.set(lead, each)
  const kin = list.kin
    .map((each) => ({ ...each, leads: each.leads.filter((lead) => owners.get(lead) === list) }))
    .filter(({ leads }) => leads.length > 0)
  return { ...list, kin, about: { ...list.about, ...summaryOf(likelyOf(kin).map(({ text }) => text)) } }
}

/** The lists that a page's feed could be made of. A block that a better list takes in is not one of its own. */
export function listingOf(page: Page): Listing {
  const leads = leadsOf(page)
  const regions = findRegions(page)
  const blocks = blocksOf(leads, regions)
  const pageChars = contentChars(leads)
  const lists: List[] = []
  const taken = new Set<unknown>()
  for (const block of blocks) {
    if (lists.length >= MOST_LISTS) break
    // Titles of a word or two score next to nothing, yet may be all that the page's content holds.
    const isLastHope = lists.length === 0 && block.isOnSite && block.prominence === 1 && block.teasers.length > 2
    if (block.score < LEAST_SCORE && !isLastHope) continue
    const isNew = shareOf(block.teasers, ({ lead }) => taken.has(lead)) <= 0.5
    if (!isNew || (block.teasers.length < 2 && !block.teasers[0]?.anchor.inHeading)) continue
    if (block.isOnSite) lists.push(...linksList(leads, block, blocks, pageChars))
    else if (block.region) lists.push(...recordsList(leads, block.region, pageChars, block))
    const kin = lists.flatMap((list) => (list.kind === 'links' && list.block === block ? list.kin : []))
    const alike = kin.filter(({ standing, isLikely }) => standing !== 'aside' && isLikely).flatMap((each) => each.leads)
    for (const lead of [...block.teasers.map((teaser) => teaser.lead), ...alike]) taken.add(lead)
  }
  for (const region of regions.filter(({ kind, isMain }) => kind === 'posts' && isMain)) {
    const permalinks = lists.find((list) => list.kind === 'links' && list.block.region === region)
    for (const list of recordsList(leads, region, pageChars)) {
      lists.push(permalinks ? { ...list, score: Math.min(list.score, permalinks.score * 0.9) } : list)
    }
  }
  const ids = new Set<string>()
  const distinct = lists
    .sort((a, b) => b.score - a.score)
    .filter(({ about }) => !ids.has(about.id) && ids.add(about.id))
  return { leads, lists: distinct }
}
