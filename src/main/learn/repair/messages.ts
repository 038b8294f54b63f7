import { bestOf, countsOf, sum } from '../../../shared/counts'
import type { Rule, Structure } from '../../../shared/source/types'
import { contextOf, type Settings } from '../../extract/context'
import { splitBy } from '../../extract/fields'
import { closest, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { type Span, spanOf, wholePage } from '../../page/span'
import { lineOf, squeezed } from '../../page/text'
import { findRegions, structureOfRegion } from '../records'
import { placesOf, selectorsOf } from './candidates'
import { boundsIn } from './cases'
import { type Known, shows } from './known'

const MOST_SPANS = 300
const MOST_REGIONS = 4
const OPENING_LENGTH = 40

const nameOf = ({ values }: Known) => values.title ?? values.text?.slice(0, OPENING_LENGTH) ?? ''

/** For each span, the rank of the known message that it alone holds, and holds alone. */
export function knownAmong(page: Page, spans: Span[], known: Known[]): (number | undefined)[] {
  const names = known.map((item) => squeezed(nameOf(item)))
  const ranks = spans.map((span) => {
    const line = lineOf(page, span)
    const text = squeezed(line)
    const found = known.flatMap((item, rank) => (text.includes(names[rank] ?? '') && shows(line, item) ? rank : []))
    return found.length === 1 ? found[0] : undefined
  })
  const uses = countsOf(ranks)
  return ranks.map((rank) => (uses.get(rank) === 1 ? rank : undefined))
}

/** Selectors for the boxes around a known message. */
function boxSelectors(page: Page, known: Known[], settings: Settings): string[] {
  const scope = { context: contextOf(page, settings, {}), span: wholePage(page) }
  const whole = lineOf(page, scope.span)
  return known
    .slice(0, 20)
    .filter((item) => shows(whole, item))
    .slice(0, 2)
    .flatMap((item) => placesOf({ scope, value: nameOf(item) }).map((place) => ({ item, place })))
    .flatMap(({ item, place }) => {
      const box = closest(place, (each) => shows(lineOf(page, spanOf(each)), item))
      const parent = box && parentElement(box)
      return [parent && parentElement(parent), parent, box].flatMap((each) => (each ? selectorsOf(each) : []))
    })
}

/** The rules that split pages into their known messages: the old ones while they do, else a region's, else a box's. */
export function splittingOf(pages: Page[], old: Structure, known: Known[], settings: Settings): Structure {
  const countOf = (items: Rule | undefined) =>
    sum(
      pages.map((page) => {
        const spans = splitBy(contextOf(page, settings, old), items ?? [], boundsIn(page, old) ?? wholePage(page), [])
        return knownAmong(page, spans.slice(0, MOST_SPANS), known).filter((rank) => rank !== undefined).length
      }),
    )
  const [first] = pages
  if (!first) return { items: old.items }
  const regions = findRegions(first)
    .slice(0, MOST_REGIONS)
    .flatMap((region) => structureOfRegion(first, region) ?? [])
  const boxes = [...new Set(boxSelectors(first, known, settings))].map((items) => ({ items }))
  const best = bestOf<Structure>([...regions, ...boxes], ({ items }) => countOf(items))
  if (!best) return { items: old.items }
  const [oldCount, count] = [countOf(old.items), countOf(best.items)]
  const isWorking = oldCount > 0 && oldCount >= count * 0.8
  return isWorking ? { ...best, items: old.items } : count > 0 ? best : (regions[0] ?? { items: old.items })
}
