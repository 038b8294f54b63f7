import { withoutAnchor } from '../../../shared/address'
import { type Problem, ProblemError } from '../../../shared/problem'
import { type Configurator, type DateOrder, type StepObject, startsOf, stepsOf } from '../../../shared/source/types'
import { cleanAddress, decoded } from '../../extract/address'
import { bestOf } from '../../learn/records/counts'
import type { Rules } from '../../learn/repair/fields'
import { type Entry, fitOf } from '../../learn/repair/fit'
import type { Known } from '../../learn/repair/known'
import { entriesOf } from '../../learn/repair/survey'
import { isHome, pageKey } from '../../learn/suggest/addresses'
import { type Found, findListing, isSentHome, isStillGood, offerOn, placesAround } from './listing'
import { movedAway, nothingKnown, walled } from './problems'
import { ownOffer, relearnHop } from './sections'
import { addressOfStart, hostOf, type Place, type Site } from './site'

/** A configurator's path on today's site. */
export interface Route {
  /** Set where the start page has moved. */
  start?: string | string[]
  steps: StepObject[]
  /** The pages that the last step is applied to; for messages, those that hold them. */
  places: Place[]
  /** What the last step takes there, where it leads to articles. */
  entries: Entry[]
  /** Rules for those articles, learned without the archive. */
  suggested: Rules & { dateOrder?: DateOrder }
  doubts: string[]
}

const MOST_STARTS = 4
const SAMPLE_COUNT = 6
const NO_KIND = { mask: undefined, links: undefined, css: undefined }

const isGone = ({ status }: Problem) => status === 404 || status === 410

/** The start pages that are still there. An outage, a wall and a move to another host end the attempt. */
async function openStarts(site: Site, starts: string[], known: Known[]): Promise<Place[]> {
  const places: Place[] = []
  for (const fetched of await site.fetchAll(starts.slice(0, MOST_STARTS))) {
    if ('problem' in fetched && !isGone(fetched.problem)) throw new ProblemError(fetched.problem)
    if (!('bytes' in fetched)) continue
    const place = await site.survey(fetched.url, fetched.bytes, known)
    const end = place.offers.length === 0 && place.forward ? place.forward : place.bytes.url
    if (hostOf(end) !== hostOf(place.url)) throw new ProblemError(movedAway(place.url, end))
    if (place.wall && place.wall !== 'missing') throw new ProblemError(walled(place.url))
    if (!place.wall) places.push(place)
  }
  return places
}

async function entriesTaken(site: Site, places: Place[], step: StepObject, known: Known[]): Promise<Entry[][]> {
  const listings = await Promise.all(places.map((place) => site.follow(place, { ...step, entry: undefined })))
  return listings.map(({ links }) => entriesOf(links, known, site.tried))
}

/** What a suggestion makes of a list, where it can make anything of it. */
async function draftOf(site: Site, { place, offer }: Found, wantsNext: boolean) {
  const urls = offer.step ? offer.entries.map(({ url }) => url) : offer.samples
  const samples = await site.fetchAll(urls.slice(0, SAMPLE_COUNT))
  const second = wantsNext && place.next ? await site.fetch(place.next) : undefined
  try {
    const { source } = await site.engine.pool.run('draft', {
      listing: place.bytes,
      listId: offer.listId,
      isNamed: offer.isApart,
      second: second && 'bytes' in second ? second.bytes : undefined,
      samples,
      settings: site.settings,
    })
    const [drafted] = source.configurators
    const [step] = drafted ? stepsOf(drafted) : []
    return (
      step && { step, suggested: { structure: drafted?.structure, entry: step.entry, dateOrder: source.dateOrder } }
    )
  } catch (error) {
    if (error instanceof ProblemError) return undefined
    throw error
  }
}

/** The step that takes a list: the one that a suggestion would write, if that takes the known articles. */
async function stepFor(site: Site, { place, offer }: Found, drafted: StepObject | undefined, known: Known[]) {
  const [taken = []] = drafted && !offer.step ? await entriesTaken(site, [place], drafted, known) : []
  const knownCount = taken.filter(({ rank }) => rank !== undefined).length
  const listed = new Set(offer.entries.map(({ url }) => pageKey(url)))
  // Beside a section's own list, a page may have the whole site's latest stories.
  const isLoose =
    !isHome(place.bytes.url) && taken.some(({ url, rank }) => rank === undefined && !listed.has(pageKey(url)))
  const isRight = taken.length > 0 && knownCount >= offer.fit.knownCount * 0.75
  const exact = offer.step ?? (isRight && !isLoose ? drafted : await site.stepTo([[place, offer.entries]]))
  const step = exact ?? (isRight ? drafted : undefined)
  return step && { ...NO_KIND, links: step.links, css: step.css }
}

/** A start page whose list has moved may still feature articles of its own choosing. Gives the step that takes those too. */
async function stepForBoth(site: Site, { place, offer }: Found, own: Place, step: StepObject, known: Known[]) {
  const featured = own.offers.find(({ fit }) => fit.knownCount > 0 && !fit.isWider)?.entries ?? []
  const listed = new Set(offer.entries.map(({ url }) => pageKey(url)))
  const addsNews = featured.some(({ url, rank }) => rank === undefined && !listed.has(pageKey(url)))
  if (own === place || offer.step || !addsNews || isSentHome(own.url, own)) return undefined
  const wanted = new Set(featured.map(({ url }) => pageKey(url)))
  const takesThem = async (each: StepObject) => {
    const [taken = []] = await entriesTaken(site, [own], each, known)
    const keys = taken.map(({ url }) => pageKey(url))
    return (
      keys.filter((key) => wanted.has(key)).length === wanted.size &&
      keys.every((key) => wanted.has(key) || listed.has(key))
    )
  }
  if (await takesThem(step)) return step
  const joint = await site.stepTo([
    [place, offer.entries],
    [own, featured],
  ])
  return joint && (await takesThem(joint)) ? { ...NO_KIND, ...joint } : undefined
}

