import { shareOf } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import type { Anchor } from '../records/anchors'
import { charsOf } from '../records/survey'
import { isDocument, slugWordCount } from './addresses'
import type { Block, Teaser } from './blocks'
import { type Lead, slotOf } from './leads'

/** Links that are taken or left together, since they have one form of address and one standing on the page. */
export interface Kin {
  leads: Lead[]
  /** `listed` in the list itself, `featured` elsewhere in the page's content, `aside` in its margins. */
  standing: 'listed' | 'featured' | 'aside'
  /** Whether to take them if no sample says otherwise. */
  isLikely: boolean
}

/** What a list's own links are like. */
interface Family {
  forms: Set<string>
  slots: Set<string>
  /** Blocks that have much of the list in them, such as "recent posts". */
  continuations: Set<Block>
}

const HEADLINE_CHARS = 20
const MOST_DOUBTS = 3
const RECENT_COUNT = 15

/** As the links of "latest comments" do. */
const leadsIntoPage = ({ element }: Anchor) => /#.*\d/.test(element.attribs.href ?? '')

const readsAsHeadline = ({ lead, anchor, isDated }: Teaser) =>
  anchor.inHeading || isDated || charsOf(lead.text) >= HEADLINE_CHARS || slugWordCount(lead.url) > 2

function isWithin({ teasers, region }: Block, { anchor: { element } }: Teaser): boolean {
  const spans = region?.records ?? teasers.map(({ anchor }) => anchor.element)
  return element.start >= (spans[0]?.start ?? 0) && element.start < (spans.at(-1)?.end ?? 0)
}

/** How some links of one form, in a block other than the list, stand to it; undefined if they are none of its kin. */
function relationOf(teasers: Teaser[], block: Block, list: Block, family: Family): Omit<Kin, 'leads'> | undefined {
  const most = (passes: (teaser: Teaser) => unknown) => shareOf(teasers, passes) > 0.5
  const { key = '', mark = 'none' } = teasers[0]?.lead.form ?? {}
  const isKnown = family.forms.has(key)
  const isContent = block.prominence >= list.prominence * 0.8
  const standing = isContent ? 'featured' : 'aside'
  if (isKnown && mark !== 'none' && most(readsAsHeadline)) return { standing, isLikely: true }

  const isDated = most((teaser) => teaser.isDated)
  const isInSlot = isContent && most(({ anchor }) => family.slots.has(slotOf(anchor.element)) && anchor.inHeading)
  if (isInSlot && (isKnown || isDated)) return { standing: 'listed', isLikely: true }

  if (family.continuations.has(block)) return { standing, isLikely: isKnown }

  // A slider or a list of earlier posts has bare links, and so has the text of a post inside the list.
  const isBeside = (teaser: Teaser) => isKnown && !isWithin(list, teaser)
  const isTeased = most(
    (teaser) =>
      teaser.anchor.inHeading ||
      block.region?.isMain ||
      (readsAsHeadline(teaser) && (teaser.lead.anchors.length > 1 || isBeside(teaser))),
  )
  // Among dated stories, an undated card with another kind of address promotes a standing page.
  const mayBeStory = isKnown || isDated || mark === 'number' || (list.datedShare < 0.5 && block.region?.isMain)
  const isHeadline = isKnown && most(({ anchor, lead }) => anchor.inHeading && slugWordCount(lead.url) > 2)
  if (!(isContent || isHeadline) || !isTeased || !mayBeStory) return undefined
  return { standing, isLikely: isContent && (isHeadline || (isDated && (isKnown || mark === 'number'))) }
}

/** A list's links and those that may belong with them. The first is the list's own commonest form. */
export function kinOf(list: Block, blocks: Block[]): Kin[] {
  const listed = list.teasers.map(({ lead }) => lead)
  const headlineCount = (teasers: Teaser[]) => teasers.filter(readsAsHeadline).length + teasers.length / 100
  const byForm = [...groupBy(list.teasers, ({ lead }) => lead.form.key).values()].sort(
    (a, b) => headlineCount(b) - headlineCount(a),
  )
  const kin = byForm.map(
    (teasers, at): Kin => ({
      leads: teasers.map(({ lead }) => lead),
      standing: 'listed',
      isLikely: at === 0 || shareOf(teasers, readsAsHeadline) > 0.5,
    }),
  )
  const seen = new Set(listed)
  const goesOn = ({ teasers }: Block) =>
    teasers.filter(({ lead }) => seen.has(lead)).length >= Math.max(2, Math.min(listed.length, teasers.length) * 0.6)
  const family: Family = {
    continuations: new Set(blocks.filter(goesOn)),
    forms: new Set(kin.flatMap(({ leads, isLikely }) => (isLikely ? leads.map(({ form }) => form.key) : []))),
    slots: new Set(list.teasers.map(({ anchor }) => slotOf(anchor.element))),
  }
  for (const block of blocks.filter(({ isOnSite }) => isOnSite)) {
    const fresh = block.teasers.filter(({ lead }) => !seen.has(lead) && !lead.anchors.every(leadsIntoPage))
    for (const teasers of groupBy(fresh, ({ lead }) => lead.form.key).values()) {
      const relation = relationOf(teasers, block, list, family)
      if (!relation) continue
      for (const { lead } of teasers) seen.add(lead)
      kin.push({ ...relation, leads: teasers.map(({ lead }) => lead) })
    }
  }
  return kin
}

/** Every entry once, in an order whose every beginning is spread over the list: first, last, middle, quarters… */
function inSpreadOrder<T>(list: T[]): T[] {
  const places = new Set([0, list.length - 1])
  for (let parts = 2; parts < list.length * 2; parts *= 2) {
    for (let part = 1; part < parts; part += 2) places.add(Math.floor((part * list.length) / parts))
  }
  return [...places].flatMap((at) => list[at] ?? [])
}

/** The list's own links come first, then one of each doubtful kin, so that a few samples already tell much. */
export function sampleOrder([core, ...others]: Kin[], leadingCount: number): Lead[] {
  // Tomorrow's articles will be most like the newest, which come first; in a list that runs forwards, last.
  const listed = core?.leads ?? []
  const own = inSpreadOrder(listed.slice(0, RECENT_COUNT)).toSpliced(leadingCount, 0, ...listed.slice(-1))
  const isInDoubt = ({ leads, standing, isLikely }: Kin) =>
    !isLikely || standing === 'listed' || leads[0]?.form.mark !== 'number'
  const doubts = others
    .filter((kin) => isInDoubt(kin) && !kin.leads.every(({ url }) => isDocument(url)))
    .slice(0, MOST_DOUBTS)
    .flatMap(({ leads }) => leads[0] ?? [])
  const rest = others.filter(({ isLikely }) => isLikely).flatMap(({ leads }) => leads.slice(0, RECENT_COUNT))
  return [...new Set([...own.slice(0, leadingCount), ...doubts, ...own.slice(leadingCount), ...rest])]
}
