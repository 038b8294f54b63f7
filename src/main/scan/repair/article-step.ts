import { bestOf } from '../../../shared/counts'
import { ProblemError } from '../../../shared/problem'
import { NO_KIND } from '../../../shared/source/step-kind'
import { type StepObject, stepsOf } from '../../../shared/source/types'
import { type Entry, fitOf } from '../../learn/repair/fit'
import type { Known } from '../../learn/repair/known'
import { entriesOf } from '../../learn/repair/survey'
import { formOf, isHome, pageKey } from '../../learn/suggest/addresses'
import { type Found, findListing, isSentHome, isStillGood, offerOn } from './listing'
import { ownOffer } from './sections'
import { addressOfStart, type Place, type Site } from './site'

const SAMPLE_COUNT = 6

async function entriesTaken(site: Site, places: Place[], step: StepObject, known: Known[]): Promise<Entry[][]> {
  const listings = await Promise.all(places.map((place) => site.follow(place, { ...step, entry: undefined })))
  return listings.map(({ links }) => entriesOf(links, known, site.tried))
}

/** What a suggestion makes of a list, where it can make anything of it. */
async function draftOf(site: Site, { place, offer }: Found, wantsNext: boolean) {
  if (offer.listId === null) return undefined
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

/** Undated links with a bare address, among stories with a folder or a number, where the archive has none such. */
function standingPagesIn(entries: Entry[], known: Known[]): Entry[] {
  const isBare = (url: string | null) => !!url && formOf(url).mark === 'none'
  const bare = entries.filter(({ url }) => isBare(url))
  const areOdd = bare.length < entries.length / 4 && !known.some(({ values }) => isBare(values.link))
  return areOdd ? bare.filter(({ rank, dateMs }) => rank === undefined && dateMs === undefined) : []
}

/** The step that takes a list: the one that a suggestion would write, if that takes the known articles. */
async function stepFor(site: Site, { place, offer }: Found, drafted: StepObject | undefined, known: Known[]) {
  const [taken = []] = drafted && !offer.step ? await entriesTaken(site, [place], drafted, known) : []
  const knownCount = taken.filter(({ rank }) => rank !== undefined).length
  const standing = standingPagesIn(offer.entries, known)
  const wanted = offer.entries.filter((entry) => !standing.includes(entry))
  const listed = new Set(wanted.map(({ url }) => pageKey(url)))
  // Beside a section's own list, a page may have the whole site's latest stories.
  const isLoose =
    !isHome(place.bytes.url) && taken.some(({ url, rank }) => rank === undefined && !listed.has(pageKey(url)))
  const isRight = taken.length > 0 && knownCount >= offer.fit.knownCount * 0.75
  const exact =
    offer.step ??
    (isRight && !isLoose && standingPagesIn(taken, known).length === 0 ? drafted : await site.stepTo([[place, wanted]]))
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
export async function routeToArticles(
  site: Site,
  start: string | undefined,
  from: Place[],
  old: StepObject,
  known: Known[],
) {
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
