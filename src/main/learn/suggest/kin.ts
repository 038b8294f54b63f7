import { groupBy } from '../../../shared/group-by'
import { shareOf } from '../records/counts'
import { charsOf } from '../records/survey'
import { isDocument, slugWordCount } from './addresses'
import type { Block, Teaser } from './blocks'
import type { Lead } from './leads'

/** Links that are taken or left together, since they have one form of address and one standing on the page. */
export interface Kin {
  leads: Lead[]
  /** `listed` in the list itself, `featured` elsewhere in the page's content, `aside` in its margins. */
  standing: 'listed' | 'featured' | 'aside'
  /** Whether to take them if no sample says otherwise. */
  isLikely: boolean
}

const HEADLINE_CHARS = 20
const MOST_DOUBTS = 3

const readsAsHeadline = ({ lead, anchor, isDated }: Teaser) =>
  anchor.inHeading || isDated || charsOf(lead.text) >= HEADLINE_CHARS || slugWordCount(lead.url) > 2

/** A list's links and those that may belong with them. The first is the list's own commonest form. */
export function kinOf(list: Block, blocks: Block[]): Kin[] {
  const listed = list.teasers.map(({ lead }) => lead)
  const byForm = [...groupBy(listed, ({ form }) => form.key).values()].sort((a, b) => b.length - a.length)
  const kin = byForm.map((leads): Kin => ({ leads, standing: 'listed', isLikely: true }))
  const forms = new Set(listed.map(({ form }) => form.key))
  const own = new Set(listed)
  const seen = new Set(listed)

  for (const block of blocks.filter(({ isOnSite }) => isOnSite)) {
    const sharedCount = block.teasers.filter(({ lead }) => own.has(lead)).length
    // Such as "recent posts", or the same list read by its pictures.
    const goesOn = sharedCount >= Math.max(2, Math.min(own.size, block.teasers.length) * 0.6)
    const isContent = block.prominence >= list.prominence * 0.8
    const fresh = block.teasers.filter(({ lead }) => !seen.has(lead))
    for (const teasers of groupBy(fresh, ({ lead }) => lead.form.key).values()) {
      const { key = '', mark = 'none' } = teasers[0]?.lead.form ?? {}
      const isKnown = forms.has(key)
      const isTeased = isContent && shareOf(teasers, ({ anchor }) => anchor.inHeading || block.region?.isMain) > 0.5
      const isMarked = isKnown && (mark === 'number' || (mark === 'folder' && shareOf(teasers, readsAsHeadline) > 0.7))
      const isPictured = isContent && isKnown && !block.region && teasers.every(({ lead }) => lead.anchors.length > 1)
      if (!(isMarked || isTeased || goesOn || (isPictured && teasers.every(readsAsHeadline)))) continue
      const isDated = shareOf(teasers, (teaser) => teaser.isDated) > 0.5
      const leads = teasers.map(({ lead }) => lead)
      for (const lead of leads) seen.add(lead)
      const isLikely = isMarked || (goesOn && isKnown) || (isTeased && isDated && (isKnown || mark === 'number'))
      kin.push({ leads, standing: isContent ? 'featured' : 'aside', isLikely })
    }
  }
  return kin
}

/** Every entry once, in an order whose every beginning is spread over the list: first, last, middle, quarters… */
function spread<T>(list: T[]): T[] {
  const places = new Set([0, list.length - 1])
  for (let parts = 2; parts < list.length * 2; parts *= 2) {
    for (let part = 1; part < parts; part += 2) places.add(Math.floor((part * list.length) / parts))
  }
  return [...places].flatMap((at) => list[at] ?? [])
}

/** The list's own links come first, then one of each doubtful kin, so that a few samples already tell much. */
export function sampleOrder([core, ...others]: Kin[], leadingCount: number): Lead[] {
  const pagesFirst = (leads: Lead[]) => leads.toSorted((a, b) => +isDocument(a.url) - +isDocument(b.url))
  const own = spread(core?.leads ?? [])
  const isInDoubt = ({ leads, standing, isLikely }: Kin) =>
    !isLikely || standing === 'listed' || leads[0]?.form.mark !== 'number'
  const doubts = others
    .filter((kin) => isInDoubt(kin) && !kin.leads.every(({ url }) => isDocument(url)))
    .slice(0, MOST_DOUBTS)
    .flatMap(({ leads }) => leads[0] ?? [])
  const rest = pagesFirst(spread(others.filter(({ isLikely }) => isLikely).flatMap(({ leads }) => leads)))
  return [...new Set([...own.slice(0, leadingCount), ...doubts, ...own.slice(leadingCount), ...rest])]
}
