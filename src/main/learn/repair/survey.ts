import { shareOf } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import type { StepObject } from '../../../shared/source/types'
import { dateInAddress } from '../../extract/automatic/published'
import { contextOf, type Settings } from '../../extract/context'
import { followStep, type Link } from '../../extract/links'
import { wallKindOf } from '../../extract/walls'
import { decodePage, type Page, type PageBytes } from '../../page/page'
import { wholePage } from '../../page/span'
import { lineOf, squeezed } from '../../page/text'
import { isHome, pageKey } from '../suggest/addresses'
import { sampleOrder } from '../suggest/kin'
import { type Lead, type Leads, slotOf } from '../suggest/leads'
import { apartFrom, type List, listingOf } from '../suggest/lists'
import { PROBE_COUNT } from '../suggest/overview'
import { nextAddressOf } from '../suggest/pager'
import { referredTo, stepOf } from '../suggest/step'
import { forwardOf, waysDown } from '../suggest/ways'
import { type Entry, type Fit, fitOf, isFitting } from './fit'
import { type Known, type Name, namesakeTest, namesOf, recogniser } from './known'
import { linksLike, narrowings } from './steps'

/** A list of links that a path could take. */
export interface Offer extends Pick<List, 'isSound' | 'isDated'> {
  /** Null for one that only the known links in it show to be a list. */
  listId: string | null
  /** Without the links that are another list's own. */
  isApart: boolean
  /** Set where the archive has decided which links it takes. */
  step?: StepObject
  entries: Entry[]
  samples: string[]
  fit: Fit
}

/** What a page has for a repair. Plain data. */
export interface Survey {
  /** What stands in the page's place, if it is an error page or a wall. */
  wall: ReturnType<typeof wallKindOf>
  /** How many known items it names. */
  knownCount: number
  /** Best first. */
  offers: Offer[]
  next: string | null
  forward: string | null
  ways: string[]
  /** Its links to pages of the site that are no known items, in groups that are marked up alike. */
  menus: string[][]
}

export interface Surveyed {
  bytes: PageBytes
  known: Known[]
  /** Links that the source took before, and whose pages could not be read. */
  tried: Name[]
  settings: Settings
}

const LEAST_LABELS = 3
const MOST_SAMPLES = 12
const OPENING_LENGTH = 60

/** Links as the entries of a list. */
export function entriesOf(links: Link[], known: Known[], tried: Name[]): Entry[] {
  const [rankOf, triedOf] = [recogniser(namesOf(known)), recogniser(tried)]
  const isNamesake = namesakeTest(known)
  return links.map((link) => {
    const shown = link.entry?.core.published ?? link.entry?.listed?.date
    const iso = shown && !shown.isRelative && /\d{4}/.test(shown.printed) ? shown.iso : undefined
    const dateMs = Date.parse(iso ?? dateInAddress(link.url, { nowMs: Number.MAX_SAFE_INTEGER })?.iso ?? '')
    return {
      url: link.url,
      rank: rankOf(link),
      wasTried: triedOf(link) !== undefined || isNamesake(link.headline),
      dateMs: Number.isNaN(dateMs) ? undefined : dateMs,
    }
  })
}

