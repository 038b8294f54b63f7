import { closest, type Element, type PageNode, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { holds, type Span } from '../../page/span'
import { tagSet } from '../../page/tags'
import { fold } from '../../page/text'
import type { Scope } from '../teach/types'
import { type Run, runsAround, runsIn } from './runs'

/** Words before a value that may say what it is. */
export interface Label {
  run: Run
  /** From 0 to 1: how much it looks and stands like a label. */
  strength: number
}

const LONGEST_LABEL_CHARS = 50
const MOST_LABEL_WORDS = 3
const RUNS_BACK = 6
/** How many levels may lie between a label or its value and the element that holds both. */
const MOST_LEVELS = 4
const LABEL_TAGS = tagSet('th dt label legend caption')
const STRESS_TAGS = tagSet('b strong h2 h3 h4 h5 h6 em')
const LABEL_CLASS = /label|lbl|key|term|caption|head/i

/** A label less what comes and goes with the number of its values: "Director(s):" and "Directors" are "Director". */
export const stemOf = (label: string): string =>
  label.replace(/^[^\p{L}\p{N}]+|(?:\(\p{L}{1,2}\)|(?<=\p{L}{3})(?<!s)s)?[^\p{L}\p{M}\p{N}]*$/gu, '')

export const labelKeyOf = (label: string): string => fold(stemOf(label.slice(0, 2 * LONGEST_LABEL_CHARS)))

const keys = new WeakMap<Scope, Set<string>>()

/** Every text of a scope, as a label. */
export function labelKeysIn(scope: Scope): Set<string> {
  const known = keys.get(scope) ?? new Set(runsIn(scope.context.page, scope.span).map(({ text }) => labelKeyOf(text)))
  keys.set(scope, known)
  return known
}

/** A node's ancestors, the nearest first, as far as the first that holds a span. */
export function ancestorsUpTo(node: PageNode, span: Span): Element[] {
  const ancestors: Element[] = []
  for (let at = parentElement(node); at; at = holds(at, span) ? null : parentElement(at)) ancestors.push(at)
  return ancestors
}

function strengthOf(run: Run, hasColon: boolean, value: Span): number {
  const ancestors = ancestorsUpTo(run.node, value)
  const own = ancestors.slice(0, -1)
  if (run.text.length > LONGEST_LABEL_CHARS || own.length > MOST_LEVELS || own.some(({ name }) => name === 'h1'))
    return 0
  const isCell = own.at(-1)?.name === 'td'
  const isMarked = own.some(({ name, attribs }) => LABEL_TAGS.has(name) || LABEL_CLASS.test(attribs.class ?? ''))
  const isStressed = own.some(({ name }) => STRESS_TAGS.has(name))
  const common = ancestors.at(-1)
  const leads = common?.children.find(hasWords) === (own.at(-1) ?? run.node)
  const isPair = leads && own.length > 0 && (common?.children.filter(hasWords).length ?? 0) <= 2
  const look = hasColon ? 1 : isMarked || isCell || isPair ? 0.85 : isStressed || leads ? 0.6 : 0.25
  const isLink = !hasColon && own.some(({ name }) => name === 'a')
  // Figures, a lone letter and a phrase are more likely data.
  const isData = /\d|^.$/u.test(run.text) || run.text.split(' ').length > MOST_LABEL_WORDS
  return look * (isLink ? 0.5 : 1) * (!hasColon && isData ? 0.5 : 1)
}

const hasWords = (node: PageNode): boolean =>
  node.type === 'text' ? /\p{L}/u.test(node.data) : node.type === 'tag' && node.children.some(hasWords)

/** The worded texts before a span, the nearest first. */
export function labelsBefore({ context: { page }, span: scope }: Scope, span: Span): Label[] {
  const { before } = runsAround(page, scope, span, RUNS_BACK)
  return before.flatMap((run, at) => {
    if (!/\p{L}/u.test(run.text)) return []
    const hasColon = /(?:[:：]| [-–])$/.test(run.text) || /^[:：]$/.test(before[at - 1]?.text ?? '')
    return { run, strength: strengthOf(run, hasColon, span) }
  })
}

/** As `labelsBefore`, but words that no other scope has are more likely data than a label. */
export function commonLabelsBefore(scope: Scope, span: Span, peers: Scope[]): Label[] {
  return labelsBefore(scope, span).map(({ run, strength }) => {
    const key = labelKeyOf(run.text)
    const isCommon = peers.length === 0 || peers.some((peer) => labelKeysIn(peer).has(key))
    return { run, strength: isCommon ? strength : strength * (strength === 1 ? 0.8 : 0.3) }
  })
}

export interface Column {
  cell: Element
  /** Of the cell's row in its table, from 0. */
  rowIndex: number
  heading: Element
  label: Run
}

/** The column that a node stands in, if its table's first row names the columns. */
export function columnOf(page: Page, node: PageNode): Column | undefined {
  const cell = closest(node.type === 'tag' ? node : parentElement(node), ({ name }) => name === 'td')
  const row = cell && parentElement(cell)
  const table = closest(row, ({ name }) => name === 'table')
  if (!cell || !row || !table) return undefined
  const childrenOf = (each: Element | undefined) => each?.children.filter((child) => child.type === 'tag') ?? []
  const rows = childrenOf(table)
    .flatMap(childrenOf)
    .filter(({ name }) => name === 'tr')
  const [heads, cells] = [childrenOf(rows[0]), childrenOf(row)]
  const heading = heads[cells.indexOf(cell)]
  const isHeadRow =
    rows[0] !== row &&
    heads.length === cells.length &&
    (heading?.name === 'th' || (rows.length === 2 && cells.length > 2))
  const [label] = heading && isHeadRow ? runsIn(page, heading) : []
  return heading && label && stemOf(label.text) ? { cell, rowIndex: rows.indexOf(row), heading, label } : undefined
}
