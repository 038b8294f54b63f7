import { sum } from '../../../shared/counts'
import { NO_KIND } from '../../../shared/source/step-kind'
import type { StepObject } from '../../../shared/source/types'
import type { Known } from '../../learn/repair/known'
import type { Offer } from '../../learn/repair/survey'
import { pageKey } from '../../learn/suggest/addresses'
import type { Place, Site } from './site'

/** A step that leads to further listings or to pages of messages, and some of the pages that it reaches. */
export interface Hop {
  step: StepObject
  places: Place[]
}

const MOST_OPENED = 10
const MOST_MENUS = 6
const PROBE_COUNT = 2

const signatureOf = ({ entries }: Offer) => entries.map(({ url }) => url).join()

/** The list that is a page's own: the best one that the other pages do not have too. */
export function ownOffer(place: Place, others: Place[]): Offer | undefined {
  const common = new Set(
    others.flatMap((other) =>
      pageKey(other.bytes.url) === pageKey(place.bytes.url) ? [] : other.offers.map(signatureOf),
    ),
  )
  return place.offers.find((offer) => !common.has(signatureOf(offer)) && (offer.isSound || offer.fit.knownCount > 0))
}

/** Whether a page is one of the source's: it has known items, or is new and has only new ones. */
function standingOf(place: Place, others: Place[], holdsMessages: boolean): number | 'new' | 'foreign' {
  if (holdsMessages) return place.knownCount || 'new'
  const offer = ownOffer(place, others)
  if (!offer || offer.fit.isWider) return 'foreign'
  return offer.fit.knownCount || (offer.isDated && offer.fit.foreign.length === 0 ? 'new' : 'foreign')
}

async function hopThrough(site: Site, from: Place, menu: string[], known: Known[], holdsMessages: boolean) {
  const standingsOf = (places: Place[]) => places.map((place) => standingOf(place, [from, ...places], holdsMessages))
  const countOf = (places: Place[]) => sum(standingsOf(places).map((each) => (typeof each === 'number' ? each : 0)))
  const probes = [...menu.slice(0, PROBE_COUNT), ...menu.slice(menu.length >> 1).slice(0, 1)]
  if (countOf(await site.open(probes, known)) === 0) return undefined
  const opened = await site.open(menu.slice(0, MOST_OPENED), known)
  const standings = standingsOf(opened)
  const places = opened.filter((_, at) => standings[at] !== 'foreign')
  const unread = places.length === opened.length ? menu.slice(MOST_OPENED) : []
  const step = await site.stepTo([[from, [...places, ...unread.map((url) => ({ url }))]]], !holdsMessages)
  return step ? { step, places, knownCount: countOf(places) } : undefined
}

/** Follows a step that is not a path's last to articles, or finds the links that have taken the place of its own. */
export async function relearnHop(
  site: Site,
  from: Place[],
  step: StepObject,
  known: Known[],
  holdsMessages: boolean,
): Promise<Hop | undefined> {
  const [first] = from
  if (!first) return undefined
  const urls = (await site.follow(first, step)).links.slice(0, MOST_OPENED).map(({ url }) => url)
  const places = await site.open(urls, known)
  const isAlive = places.length > urls.length / 2
  if (isAlive && places.some(({ knownCount }) => knownCount > 0)) return { step, places }

  const menus = holdsMessages
    ? [...first.offers.map(({ entries }) => entries.map(({ url }) => url)), ...first.menus]
    : first.menus
  // A lone link is seldom a menu.
  for (const menu of menus.toSorted((a, b) => Number(b.length > 1) - Number(a.length > 1)).slice(0, MOST_MENUS)) {
    const hop = await hopThrough(site, first, menu, known, holdsMessages)
    if (hop) return { step: { ...step, ...NO_KIND, ...hop.step }, places: hop.places }
  }
  return isAlive ? { step, places } : undefined
}
