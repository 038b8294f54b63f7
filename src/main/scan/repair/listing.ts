import { bestOf, shareOf } from '../../../shared/counts'
import { type Entry, fitOf, isFitting } from '../../learn/repair/fit'
import type { Known } from '../../learn/repair/known'
import { sectionOf } from '../../learn/repair/steps'
import type { Offer } from '../../learn/repair/survey'
import { foldersAbove, formOf, isHome, isIndexPage, pageKey } from '../../learn/suggest/addresses'
import { hostOf, type Place, type Site } from './site'

/** A list, and the page that has it. */
export interface Found {
  place: Place
  offer: Offer
}

const MOST_WAYS = 8
/** A front page may show the latest few of a list that is a link away. */
const SHORT_LIST = 7
const LEAST_OF_ONE_SECTION = 4
/** A lead story or a slider, which stands above a list. */
const MOST_FEATURED = 3
const MOST_MISSED_SHARE = 0.25

const keysOf = (entries: Entry[]) => new Set(entries.map(({ url }) => pageKey(url)))
const nameOf = (path: string) => /([^/]+?)(?:\.\w+)?\/?$/.exec(path.replace(/\/index\.\w+$/, ''))?.[1] ?? ''

/** The folder that all of a source's articles were in. */
function soleSectionOf(known: Known[]): string | undefined {
  const names = new Set(known.map(({ values }) => (values.link ? nameOf(sectionOf(values.link)) : '')))
  return names.size === 1 && known.length >= LEAST_OF_ONE_SECTION ? [...names][0] : undefined
}

/** A page's list of the source's articles, by the known ones in it. One in its margins counts only where it is `isLast`. */
function fittingOffer({ offers }: Place, known: Known[], isLast = false): Offer | undefined {
  const fitting = offers.filter(
    (offer) =>
      isFitting(offer.fit) && (isLast || offer.listId === offers[0]?.listId || (offer.isSound && offer.isDated)),
  )
  const section = soleSectionOf(known)
  const isOfSection = ({ step, entries }: Offer) =>
    step?.links && entries.every(({ url }) => nameOf(sectionOf(url)) === section)
  return fitting.find(isOfSection) ?? bestOf(fitting, ({ fit }) => fit.knownCount)
}

/** A page's main list, where all the known articles have left it. */
function renewedOffer({ offers: [top] }: Place): Offer | undefined {
  return top?.isSound && top.fit.knownCount === 0 && !top.fit.isWider ? top : undefined
}

export function offerOn(place: Place, known: Known[]): Offer | undefined {
  const [renewed, marginal] = [renewedOffer(place), fittingOffer(place, known, true)]
  return (
    fittingOffer(place, known) ??
    (renewed?.isDated || !marginal || marginal.fit.knownCount < 3 ? (renewed ?? marginal) : marginal)
  )
}

/** The pages that a listing may have moved to, the likeliest first. */
export async function* placesAround(
  site: Site,
  start: string,
  place: Place | undefined,
  known: Known[],
): AsyncGenerator<Place> {
  const above = place ? [place] : await site.open(foldersAbove(start).slice(-2), known)
  const name = nameOf(new URL(start).pathname)
  const namesakes = above.flatMap(({ menus }) => menus.flat()).filter((url) => name && url.includes(name))
  const ways = above.flatMap(({ forward, ways, menus }) => [...(forward ? [forward] : []), ...ways, ...menus.flat()])
  const isWorthALook = (url: string) => hostOf(url) === hostOf(start) && (!isIndexPage(url) || namesakes.includes(url))
  const seen = new Set(above.map(({ bytes }) => pageKey(bytes.url)))
  for (const url of [...new Set([...namesakes.slice(0, 2), ...ways])].filter(isWorthALook).slice(0, MOST_WAYS)) {
    const [found] = await site.open([url], known)
    if (found && hostOf(found.bytes.url) === hostOf(start) && !seen.has(pageKey(found.bytes.url))) yield found
    if (found) seen.add(pageKey(found.bytes.url))
  }
  if (!place) yield* above
}

/** A section's address may now lead to the front page, whose list is the whole site's. */
export const isSentHome = (start: string, place: Place): boolean => !isHome(start) && isHome(place.bytes.url)

