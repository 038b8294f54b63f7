import { shareOf } from '../../../shared/counts'
import { closest } from '../../page/nodes'
import { isHome } from './addresses'
import type { Block } from './blocks'
import type { Kin } from './kin'
import { type Lead, type Leads, leadsOf, slotOf } from './leads'
import { hasOwnDate, kinshipTo, type Sample } from './samples'
import { type Aim, referredTo } from './step'

/** A list this long has all its section's recent stories. */
const FULL_LIST = 10

const placesOf = ({ key, anchors }: Lead) => anchors.map(({ element }) => `${key} ${slotOf(element)}`)

const placesOn = (samples: Sample[]) =>
  new Set(samples.slice(0, 2).flatMap((sample) => leadsOf(sample.page).all.flatMap(placesOf)))

const holdersOf = ({ anchors }: Lead) =>
  anchors.map(({ element }) => closest(element, ({ name }) => name === 'ul' || name === 'ol') ?? element.parent)

/** A menu may be marked up as the list is. Its links recur on the articles, and lead to pages with no date. */
function menuAmong(recurring: Set<Lead>, samples: Sample[]): Set<Lead> {
  const others = samples.filter(({ lead }) => !recurring.has(lead))
  if (shareOf(others, hasOwnDate) <= 0.6) return new Set()
  const holdersOfAll = (some: Sample[]) => new Set(some.flatMap(({ lead }) => holdersOf(lead)))
  const ofPages = holdersOfAll(samples.filter((sample) => recurring.has(sample.lead) && !hasOwnDate(sample)))
  const ofStories = holdersOfAll(samples.filter(hasOwnDate))
  const isInMenu = (lead: Lead) => holdersOf(lead).every((holder) => ofPages.has(holder) && !ofStories.has(holder))
  return new Set([...recurring].filter(isInMenu))
}

/**
 * Tells the links that the site's other pages have in the same place. They are a menu or, with addresses like the
 * list's, the whole site's stories, which a section with enough of its own does without.
 */
function furnitureTest({ page }: Leads, kin: Kin[], onArticles: Set<string>, second?: Leads): (kin: Kin) => boolean {
  const listedCount = kin.flatMap((each) => (each.standing === 'listed' ? each.leads : [])).length
  const isSection = !isHome(page.url) && (!!second || listedCount >= FULL_LIST)
  const onSecond = new Set(second?.all.flatMap(placesOf))
  return ({ leads, standing }) => {
    const isStories = leads[0]?.form.key === kin[0]?.leads[0]?.form.key
    if (isStories && (!isSection || standing === 'listed')) return false
    // A section may feature its own story above each of its pages.
    const recurs = (place: string) => onArticles.has(place) || (standing === 'aside' && onSecond.has(place))
    return shareOf(leads, (lead) => placesOf(lead).every(recurs)) > 0.5
  }
}

/** Settles the doubtful links by their samples. Gives what to take from the page, and the samples that are articles. */
export function firstAim(
  leads: Leads,
  kin: Kin[],
  samples: Sample[],
  second?: Leads,
): { aim: Aim; articles: Sample[]; isMenu: boolean } {
  const listed = kin[0]?.leads ?? []
  const onArticles = placesOn(listed.flatMap((lead) => samples.filter((sample) => sample.lead === lead)))
  const known = new Set(kin.flatMap((each) => each.leads))
  const recurring = new Set([...known].filter((lead) => placesOf(lead).every((place) => onArticles.has(place))))
  const menu = menuAmong(recurring, samples)
  const byLead = new Map(samples.filter(({ lead }) => !menu.has(lead)).map((sample) => [sample.lead, sample]))
  const samplesOf = (each: Kin) => each.leads.flatMap((lead) => byLead.get(lead) ?? [])
  const own = kin.slice(0, 1).flatMap(samplesOf)
  const isKin = kinshipTo(own.length > 0 ? own : samples)
  const isFurniture = furnitureTest(leads, kin, onArticles, second)
  const belongs = (each: Kin) => {
    const tried = samplesOf(each)
    // The list does not vouch for links that read like none of its headlines.
    const standing = each.isLikely ? each.standing : 'featured'
    return tried.length > 0 ? shareOf(tried, (sample) => isKin(sample, standing)) >= 0.5 : each.isLikely
  }
  const taken = kin.filter((each, at) => at === 0 || (!isFurniture(each) && belongs(each)))
  const wanted = new Set(taken.flatMap((each) => each.leads).filter((lead) => !menu.has(lead)))
  const harmless = new Set(referredTo(leads, wanted).filter((lead) => !known.has(lead)))
  const articles = samples.filter((sample) => wanted.has(sample.lead) && isKin(sample, 'listed'))
  return { aim: { leads, wanted, harmless }, articles, isMenu: shareOf(listed, (lead) => recurring.has(lead)) > 0.8 }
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
