import { withoutAnchor } from '../../../shared/address'
import { bestOf } from '../../../shared/counts'
import { ProblemError } from '../../../shared/problem'
import { inertAddress, withLoginOf } from '../../../shared/source/secrets'
import {
  type Configurator,
  type DateOrder,
  givesMessages,
  type StepObject,
  startsOf,
  stepsOf,
} from '../../../shared/source/types'
import { cleanAddress, decoded } from '../../extract/address'
import { wallProblem } from '../../extract/walls/problem'
import type { Rules } from '../../learn/repair/fields'
import type { Entry } from '../../learn/repair/fit'
import type { Known } from '../../learn/repair/known'
import { isHome } from '../../learn/suggest/addresses'
import { isGone } from '../../web/failures'
import { routeToArticles } from './article-step'
import { isSentHome, placesAround } from './listing'
import { movedAway, nothingKnown } from './problems'
import { relearnHop } from './sections'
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

/** The start pages that are still there. An outage, a wall and a move to another host end the attempt. */
async function openStarts(site: Site, starts: string[], known: Known[]): Promise<Place[]> {
  const places: Place[] = []
  for (const fetched of await site.fetchAll(starts.slice(0, MOST_STARTS))) {
    if ('problem' in fetched && !isGone(fetched.problem)) throw new ProblemError(fetched.problem)
    if (!('bytes' in fetched)) continue
    const place = await site.survey(fetched.url, fetched.bytes, known)
    const end = place.offers.length === 0 && place.forward ? place.forward : place.bytes.url
    if (hostOf(end) !== hostOf(place.url)) throw new ProblemError(movedAway(place.url, end))
    if (place.wall && place.wall !== 'missing') throw new ProblemError(wallProblem(place.wall, place.url))
    if (!place.wall) places.push(place)
  }
  return places
}

/** The old start address with another path, so that its origin and login stay. */
function movedStart(start: string, to: string): string {
  const { pathname, search } = new URL(withoutAnchor(cleanAddress(to)))
  return withLoginOf(start, inertAddress(Object.assign(new URL(start), { pathname, search }).href))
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
  const holdsMessages = givesMessages(configurator.structure)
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
