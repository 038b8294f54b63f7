import { shareOf } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import type { Rule, Structure } from '../../../shared/source/types'
import { addressKey } from '../../extract/address'
import { contextOf } from '../../extract/context'
import { splitBy } from '../../extract/fields'
import { findSpans } from '../../extract/find'
import { isLink } from '../../extract/main-link'
import type { Reading } from '../../extract/reading'
import { readTarget } from '../../extract/target'
import { type Element, firstIndex, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { elementsIn, type Span, spanOf, wholePage } from '../../page/span'
import { lineOf } from '../../page/text'
import { selectorsForAll } from '../rules/like-selectors'
import type { Cells } from './cells'
import { type Parts, partsOf } from './parts'
import { SOME_DAY_MS, UNNAMED } from './roles'
import type { Region } from './types'
import { beginningsOf, itemSelectors, landmarksFor } from './wording'

/** The share of records on which a rule must hold. */
const SOUND = 0.9
const SAMPLES = 20
const BOUNDS_REACH = 4
const PART_REACH = 3
const SETTINGS = { nowMs: SOME_DAY_MS }

export type Splitting = Pick<Structure, 'begin' | 'end'> & { items: Rule }

interface Cut {
  splitting: Splitting
  /** The message that it cuts for each record. */
  messages: (Span | undefined)[]
  /** 1 where it cuts every record and nothing else. */
  agreement: number
}

function splittingsOf(page: Page, { entries }: Region): Splitting[] {
  const heads = entries.map(({ nodes }) => nodes[0])
  if (entries.every(({ nodes }) => nodes.length === 1)) {
    const parts = entries.flatMap(({ headline, body }) => headline ?? body ?? [])
    const firstLinks = heads.slice(0, SAMPLES).flatMap((head) => elementsIn(page, spanOf(head)).find(isLink) ?? [])
    return itemSelectors(heads, [parts, firstLinks]).map((items) => ({ items }))
  }
  // The last record ends where the bounds do, so they are the nearest ancestor's that has a landmark.
  const bounds: Pick<Structure, 'begin' | 'end'>[] = []
  let around = heads[0] ? parentElement(heads[0]) : null
  for (let level = 0; around && level < BOUNDS_REACH; level++, around = parentElement(around)) {
    for (const begin of landmarksFor([around])) bounds.push({ begin, end: `</${around.name}>` })
  }
  const begins = beginningsOf(heads)
  return [...bounds, {}].flatMap((bound) => begins.map((begin) => ({ ...bound, items: { begin } })))
}

function cutBy(page: Page, { entries }: Region, splitting: Splitting): Cut {
  const { begin, end, items } = splitting
  const [scope] = begin ? findSpans(page, { begin, end }, wholePage(page), 'first') : [wholePage(page)]
  const spans = scope ? splitBy(contextOf(page, SETTINGS, {}), items, scope, []) : []
  const messages = entries.map(({ nodes: [head] }) => {
    const span = spans[firstIndex(spans, ({ start }) => start >= head.start)]
    const isHeads = span && (typeof items === 'string' ? span.element === head : span.start < head.end)
    return isHeads ? span : undefined
  })
  // An opening post or a lead story matters more than its share.
  const agreed = messages[0] ? messages.filter(Boolean).length : 0
  return { splitting, messages, agreement: agreed / Math.max(spans.length, messages.length) }
}

/** The plainest way to cut exactly the region's records, else the nearest that is sound. */
function bestCut(page: Page, region: Region): Cut | undefined {
  let best: Cut | undefined
  for (const splitting of splittingsOf(page, region)) {
    const cut = cutBy(page, region, splitting)
    if (cut.agreement === 1) return cut
    if (cut.agreement >= SOUND && cut.agreement > (best?.agreement ?? 0)) best = cut
  }
  return best
}

/** The rule, with any bounds that it needs, that cuts a region into its records. */
export const splittingOf = (page: Page, region: Region): Splitting | undefined => bestCut(page, region)?.splitting

/** A selector that gives each message its cell, or another element that says the same. */
function selectorOf(page: Page, cells: Cells, messages: Cut['messages']): string | undefined {
  const samples = [...cells].slice(0, SAMPLES)
  const saying = (element: Element) => `${element.attribs.href} ${lineOf(page, spanOf(element))}`
  function gives(css: string, [at, cell]: [number, Element]): boolean {
    const found = messages[at] && findSpans(page, { css }, messages[at], 'first')[0]?.element
    return !!found && (found === cell || saying(found) === saying(cell))
  }
  return selectorsForAll([...cells.values()], PART_REACH).find(
    (css) => shareOf(samples, (sample) => gives(css, sample)) >= SOUND,
  )
}

function customRules({ fields }: Parts, ruleOf: (cells: Cells | undefined) => string | undefined): Structure['fields'] {
  const rules = [...fields].flatMap(([name, columns]): [string, Rule][] => {
    const css = name === 'published' || name === 'author' || name.startsWith(UNNAMED) ? undefined : ruleOf(columns[0])
    if (!css) return []
    return [[name, name === 'price' ? { css, type: 'number' } : columns.length > 1 ? { css, all: true } : css]]
  })
  // A page may print one thing twice, for wide and narrow screens.
  const distinct = [...groupBy(rules, ([, rule]) => JSON.stringify(rule)).values()].flatMap((same) => same.slice(0, 1))
  return distinct.length > 0 ? Object.fromEntries(distinct) : undefined
}

/** Whether what the engine has read is the region's records, with their links. */
function holdsOn(page: Page, { entries }: Region, readings: Reading[]): boolean {
  const found = new Set(readings.map(({ values }) => values.link && addressKey(values.link)))
  const wanted = entries.flatMap(({ headline }) => page.webAddress(headline?.attribs.href) ?? [])
  return (
    readings.length >= entries.length * SOUND && shareOf(wanted, (link) => !found.has(addressKey(link))) <= 1 - SOUND
  )
}

/** A region as the rules that a person would write, checked by running them. Null where no short rule cuts it. */
export function structureOfRegion(page: Page, region: Region): Structure | null {
  const cut = bestCut(page, region)
  if (!cut) return null
  const { splitting, messages } = cut
  const parts = partsOf(page, region)
  // A rule that misses counts against the source's health, so a column that many records lack gets none.
  const ruleOf = (cells: Cells | undefined) =>
    cells && cells.size >= messages.length * SOUND ? selectorOf(page, cells, messages) : undefined
  const rules = {
    title: ruleOf(parts.title),
    link: ruleOf(parts.link),
    published: ruleOf(parts.fields.get('published')?.[0]),
    author: ruleOf(parts.fields.get('author')?.[0]),
    content: ruleOf(parts.text),
    fields: customRules(parts, ruleOf),
  }
  const structure: Structure = {
    ...splitting,
    ...Object.fromEntries(Object.entries(rules).filter(([, rule]) => rule)),
  }
  const { readings } = readTarget(contextOf(page, SETTINGS, structure), { structure, settings: SETTINGS })
  if (!holdsOn(page, region, readings)) return null
  // A name in bold opens many a message that has no title.
  const isTitledByName = shareOf(readings, ({ values }) => values.author && values.title === values.author) >= SOUND
  return isTitledByName ? { ...structure, title: false } : structure
}
