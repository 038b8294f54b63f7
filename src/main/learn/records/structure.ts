import type { Rule, Structure } from '../../../shared/source/types'
import { addressKey } from '../../extract/address'
import { contextOf } from '../../extract/context'
import { splitBy } from '../../extract/fields'
import { findSpans } from '../../extract/find'
import { readTarget } from '../../extract/target'
import { type Element, firstIndex, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { isStableName } from '../../page/selectors'
import { type Span, wholePage } from '../../page/span'
import type { Cells } from './cells'
import { countsOf, shareOf } from './counts'
import { type Parts, partsOf } from './parts'
import { SOME_DAY_MS, UNNAMED } from './roles'
import { classesOf } from './shape'
import type { Region } from './types'

/** The share of records on which a rule must hold. */
const SOUND = 0.9
const ANCESTORS_IN_REACH = 6
const SAMPLES = 20
const SETTINGS = { nowMs: SOME_DAY_MS }
const PLAIN_TAG = /^[a-z][a-z\d-]*$/
const PLAIN_WORD = /^[a-z]{3,9}$/

function ownSteps(element: Element): string[] {
  const { name, attribs } = element
  const tag = PLAIN_TAG.test(name) ? name : '*'
  const marks = ['itemprop', 'rel', 'role'].filter((key) => isStableName(attribs[key] ?? ''))
  return [
    ...classesOf(element)
      .filter(isStableName)
      .map((each) => `${tag}.${each}`),
    ...(isStableName(attribs.id ?? '') ? [`#${attribs.id}`] : []),
    ...marks.map((key) => `${tag}[${key}=${attribs[key]}]`),
    tag,
  ]
}

/** The steps that most of some elements answer to. */
function sharedSteps(elements: Element[]): string[] {
  const counts = countsOf(elements.flatMap((element) => [...new Set(ownSteps(element))]))
  const steps = [...counts].filter(([, count]) => count >= elements.length * 0.7).map(([step]) => step)
  return [...steps.slice(0, -1).slice(0, 3), ...steps.slice(-1)]
}

/** Selectors that may reach these elements, the plainest first. */
function selectorsFor(elements: Element[]): string[] {
  const levels: string[][] = []
  for (let level = elements.slice(0, SAMPLES); level.length > 0 && levels.length <= ANCESTORS_IN_REACH; ) {
    levels.push(sharedSteps(level))
    level = level.flatMap((element) => parentElement(element) ?? [])
  }
  const [own = [], parents = [], ...above] = levels
  const isNamed = (step: string) => !/^(?:div|span|a|p|li|ul|tr|td|tbody|b|i|\*)$/.test(step)
  const ancestors = above.flat().filter(isNamed)
  const under = (heads: string[], joint: string, tails: string[]) =>
    heads.flatMap((head) => tails.map((tail) => head + joint + tail))
  const children = under(parents, ' > ', own)
  return [
    ...own.filter(isNamed),
    ...under(parents.filter(isNamed), ' > ', own),
    ...under(ancestors, ' ', own),
    ...own,
    ...children,
    ...under(ancestors, ' ', children),
    ...under(above[0] ?? [], ' > ', children),
  ]
}

const escaped = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')

/** Landmarks for the opening tag of these elements. */
function landmarksFor(elements: Element[]): string[] {
  return sharedSteps(elements).flatMap((step) => {
    const [, tag, name, id] = /^([a-z\d-]*)(?:\.(.+)|#(.+))?$/.exec(step) ?? []
    if (id) return `id=["']?${escaped(id)}\\b`
    if (!tag) return []
    return name ? `<${tag}[^>]*\\b${escaped(name)}\\b` : `<${tag}\\b`
  })
}

/** The plainest first: the records' own, one for an opening post and one for the rest, then any with a record's part. */
function itemSelectors(heads: Element[], parts: Element[]): string[] {
  const plain = selectorsFor(heads)
  const [openings, replies] = [selectorsFor(heads.slice(0, 1)), selectorsFor(heads.slice(1))]
  const joined = openings.slice(0, 4).flatMap((opening) => replies.slice(0, 4).map((reply) => `${opening}, ${reply}`))
  // A layout class such as `row` is no name to rely on alone, but serves beside one that is.
  const layout = heads.slice(0, 1).flatMap((head) =>
    classesOf(head)
      .filter((each) => PLAIN_WORD.test(each))
      .map((each) => `${head.name}.${each}`),
  )
  const holders = [...new Set([...layout.slice(0, 2), ...plain.slice(0, 8)])]
  const narrowed = selectorsFor(parts)
    .slice(0, 2)
    .flatMap((part) => holders.map((each) => `${each}:has(${part})`))
  return [...plain, ...joined, ...narrowed]
}

function* splittings({ entries }: Region): Generator<Structure & { items: Rule }> {
  const heads = entries.map(({ nodes }) => nodes[0])
  if (entries.every(({ nodes }) => nodes.length === 1)) {
    const parts = entries.flatMap(({ headline, body }) => headline ?? body ?? [])
    for (const items of itemSelectors(heads, parts)) yield { items }
    return
  }
  const parent = heads[0] && parentElement(heads[0])
  const begins = landmarksFor(heads)
  for (const bound of parent ? landmarksFor([parent]) : []) {
    for (const begin of begins) yield { begin: bound, end: `</${parent?.name}>`, items: { begin } }
  }
  for (const begin of begins) yield { items: { begin } }
}

/** The message that a structure cuts for each record; null unless the two agree. */
function messagesOf(
  page: Page,
  region: Region,
  { begin, end, items }: Structure & { items: Rule },
): (Span | undefined)[] | null {
  const [scope] = begin ? findSpans(page, { begin, end }, wholePage(page), 'first') : [wholePage(page)]
  const spans = scope ? splitBy(contextOf(page, SETTINGS, {}), items, scope, []) : []
  const messages = region.entries.map(({ nodes: [head] }) => {
    const span = spans[firstIndex(spans, ({ start }) => start >= head.start)]
    return span && span.start <= head.innerStart ? span : undefined
  })
  const agreed = messages.filter(Boolean).length
  // An opening post or a lead story matters more than its share.
  return messages[0] && agreed >= Math.max(spans.length, messages.length) * SOUND ? messages : null
}

function selectorOf(page: Page, cells: Cells, messages: (Span | undefined)[]): string | undefined {
  const samples = [...cells].slice(0, SAMPLES)
  return selectorsFor([...cells.values()]).find((css) => {
    const reaches = ([at, cell]: [number, Element]) =>
      messages[at] && findSpans(page, { css }, messages[at], 'first')[0]?.element === cell
    return shareOf(samples, reaches) >= SOUND
  })
}

function customRules({ fields }: Parts, ruleOf: (cells: Cells | undefined) => string | undefined): Structure['fields'] {
  const rules = [...fields].flatMap(([name, columns]): [string, Rule][] => {
    const css = name === 'published' || name === 'author' || name.startsWith(UNNAMED) ? undefined : ruleOf(columns[0])
    if (!css) return []
    return [[name, name === 'price' ? { css, type: 'number' } : columns.length > 1 ? { css, all: true } : css]]
  })
  return rules.length > 0 ? Object.fromEntries(rules) : undefined
}

/** Whether the engine, given a structure, finds the region's records and their links. */
function holdsOn(page: Page, { entries }: Region, structure: Structure): boolean {
  const { readings } = readTarget(contextOf(page, SETTINGS, structure), { structure, settings: SETTINGS })
  const found = new Set(readings.map(({ values }) => values.link && addressKey(values.link)))
  const wanted = entries.flatMap(({ headline }) => page.webAddress(headline?.attribs.href) ?? [])
  return (
    readings.length >= entries.length * SOUND && shareOf(wanted, (link) => !found.has(addressKey(link))) <= 1 - SOUND
  )
}

/** A region as the rules that a person would write, checked by running them. Null where no short rule cuts it. */
export function structureOfRegion(page: Page, region: Region): Structure | null {
  for (const splitting of splittings(region)) {
    const messages = messagesOf(page, region, splitting)
    if (!messages) continue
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
    return holdsOn(page, region, structure) ? structure : null
  }
  return null
}
