import { shareOf } from '../records/counts'
import { isHome } from './addresses'
import type { Block } from './blocks'
import type { Kin } from './kin'
import { type Lead, type Leads, leadsOf, slotOf } from './leads'

import { kinshipTo, type Sample } from './samples'
import { type Aim, referredTo } from './step'

/** A list this long has all its section's recent stories. */
const FULL_LIST = 10

const placesOf = ({ key, anchors }: Lead) => anchors.map(({ element }) => `${key} ${slotOf(element)}`)

/** Settles the doubtful links by their samples. Gives what to take from the page, and the samples that are articles. */
export function firstAim(
  leads: Leads,
  kin: Kin[],
  samples: Sample[],
  isPaged: boolean,
): { aim: Aim; articles: Sample[] } {
  const samplesOf = ({ leads: members }: Kin) => samples.filter(({ lead }) => members.includes(lead))
  const own = kin[0] ? samplesOf(kin[0]) : []
  const isKin = kinshipTo(own.length > 0 ? own : samples)
  const listedCount = kin.flatMap((each) => (each.standing === 'listed' ? each.leads : [])).length
  // What the articles have too is a menu or, with addresses like the list's, the whole site's stories. A section with
  // enough of its own does without those.
  const isSection = !isHome(leads.page.url) && (isPaged || listedCount >= FULL_LIST)
  const everywhere = new Set(own.slice(0, 2).flatMap(({ page }) => leadsOf(page).all.flatMap(placesOf)))
  const mainForm = kin[0]?.leads[0]?.form.key
  const isFurniture = ({ leads: members, standing }: Kin) =>
    (members[0]?.form.key === mainForm ? isSection && standing !== 'listed' : true) &&
    shareOf(members, (lead) => placesOf(lead).every((place) => everywhere.has(place))) > 0.5
  const taken = kin.filter((each, at) => {
    if (at === 0 || isFurniture(each)) return at === 0
    const tried = samplesOf(each)
    return tried.length > 0 ? shareOf(tried, (sample) => isKin(sample, each.standing)) >= 0.5 : each.isLikely
  })
  const wanted = new Set(taken.flatMap((each) => each.leads))
  const known = new Set(kin.flatMap((each) => each.leads))
  const harmless = new Set(referredTo(leads, wanted).filter((lead) => !known.has(lead)))
  const articles = samples.filter((sample) => wanted.has(sample.lead) && isKin(sample, 'listed'))
  return { aim: { leads, wanted, harmless }, articles }
}

/** On the next page, the links that stand where the list's do; undefined if it has no new ones. */
export function secondAim(first: Aim, block: Block, leads: Leads): Aim | undefined {
  const slots = new Set(block.teasers.map(({ anchor }) => slotOf(anchor.element)))
  const known = new Set([...first.wanted].map(({ key }) => key))
  const listed = new Set(block.teasers.map(({ lead }) => lead.key))
  const forms = new Set([...first.wanted].map(({ form }) => form.key))
  const isListed = ({ anchors, isOnSite, mayBeStory, form }: Lead) =>
    isOnSite &&
    mayBeStory &&
    anchors.some(({ element, inHeading }) => slots.has(slotOf(element)) && (inHeading || forms.has(form.key)))
  const wanted = new Set(leads.all.filter((lead) => isListed(lead) && !listed.has(lead.key)))
  const harmless = new Set([...referredTo(leads, wanted), ...leads.all.filter(({ key }) => known.has(key))])
  return wanted.size > 0 ? { leads, wanted, harmless } : undefined
}
