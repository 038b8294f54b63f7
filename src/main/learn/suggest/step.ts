import { bestOf, shareOf } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import { maskOf, maskTest } from '../../../shared/mask'
import type { StepObject } from '../../../shared/source/types'
import { cleanAddress } from '../../extract/address'
import { mainLink } from '../../extract/main-link'
import type { Element } from '../../page/nodes'
import { selectAll, selectOne } from '../../page/select'
import { holds, spanOf, wholePage } from '../../page/span'
import { isQuotable, linkSelectorsFor } from '../rules/link-selectors'
import { quoted } from '../rules/selector'
import { slugWordCount } from './addresses'
import { type Lead, type Leads, slotOf } from './leads'

/** What a step should take from one page of a listing. */
export interface Aim {
  leads: Leads
  wanted: Set<Lead>
  /** Other stories, such as those that a text refers to: no loss and no harm. */
  harmless: Set<Lead>
}

export interface FoundStep {
  step: StepObject
  /** The links of the first page that it should not take, and those that it should. */
  strays: Lead[]
  missed: Lead[]
}

const MOST_SLOTS = 8
const MOST_SELECTORS_OF_SLOT = 60
const MOST_ALTERNATIVES = 4
const LONGEST_PLAIN_MASK = 70

/** The links of other stories: in a sentence, and with an address like the wanted ones'. */
export function referredTo({ all }: Leads, wanted: Set<Lead>): Lead[] {
  const forms = new Set([...wanted].map(({ form }) => form.key))
  return all.filter(
    ({ form, url, mayBeStory, anchors }) =>
      mayBeStory &&
      forms.has(form.key) &&
      (form.mark === 'number' || slugWordCount(url) > 2) &&
      anchors.every(({ role }) => role !== 'page'),
  )
}

function takenBy({ page, all, byElement }: Leads, { css, links }: StepObject): Set<Lead> {
  if (links !== undefined) {
    const matches = maskTest(links)
    return new Set(all.filter(({ url }) => matches(url) || matches(cleanAddress(url))))
  }
  const found = selectAll(page, css ?? '', wholePage(page)).flatMap((element) => mainLink(page, spanOf(element)) ?? [])
  return new Set(found.flatMap((link) => byElement.get(link)?.lead ?? []))
}

const straysOf = ({ wanted, harmless }: Aim, taken: Set<Lead>) =>
  [...taken].filter((lead) => !wanted.has(lead) && !harmless.has(lead))

function selectorsOf({ wanted }: Aim): string[] {
  const anchors = [...wanted].flatMap((lead) => lead.anchors)
  const slots = [...groupBy(anchors, ({ element }) => slotOf(element)).values()]
  // A headline is there in every entry; a picture or a "read more" may not be.
  const worthOf = (slot: typeof anchors) =>
    new Set(slot.map(({ text }) => text)).size * (1 + shareOf(slot, ({ inHeading }) => inHeading))
  const likeliest = slots.sort((a, b) => worthOf(b) - worthOf(a)).slice(0, MOST_SLOTS)
  const selectors = likeliest.flatMap((slot) => {
    const middle = slot[slot.length >> 1]
    if (!middle) return []
    const words = middle.text.replace(/[^\p{L}\p{M}]+$/u, '')
    const isCaption = slot.length > 1 && isQuotable(words) && slot.every(({ text }) => text === middle.text)
    const byWords = isCaption ? [`a:contains(${quoted(words)})`] : []
    return [...linkSelectorsFor(middle.element).slice(0, MOST_SELECTORS_OF_SLOT), ...byWords]
  })
  return [...new Set(selectors)]
}

const holdsSeveral = (box: Element | undefined, leads: Set<Lead>) =>
  !!box && [...leads].filter(({ anchors }) => anchors.some(({ element }) => holds(box, element))).length > 1

/** Takes any link in a box of several entries, or in a paragraph, and so also whatever tomorrow's text refers to. */
function isLoose(css: string, { leads: { page }, wanted }: Aim): boolean {
  const [, box] = /^(\S+) a$/.exec(css) ?? []
  if (!box || /^h\d$/.test(box)) return /(?:^| )(?:p|div) > a$/.test(css)
  return holdsSeveral(selectOne(page, box, wholePage(page)), wanted)
}

/** A box around the whole list gives one of its links, by chance. */
function isWholeList(css: string, { leads: { page }, wanted }: Aim): boolean {
  const [first, second] = selectAll(page, css, wholePage(page))
  return !second && holdsSeveral(first, wanted)
}