/** Whether a list is the whole of which another shows a part. */
function outdoes({ entries, fit }: Offer, part: Offer): boolean {
  if (part.fit.lacksNewest) return !fit.lacksNewest && fit.knownCount > 0
  const keys = keysOf(entries)
  return keys.size > part.entries.length && part.entries.every(({ url }) => keys.has(pageKey(url)))
}

/** The list that has taken the place of a start page's, there or on a page near it. */
export async function findListing(
  site: Site,
  start: string,
  place: Place | undefined,
  known: Known[],
): Promise<Found | undefined> {
  const offer = place && offerOn(place, known)
  const own = place && offer && { place, offer }
  const isOwnSure = !!own && (own.offer.isDated || own.offer.fit.knownCount > 0) && !isSentHome(start, own.place)
  const isEnough = ({ place, offer }: Found) =>
    offer.entries.length >= SHORT_LIST || place.next || !isHome(place.bytes.url)
  if (isOwnSure && isEnough(own) && !own.offer.fit.lacksNewest) return own

  const others: Found[] = []
  const seen = place ? [place] : []
  for await (const other of placesAround(site, start, place, known)) {
    seen.push(other)
    const fitting = fittingOffer(other, known)
    const found = fitting ?? renewedOffer(other)
    if (!found) continue
    const holdsOwn = !isOwnSure || outdoes(found, own.offer)
    if (holdsOwn && fitting && (isOwnSure || !fitting.step)) return { place: other, offer: fitting }
    if (holdsOwn && (fitting || found.isDated)) others.push({ place: other, offer: found })
  }
  const lists = seen.flatMap((each) => each.offers.map((list) => ({ place: each, offer: list })))
  const doubtful = bestOf(
    lists.filter((list) => list.offer.fit.knownCount > 0 || (list.place === place && list.offer.isSound)),
    (list) => list.offer.fit.knownCount,
  )
  const elsewhere = bestOf(others, ({ offer }) => offer.fit.knownCount)
  if (own && (isOwnSure || own.offer.fit.knownCount >= (elsewhere?.offer.fit.knownCount ?? 0) + 1 || !elsewhere))
    return own
  return elsewhere ?? doubtful
}

/** Whether the links that the old step takes are still the source's list, by the list that the page now has. */
export function isStillGood(taken: Entry[], offer: Offer | undefined, known: Known[], isWhole: boolean): boolean {
  const fit = fitOf(taken, known)
  if (taken.length === 0 || fit.isWider) return false
  if (!offer) return isFitting(fit)
  const [listed, keys] = [keysOf(offer.entries), keysOf(taken)]
  const forms = new Set(
    [...offer.entries, ...taken.filter(({ rank }) => rank !== undefined)].map(({ url }) => formOf(url).key),
  )
  const isStray = ({ url, rank }: Entry) =>
    rank === undefined &&
    !listed.has(pageKey(url)) &&
    (isIndexPage(url) || formOf(url).mark === 'none' || !forms.has(formOf(url).key))
  if (taken.some(isStray)) return false

  const missed = offer.entries.filter(({ url }) => !keys.has(pageKey(url)))
  if (fit.knownCount === 0 || (isWhole && fit.isGappy)) return missed.length <= offer.entries.length / 10
  const listedKnown = offer.entries.filter(({ rank }) => rank !== undefined)
  if (shareOf(listedKnown, ({ url }) => !keys.has(pageKey(url))) > MOST_MISSED_SHARE) return false
  // The operator may have left other boxes out on purpose; a few new stories above the list are its own.
  const lastKnownAt = offer.entries.findLastIndex(({ rank }) => rank !== undefined)
  const featured = offer.entries
    .slice(0, lastKnownAt)
    .filter(({ url, rank }) => rank === undefined && !keys.has(pageKey(url)))
  const sections = new Set(taken.map(({ url }) => sectionOf(url)))
  const areOwn = featured.length <= MOST_FEATURED && featured.every(({ url }) => sections.has(sectionOf(url)))
  return featured.length === 0 || !areOwn || offer.fit.foreign.length > fit.foreign.length
}