function offersOf(page: Page, { known, tried, settings }: Surveyed, leads: Leads, lists: List[]): Offer[] {
  const context = contextOf(page, settings, {})
  const rankOf = recogniser(namesOf(known))
  const rankOfLead = ({ url, anchors }: Lead) =>
    anchors.map(({ text }) => rankOf({ url, headline: text })).find((rank) => rank !== undefined)
  const ranks = new Map(leads.all.map((lead) => [lead.key, rankOfLead(lead)]))
  const entriesOfStep = (step: StepObject) =>
    entriesOf(followStep(context, step, []).links, known, tried).map((entry) => ({
      ...entry,
      rank: entry.rank ?? ranks.get(pageKey(entry.url)),
    }))

  function offerOf(list: List, isApart: boolean): Offer[] {
    if (list.kind !== 'links') return []
    const taken = new Set(list.kin.flatMap((kin) => (kin.isLikely && kin.standing !== 'aside' ? kin.leads : [])))
    const own = list.block.teasers.map(({ lead }) => lead).filter((lead) => taken.has(lead))
    const listed = [...new Set([...own, ...taken])]
    const step = stepOf([
      { leads, wanted: taken, harmless: new Set(leads.all.filter(({ mayBeStory }) => mayBeStory)) },
    ])?.step
    const dated = new Map((step ? entriesOfStep(step) : []).map((entry) => [pageKey(entry.url), entry]))
    const entries = listed.map(({ key, url }) => dated.get(key) ?? { url, rank: ranks.get(key) })
    const { about, isSound, isDated } = list
    const samples = sampleOrder(list.kin, PROBE_COUNT)
      .slice(0, MOST_SAMPLES)
      .map(({ url }) => url)
    const whole = { listId: about.id, isApart, isSound, isDated, entries, samples, fit: fitOf(entries, known) }
    const knownLeads = listed.filter(({ key }) => ranks.get(key) !== undefined)
    const parts = (knownLeads.length > 0 && !isApart ? narrowings(leads, listed, knownLeads) : []).map((narrow) => {
      const part = entriesOfStep(narrow).filter(({ url }) => listed.some(({ key }) => key === pageKey(url)))
      return { ...whole, step: narrow, entries: part, fit: fitOf(part, known) }
    })
    return [whole, ...parts.filter(({ fit }) => isFitting(fit))]
  }

  function labelledOffer(): Offer[] {
    const wanted = linksLike(
      leads,
      leads.all.filter(({ key }) => ranks.get(key) !== undefined),
    )
    const step = stepOf([{ leads, wanted, harmless: new Set(referredTo(leads, wanted)) }])?.step
    const entries = step ? entriesOfStep(step) : []
    const fit = fitOf(entries, known)
    const offer = { listId: null, isApart: false, isSound: false, isDated: false, step, entries, samples: [], fit }
    return fit.knownCount >= LEAST_LABELS ? [offer] : []
  }

  const offers = lists.flatMap((list) => {
    const [whole, apart] = [list, apartFrom(lists, list)]
    return [...offerOf(whole, false), ...(apart.about.count < whole.about.count ? offerOf(apart, true) : [])]
  })
  const knownCount = [...ranks.values()].filter((rank) => rank !== undefined).length
  const isCovered = knownCount < LEAST_LABELS || offers.some(({ fit }) => isFitting(fit))
  return isCovered ? offers : [...offers, ...labelledOffer()]
}

function menusOf({ all }: Leads, known: Known[]): string[][] {
  const rankOf = recogniser(namesOf(known))
  const others = all.filter(
    ({ isOnSite, url, text }) => isOnSite && !isHome(url) && rankOf({ url, headline: text }) === undefined,
  )
  const links = others.flatMap(({ url, anchors }) => anchors.map(({ element }) => ({ url, slot: slotOf(element) })))
  const groups = [...groupBy(links, ({ slot }) => slot).values()].map((group) => [
    ...new Set(group.map(({ url }) => url)),
  ])
  const stories = new Set(others.filter(({ text }) => text.length > 40).map(({ url }) => url))
  return groups.filter((urls) => shareOf(urls, (url) => stories.has(url)) < 0.5)
}

export function surveyPage(input: Surveyed): Survey {
  const { bytes, known, settings } = input
  const page = decodePage(bytes, settings.encoding)
  const { leads, lists } = listingOf(page)
  const text = squeezed(lineOf(page, wholePage(page)))
  const names = known.map(({ values }) => squeezed(values.title ?? values.text?.slice(0, OPENING_LENGTH)))
  const knownCount = names.filter((name) => name && text.includes(name)).length
  return {
    wall: knownCount === 0 ? wallKindOf(page) : null,
    knownCount,
    offers: offersOf(page, input, leads, lists),
    next: nextAddressOf(leads),
    forward: forwardOf(page),
    ways: waysDown(leads, []),
    menus: menusOf(leads, known),
  }
}