/** The old start address with another path, so that its origin and login stay. */
function movedStart(start: string, to: string): string {
  const { pathname, search } = new URL(withoutAnchor(cleanAddress(to)))
  return Object.assign(new URL(start), { pathname, search }).href.replaceAll('${', '$%7B')
}

async function listAmong(site: Site, start: string | undefined, places: Place[], old: StepObject, known: Known[]) {
  const taken = await entriesTaken(site, places, old, known)
  const offers = places.map((place) => (start ? offerOn(place, known) : ownOffer(place, places)))
  const lists = places.flatMap((place, at) => (offers[at] ? { place, offer: offers[at] } : []))
  const own = bestOf(lists, ({ offer }) => offer.fit.knownCount)
  const goodCount = taken.filter((entries, at) => isStillGood(entries, offers[at], known, !!start)).length
  const isGood = goodCount > 0 && goodCount >= lists.length * 0.75
  if (!start || (isGood && !fitOf(taken[0] ?? [], known).lacksNewest)) return { isKept: isGood, found: own }
  const found = await findListing(site, start, places[0], known)
  // Where no list has the newest known article, it has been taken down.
  return isGood && !found?.offer.entries.some(({ rank }) => rank === 0)
    ? { isKept: true, found: own }
    : { isKept: false, found }
}

/** `start` is set where the path has one listing, its start page, which may therefore be sought elsewhere. */
async function routeToArticles(site: Site, start: string | undefined, from: Place[], old: StepObject, known: Known[]) {
  const { isKept, found } = await listAmong(site, start && addressOfStart(start), from, old, known)
  const places = start && found ? [found.place] : [...from]
  const hasNext = (await Promise.all(places.map((place) => site.follow(place, old)))).some(({ next }) => next)
  const paged = places.find(({ next }) => next)
  const pagedOffer = paged && paged !== found?.place && ownOffer(paged, places)
  const wantsNext = old.next !== undefined && !hasNext
  const draft =
    found &&
    (await draftOf(site, wantsNext && paged && pagedOffer ? { place: paged, offer: pagedOffer } : found, wantsNext))
  const kind = isKept ? {} : found && (await stepFor(site, found, draft?.step, known))
  if (!kind) return undefined
  const joint = start && found && from[0] && (await stepForBoth(site, found, from[0], kind, known))
  if (joint && from[0]) places.push(from[0])
  const step = { ...old, ...(joint || kind), ...(wantsNext && draft?.step.next ? { next: draft.step.next } : {}) }
  const entries = (await entriesTaken(site, places, step, known)).flat()
  return {
    step,
    places,
    entries: [...new Map(entries.map((entry) => [pageKey(entry.url), entry])).values()],
    suggested: draft?.suggested ?? {},
  }
}

/** The page that now has a start page's messages. */
async function placeOfMessages(
  site: Site,
  start: string,
  own: Place | undefined,
  known: Known[],
): Promise<Place | undefined> {
  if (
    own &&
    own.knownCount > 0 &&
    !isSentHome(start, own) &&
    !(isHome(start) && own.knownCount <= 3 && known.length > 3)
  )
    return own
  const places = own ? [own] : []
  for await (const place of placesAround(site, start, own, known)) places.push(place)
  const best = bestOf(places, ({ knownCount }) => knownCount)
  return best?.knownCount ? best : own
}

/** Follows a configurator's path on today's site, and learns again the parts of it that lead nowhere. */
export async function relearnRoute(site: Site, configurator: Configurator, known: Known[]): Promise<Route> {
  const starts = startsOf(configurator)
  const [start = ''] = starts
  const holdsMessages = configurator.structure?.items !== undefined
  const old = stepsOf(configurator)
  const last = holdsMessages ? undefined : old.at(-1)
  const opened = await openStarts(site, starts.map(addressOfStart), known)
  const route: Route = { steps: [], places: opened, entries: [], suggested: {}, doubts: [] }
  if (opened.length > 0 && opened.length < Math.min(starts.length, MOST_STARTS))
    route.doubts.push('Some of the start pages have gone.')

  let isFromStart = starts.length === 1
  for (const step of last ? old.slice(0, -1) : old) {
    const hop = await relearnHop(site, route.places, step, known, holdsMessages)
    isFromStart = !hop && starts.length === 1
    if (hop) Object.assign(route, { steps: [...route.steps, hop.step], places: hop.places })
    else {
      Object.assign(route, { steps: [], places: opened })
      route.doubts.push(
        'The pages between the start page and the items were not found again, so the path leaves them out.',
      )
      break
    }
  }

  if (last) {
    const found = await routeToArticles(site, isFromStart ? start : undefined, route.places, last, known)
    if (!found) throw new ProblemError(nothingKnown(addressOfStart(start)))
    const { step, ...rest } = found
    Object.assign(route, rest, { steps: [...route.steps, step] })
  } else if (isFromStart && holdsMessages) {
    route.places = [(await placeOfMessages(site, addressOfStart(start), opened[0], known)) ?? []].flat()
  }
  const [place] = route.places
  if (!place) throw new ProblemError(nothingKnown(addressOfStart(start)))
  if (isFromStart && place.url !== addressOfStart(start)) {
    const moved = movedStart(start, place.bytes.url)
    route.start = route.places.length > 1 ? [moved, start] : moved
    if (decoded(start).includes('${')) route.doubts.push('The start address holds a secret, and the new one does not.')
  }
  return route
}
