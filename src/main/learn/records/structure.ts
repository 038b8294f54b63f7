import type { Rule, RuleObject, Structure } from '../../../shared/source/types'
import { contextOf } from '../../extract/context'
import { splitBy } from '../../extract/fields'
import { findSpans } from '../../extract/find'
import { readTarget } from '../../extract/target'
import { type Element, firstIndex, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { isStableName } from '../../page/selectors'
import { type Span, wholePage } from '../../page/span'
import { countsOf, shareOf } from './counts'
import { type Cells, partsOf } from './parts'
import { classesOf } from './shape'
import type { Region } from './types'

/** The share of records on which a rule must hold. */
const SOUND = 0.9
const ANCESTORS_IN_REACH = 6
const SAMPLES = 20
/** Rules are only checked here, so any day serves. */
const SETTINGS = { nowMs: Date.UTC(2100, 0) }
const PLAIN_TAG = /^[a-z][a-z\d-]*$/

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

function* splittings({ entries }: Region): Generator<Structure & { items: Rule }> {
  const heads = entries.map(({ nodes }) => nodes[0])
  if (entries.every(({ nodes }) => nodes.length === 1)) {
    const selectors = selectorsFor(heads)
    for (const items of selectors) yield { items }
    const parts = entries.flatMap(({ headline, body }) => headline ?? body ?? [])
    for (const part of selectorsFor(parts).slice(0, 2))
      for (const each of selectors.slice(0, 8)) yield { items: `${each}:has(${part})` }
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
  return agreed >= Math.max(spans.length, messages.length) * SOUND ? messages : null
}

function selectorOf(page: Page, cells: Cells, messages: (Span | undefined)[]): string | undefined {
  const samples = [...cells].slice(0, SAMPLES)
  return selectorsFor([...cells.values()]).find((css) => {
    const reaches = ([at, cell]: [number, Element]) =>
      messages[at] && findSpans(page, { css }, messages[at], 'first')[0]?.element === cell
    return shareOf(samples, reaches) >= SOUND
  })
}

/** A region as the rules that a person would write, checked by running them. Null where no short rule cuts it. */
export function structureOfRegion(page: Page, region: Region): Structure | null {
  for (const splitting of splittings(region)) {
    const messages = messagesOf(page, region, splitting)
    if (!messages) continue
    const { title, text, fields } = partsOf(page, region)
    const ruleOf = (cells: Cells | undefined) =>
      cells && cells.size >= messages.length * 0.7 ? selectorOf(page, cells, messages) : undefined
    const links: Cells = new Map(
      region.entries.flatMap(({ headline }, at) => (headline ? [[at, headline] as const] : [])),
    )
    const custom = [...fields].flatMap(([name, cells]): [string, string | RuleObject][] => {
      const css = name === 'published' || name === 'author' ? undefined : ruleOf(cells)
      return css ? [[name, name === 'price' ? { css, type: 'number' } : css]] : []
    })
    const rules = {
      title: ruleOf(title),
      link: ruleOf(links),
      published: ruleOf(fields.get('published')),
      author: ruleOf(fields.get('author')),
      content: ruleOf(text),
      fields: custom.length > 0 ? Object.fromEntries(custom) : undefined,
    }
    const structure: Structure = {
      ...splitting,
      ...Object.fromEntries(Object.entries(rules).filter(([, rule]) => rule)),
    }
    const { readings } = readTarget(contextOf(page, SETTINGS, structure), { structure, settings: SETTINGS })
    return readings.length >= messages.length * SOUND ? structure : null
  }
  return null
}
