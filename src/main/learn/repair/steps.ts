import { countsOf } from '../../../shared/counts'
import { maskOf } from '../../../shared/mask'
import type { StepObject } from '../../../shared/source/types'
import { cleanAddress } from '../../extract/address'
import type { Settings } from '../../extract/context'
import { closest, type Element } from '../../page/nodes'
import { decodePage, type PageBytes } from '../../page/page'
import { holds } from '../../page/span'
import { foldersAbove, pageKey } from '../suggest/addresses'
import { type Lead, type Leads, leadsOf, slotOf } from '../suggest/leads'
import { type Aim, referredTo, stepOf } from '../suggest/step'

/** The outermost folder that names a section, rather than a year. */
export const sectionOf = (url: string): string =>
  foldersAbove(url)
    .map((folder) => new URL(folder).pathname.replace(/\/\d+(?=\/)/g, ''))
    .sort((a, b) => b.length - a.length)[0] ?? '/'

function maskFor({ all }: Leads, isWanted: (lead: Lead) => boolean, isHarmless = isWanted): string | null {
  const urlsOf = (passes: (lead: Lead) => boolean) => all.filter(passes).map(({ url }) => cleanAddress(url))
  return maskOf(
    urlsOf(isWanted),
    urlsOf((lead) => !isHarmless(lead)),
  )
}

/** Steps for a part of a list: the folders that its known items are in, and the box that holds them. */
export function narrowings(leads: Leads, listed: Lead[], knownLeads: Lead[]): StepObject[] {
  const sections = new Set(knownLeads.map(({ url }) => sectionOf(url)))
  const isInside = ({ url }: Lead) => sections.has(sectionOf(url))
  const mask = !listed.every(isInside) && maskFor(leads, (lead) => isInside(lead) && listed.includes(lead), isInside)

  const isIn = (box: Element) => (lead: Lead) => lead.anchors.some(({ element }) => holds(box, element))
  const box = closest(knownLeads[0]?.anchors[0]?.element ?? null, (each) => knownLeads.every(isIn(each)))
  const boxed = box && knownLeads.length > 1 ? listed.filter(isIn(box)) : listed
  const found =
    boxed.length < listed.length ? stepOf([{ leads, wanted: new Set(boxed), harmless: new Set() }]) : undefined
  return [...(mask ? [{ links: mask }] : []), ...(found?.step.css ? [found.step] : [])]
}

/** Some links, and the others that have an address like theirs and stand in a place that several of them do. */
export function linksLike({ all }: Leads, examples: Lead[]): Set<Lead> {
  const slotsOf = ({ anchors }: Lead) => [...new Set(anchors.map(({ element }) => slotOf(element)))]
  const uses = countsOf(examples.flatMap(slotsOf))
  const forms = new Set(examples.map(({ form }) => form.key))
  const isAlike = (lead: Lead) =>
    lead.mayBeStory && forms.has(lead.form.key) && slotsOf(lead).some((slot) => (uses.get(slot) ?? 0) > 1)
  return new Set([...examples, ...all.filter(isAlike)])
}

export interface Wanted {
  pages: { bytes: PageBytes; urls: string[] }[]
  /** For sections: a selector may reach them by way of today's stories, and miss one tomorrow. */
  prefersMask: boolean
  settings: Settings
}

/** The step that takes just these links from each of some pages, if there is one. */
export function stepTo({ pages, prefersMask, settings }: Wanted): StepObject | null {
  const [first, ...rest] = pages.map(({ bytes, urls }): Aim => {
    const leads = leadsOf(decodePage(bytes, settings.encoding))
    const keys = new Set(urls.map(pageKey))
    return { leads, wanted: new Set(leads.all.filter(({ key }) => keys.has(key))), harmless: new Set() }
  })
  if (!first) return null
  const mask = prefersMask && maskFor(first.leads, (lead) => first.wanted.has(lead))
  const found = mask ? undefined : stepOf([first, ...rest])
  if (!found) return mask ? { links: mask } : null
  const referred = referredTo(first.leads, first.wanted)
  return found.missed.length === 0 && found.strays.every((lead) => referred.includes(lead)) ? found.step : null
}
