import { groupBy } from '../../../shared/group-by'
import { kindOf } from '../../../shared/source/step-kind'
import { type Configurator, type Source, startsOf, stepsOf } from '../../../shared/source/types'
import { addressKey } from '../../extract/address'
import { digest } from '../../extract/digest'
import type { Store } from '../../store/store'
import { siteOf } from '../../web/site'
import { dropStrays } from '../repair/strays'

const siteOfStart = (each: Configurator) => siteOf(startsOf(each)[0] ?? '')

/** What decides which links a configurator follows: its site and its steps, less their paging and entries. */
export const routeOf = (each: Configurator) => digest(siteOfStart(each), stepsOf(each).map(kindOf))

/** For each old configurator, its place among the new ones, by the surest likeness that is left; null if it has gone. */
function newPlacesOf(old: Configurator[], now: Configurator[]): (number | null)[] {
  const places: (number | null)[] = old.map(() => null)
  const likenesses: ((each: Configurator) => string | undefined)[] = [
    digest,
    ({ name }) => name,
    ({ path }) => digest(path),
    (each) => startsOf(each).join(),
    routeOf,
    () => 'any',
  ]
  const free = new Map(now.entries())
  for (const keyOf of likenesses) {
    const alike = groupBy(free, ([, each]) => keyOf(each))
    for (const [at, each] of old.entries()) {
      const [place] = (places[at] === null && keyOf(each) && alike.get(keyOf(each))?.shift()) || []
      if (place === undefined) continue
      places[at] = place
      free.delete(place)
    }
  }
  return places
}

/** The key of each start page that has gone, with that of the one that took its place. */
function replacedStarts(before: Configurator, after: Configurator, ignoreParams?: string[]): Map<string, string> {
  const [oldKeys = [], newKeys = []] = [before, after].map((each) =>
    startsOf(each).map((url) => addressKey(url, ignoreParams)),
  )
  const added = newKeys.filter((each) => !oldKeys.includes(each))
  const replaced = new Map<string, string>()
  for (const [n, gone] of oldKeys.filter((each) => !newKeys.includes(each)).entries()) {
    const replacement = added[n] ?? added[0]
    if (replacement) replaced.set(gone, replacement)
  }
  return replaced
}

/** Makes what a source's scans remember fit its new text, so that an edit of the file loses and repeats nothing. */
export function carryOver(store: Store, key: number, old: Source, source: Source): void {
  const [items, pages] = [store.itemsOf(key), store.pagesOf(key)]
  const places = newPlacesOf(old.configurators, source.configurators)
  const rekey = (oldKey: string) => {
    const [address = '', anchor = ''] = oldKey.split(/(?=#(?![/!]))/)
    return addressKey(`http://${address}`, source.ignoreParams) + anchor
  }
  const isRekeyed = digest(old.ignoreParams) !== digest(source.ignoreParams)

  for (const [at, before] of old.configurators.entries()) {
    const after = source.configurators[places[at] ?? -1]
    if (!after || routeOf(before) !== routeOf(after)) dropStrays(store, key, old, at)
  }
  pages.forgetListings()
  pages.rechecks.forget()
  const pending = pages.takePending()
  const trails = pages.trails.takeAll()
  const read = pages.takeReadArticles(
    places.flatMap((place, at) => (place === at ? [] : at)),
    isRekeyed,
  )
  items.renumber(places)
  if (isRekeyed) items.rekey(rekey)
  for (const article of read) {
    const place = places[article.configurator] ?? null
    if (place !== null) pages.markRead(place, rekey(article.key), article)
  }

  for (const [at, before] of old.configurators.entries()) {
    const configurator = places[at] ?? null
    const after = configurator === null ? undefined : source.configurators[configurator]
    if (!after || configurator === null) continue
    // Links that a mended path would not have found must not be tried for another week.
    const kept = routeOf(before) === routeOf(after) ? pending.filter((page) => page.configurator === at) : []
    for (const page of kept) pages.addPending({ ...page, configurator, key: rekey(page.key) })

    // The messages of a start page that has been replaced are looked for on the page that took its place.
    const replaced = replacedStarts(before, after, source.ignoreParams)
    for (const [gone, replacement] of replaced) items.moveHome(configurator, gone, replacement)

    if (before.path.length !== after.path.length || siteOfStart(before) !== siteOfStart(after)) continue
    for (const { depth, key: oldKey, trail } of trails.filter((each) => each.configurator === at)) {
      const movedKey = depth === 0 ? replaced.get(rekey(oldKey)) : undefined
      // It may be another listing altogether, so dates must prove its entries new, as under other rules.
      const rules = movedKey ? '' : trail.rules
      pages.trails.keep({ configurator, depth, key: movedKey ?? rekey(oldKey) }, { ...trail, rules })
    }
  }
}
