import { counted } from '../../../shared/counted'
import { DAY_MS } from '../../../shared/duration'
import { groupBy } from '../../../shared/group-by'
import type { Problem } from '../../../shared/problem'
import { looksPermanent } from '../../extract/address'
import { isOtherLayout, type OtherLink, type Sight, shortHash } from '../../extract/listing-sight'
import { formOf, isIndexPage } from '../../learn/suggest/addresses'
import type { ConfiguratorNorm, ListingNorm } from '../../store/norms'
import { siteOf } from '../../web/site'
import type { Voice } from './voice'

/** What one scan saw of the first page of a listing, or of a page of messages. */
export interface Showing {
  depth: number
  key: string
  url: string
  found: number
  /** Absent if the server said that nothing had changed. */
  seen?: Sight
}

export interface Scene {
  nowMs: number
  /** How many new items the configurator has stored in this scan. */
  caught: number
  /** The depth of the pages whose links or messages become items. */
  lastDepth: number
  isStored(url: string): boolean
}

const MOST_LISTINGS = 8
const FORGET_MS = 30 * DAY_MS
const MOST_HASHES = 150
const MOST_FORMS = 12
/** This many new items show that a changed listing still brings the news. */
const ENOUGH_CAUGHT = 3
const ENOUGH_MISSED = 3
const EXPLOSION_LASTS_MS = 3 * DAY_MS

const latest = <T>(list: T[], most: number): T[] => [...new Set(list.toReversed())].slice(0, most).reverse()
const formsOf = (urls: string[]) => urls.map((url) => formOf(url).key)

function accept(norm: ListingNorm, others: OtherLink[]): void {
  norm.places = latest([...norm.places, ...others.map(({ place }) => place)], MOST_HASHES)
  norm.others = latest([...norm.others, ...others.map(({ url }) => shortHash(url))], MOST_HASHES)
}

function isArticleLike({ url, isHeadline }: OtherLink, norm: ListingNorm, listingUrl: string): boolean {
  const { key, mark } = formOf(url)
  const isOfKnownForm = norm.forms.includes(key)
  if (isIndexPage(url) || !(isOfKnownForm || siteOf(url) === siteOf(listingUrl))) return false
  return mark === 'number' || (isHeadline ? isOfKnownForm || looksPermanent(url) : isOfKnownForm && mark === 'folder')
}

/** Sorts the links in unfamiliar places: stored items that the path has let go, and news that it never took. */
function strangersOf(norm: ListingNorm, { url, found }: Showing, others: OtherLink[], scene: Scene, isRelaid: boolean) {
  const [places, familiar] = [new Set(norm.places), new Set(norm.others)]
  const isFamiliar = (link: OtherLink) => familiar.has(shortHash(link.url))
  const missed: OtherLink[] = []
  let lostCount = 0
  accept(
    norm,
    others.filter(({ place }) => places.has(place)),
  )
  for (const links of groupBy(
    others.filter(({ place }) => !places.has(place)),
    ({ place }) => place,
  ).values()) {
    const isRenamed = links.filter(isFamiliar).length >= links.length / 2
    const articles = isRenamed ? [] : links.filter((link) => !isFamiliar(link) && isArticleLike(link, norm, url))
    const unseen = articles.filter((link) => !scene.isStored(link.url))
    const hasLost = unseen.length < articles.length
    const isInDoubt = found <= norm.usual / 2 || norm.missing?.isRaised || (hasLost && isRelaid)
    // A new box below a list that is whole is a box of other things.
    if (articles.length === 0 || !(isInDoubt || links.some(({ isAhead }) => isAhead))) accept(norm, links)
    else {
      missed.push(...unseen)
      lostCount += articles.length - unseen.length
    }
  }
  return { missed, lostCount }
}

function followMissing(norm: ListingNorm, missed: OtherLink[], isShaken: boolean, { caught, nowMs }: Scene): void {
  const [first] = missed
  const known = norm.missing
  norm.missing = undefined
  if (!first) return
  const links = missed.map(({ url }) => shortHash(url))
  const total = (known?.total ?? 0) + links.filter((hash) => !known?.links.includes(hash)).length
  const caughtSince = known ? known.caught + caught : 0
  if (caughtSince >= Math.max(ENOUGH_CAUGHT, 0.6 * total)) {
    accept(norm, missed)
    return
  }
  const isRaised =
    known?.isRaised || isShaken || (missed.length >= ENOUGH_MISSED && missed.length > Math.max(caughtSince, caught))
  norm.missing = { sinceMs: known?.sinceMs ?? nowMs, links, total, caught: caughtSince, example: first.url, isRaised }
}