/** Few selectors that together take the wanted links. A stray costs as much as two links that are missed. */
function coveringSelectors(aims: Aim[], selectors: string[]): string[] {
  const options = selectors.map((css) => {
    const taken = aims.map((aim) => [aim, takenBy(aim.leads, { css })] as const)
    return {
      css,
      hits: taken.flatMap(([{ wanted }, leads]) => [...leads].filter((lead) => wanted.has(lead))),
      cost: taken.reduce((sum, [aim, leads], at) => sum + straysOf(aim, leads).length * (at === 0 ? 2 : 0.5), 0),
    }
  })
  const left = new Set(aims.flatMap(({ wanted }) => [...wanted]))
  const gainOf = ({ hits, cost }: (typeof options)[number]) => hits.filter((lead) => left.has(lead)).length - cost
  const chosen: string[] = []
  while (chosen.length < MOST_ALTERNATIVES) {
    const best = bestOf(options, gainOf)
    if (!best || gainOf(best) <= 0) break
    chosen.push(best.css)
    for (const lead of best.hits) left.delete(lead)
  }
  return chosen
}

function maskOfAims(aims: Aim[]): string | null {
  const urlsOf = (leads: Iterable<Lead>) => [...leads].map(({ url }) => cleanAddress(url))
  return maskOf(
    aims.flatMap(({ wanted }) => urlsOf(wanted)),
    aims.flatMap((aim) => urlsOf(straysOf(aim, new Set(aim.leads.all)))),
  )
}

/** One that takes the stories by their date or number will also fit whatever comes next, and outlive a redesign. */
function isLasting(mask: string, { leads: { page } }: Aim): boolean {
  const ownFolder = new URL(page.url).pathname
  const folders = mask.replace(/\[[^\]]*\]|\\\.\w+/g, '').match(/\p{L}{2,}/gu) ?? []
  // Today's stories may all be from one section, whose folder would then stand in the mask.
  const namesSection = folders.some((name) => !ownFolder.includes(name) && !/^(?:blog|news|posts?)$/.test(name))
  return mask.includes('\\d') && !mask.includes('$|') && !namesSection
}

/** Where whole texts stand in a listing, tomorrow's may refer to another site's story with an address like ours. */
const quotesOthers = ({ leads }: Aim) =>
  leads.all.some(
    ({ isOnSite, anchors }) =>
      !isOnSite && anchors.some(({ role, element }) => role === 'prose' && leads.survey.of(element).prominence === 1),
  )

/** The plainest step that takes what is wanted of a listing's first pages, or else the one that errs least. */
export function stepOf(aims: [Aim, ...Aim[]]): FoundStep | undefined {
  const [first] = aims
  const mask = maskOfAims(aims)
  const candidates = [...new Set(aims.flatMap(selectorsOf))].filter((css) => !isWholeList(css, first))
  const tight = coveringSelectors(
    aims,
    candidates.filter((css) => !isLoose(css, first)),
  )
  const isExact = (aim: Aim) => {
    const taken = takenBy(aim.leads, { css: tight.join() })
    return straysOf(aim, taken).length === 0 && [...aim.wanted].every((lead) => taken.has(lead))
  }
  const selectors = tight.length > 0 && aims.every(isExact) ? tight : coveringSelectors(aims, candidates)
  const byMask = mask === null ? [] : [{ links: mask }]
  const byCss = selectors.length === 0 ? [] : [{ css: selectors.join(', ') }]
  const isMarked = [...first.wanted].every(({ form }) => form.mark !== 'none')
  const isOneNamedSelector = selectors.length === 1 && /[.#[]|article|h\d/.test(selectors.join())
  const isPlain = mask !== null && mask.length <= LONGEST_PLAIN_MASK && !/\(\?!|^\^/.test(mask)
  const prefersMask =
    isPlain && !aims.some(quotesOthers) && (isLasting(mask, first) || (isMarked && !isOneNamedSelector))
  const tried = (prefersMask ? [...byMask, ...byCss] : [...byCss, ...byMask]).map((step): FoundStep => {
    const taken = takenBy(first.leads, step)
    return { step, strays: straysOf(first, taken), missed: [...first.wanted].filter((lead) => !taken.has(lead)) }
  })
  return bestOf(tried, ({ strays, missed }) => -2 * strays.length - missed.length)
}