function swingOf(norm: ListingNorm, { found, seen }: Showing, lostCount: number): 'collapsed' | 'exploded' | undefined {
  const { usual, swing } = norm
  const isLow = lostCount >= 2 || swing?.kind === 'collapsed' ? found <= usual / 2 : usual >= 6 && found <= usual / 3
  if (isLow) return 'collapsed'
  if (found < Math.max(3 * usual, usual + 15)) return undefined
  // A longer list of the same kind of address is only a longer list.
  const forms = formsOf(seen?.taken.slice(0, MOST_HASHES) ?? [])
  const isStrange = forms.filter((form) => !norm.forms.includes(form)).length > forms.length / 2
  return swing?.kind === 'exploded' || isStrange ? 'exploded' : undefined
}

function followCount(norm: ListingNorm, showing: Showing, lostCount: number, isDisplaced: boolean, scene: Scene): void {
  const { found } = showing
  const kind = swingOf(norm, showing, lostCount)
  const known = norm.swing?.kind === kind ? norm.swing : undefined
  const [sinceMs, caught] = [known?.sinceMs ?? scene.nowMs, (known?.caught ?? 0) + scene.caught]
  // A month's page begins again with its first article, and a shorter list may still bring all the news.
  const bringsNews = found > 0 && !norm.missing && caught >= (known || lostCount > 0 ? ENOUGH_CAUGHT : 1)
  const isHarmless = kind === 'collapsed' ? bringsNews : scene.nowMs - sinceMs >= EXPLOSION_LASTS_MS
  norm.swing =
    kind && !isHarmless
      ? { kind, sinceMs, caught, isRaised: !!known || lostCount >= 2 || kind === 'exploded' }
      : undefined
  if (kind && isHarmless) norm.usual = found
  // Notices expire one by one. Links that give way to others which the path does not take are another matter.
  else if (!kind && (scene.caught > 0 || found > norm.usual)) norm.usual += (found - norm.usual) / 2
  else if (!kind && !isDisplaced && found < norm.last) norm.usual = Math.max(found, norm.usual - (norm.last - found))
  norm.last = found
}

function learnListing(norm: ListingNorm, showing: Showing, scene: Scene): boolean {
  const { seen, depth, found } = showing
  const isRelaid = !!seen && isOtherLayout(norm.layout, seen.layout)
  const others = depth === scene.lastDepth ? seen?.others : undefined
  const isDisplaced = found < norm.last && !!others?.some(({ url }) => !norm.others.includes(shortHash(url)))
  const { missed, lostCount } = strangersOf(norm, showing, others ?? [], scene, isRelaid)
  if (others) followMissing(norm, missed, isRelaid || found <= norm.usual / 2, scene)
  followCount(norm, showing, lostCount, isDisplaced, scene)
  if (seen) norm.layout = seen.layout
  if (seen && scene.caught > 0 && !norm.swing)
    norm.forms = latest([...norm.forms, ...formsOf(seen.taken.slice(0, 3))], MOST_FORMS)
  return isRelaid
}

/** Adds a scan's listings. Returns whether one of them has changed its layout. */
export function learnListings({ listings }: ConfiguratorNorm, showings: Showing[], scene: Scene): boolean {
  const todayMs = scene.nowMs - (scene.nowMs % DAY_MS)
  let isRelaid = false
  for (const showing of showings) {
    const { depth, key, url, found, seen } = showing
    const known = listings[`${depth} ${key}`]
    if (known) {
      known.readMs = todayMs
      if (learnListing(known, showing, scene)) isRelaid = true
    } else if (seen && found > 0 && Object.keys(listings).length < MOST_LISTINGS) {
      const forms = latest(formsOf(seen.taken.slice(0, 30)), MOST_FORMS)
      const norm = {
        url,
        usual: found,
        last: found,
        readMs: todayMs,
        layout: seen.layout,
        forms,
        places: [],
        others: [],
      }
      if (depth === scene.lastDepth) accept(norm, seen.others)
      listings[`${depth} ${key}`] = norm
    }
  }
  // A section that the path no longer leads to takes its alarms with it.
  for (const [name, { readMs, swing, missing }] of Object.entries(listings)) {
    if (showings.length > 0 && todayMs - readMs > (swing || missing ? 2 * DAY_MS : FORGET_MS)) delete listings[name]
  }
  return isRelaid
}

function problemOf({ url, missing, swing, usual, last }: ListingNorm, { of, since }: Voice): Problem[] {
  const fix =
    'Open the listing and mend the step or “items”, or run “feedwright repair”. If nothing is amiss, “scan --refresh” accepts the change.'
  if (missing?.isRaised) {
    const message = `The path${of} has passed over ${counted(missing.total, 'new link')} on ${url} ${since(missing.sinceMs)}, such as ${missing.example}.`
    return [{ code: 'links-missed', message, fix, url }]
  }
  if (!swing?.isRaised) return []
  const message = `The rules${of} have found ${counted(last, 'entry', 'entries')} on ${url} ${since(swing.sinceMs)}, where they used to find about ${Math.round(usual)}.`
  return [{ code: `links-${swing.kind}`, message, fix, url }]
}

export function listingProblems({ listings }: ConfiguratorNorm, voice: Voice): Problem[] {
  return Object.values(listings).flatMap((norm) => problemOf(norm, voice))
}
