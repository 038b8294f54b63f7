import { bestOf, mean } from '../../../shared/counts'
import type { FieldValue } from '../../../shared/item'
import { ProblemError } from '../../../shared/problem'
import type { Rule, RuleObject, ValueType } from '../../../shared/source/types'
import type { Pointer } from '../../../shared/teaching'
import { readFields, splitBy } from '../../extract/fields'
import { passageShare } from '../../extract/passages'
import { closest, type Element, nodeAround, parentElement } from '../../page/nodes'
import { elementsIn, holds, type Span, spanOf } from '../../page/span'
import { lineOf } from '../../page/text'
import { learnField, locate } from '../fields'
import { selectorsFor, tagOf } from '../rules/selector'
import type { Scope } from '../teach/types'
import { type Field, valueLikeness } from './agreement'

/** A stored value, and where it should be found again. */
export interface Label {
  scope: Scope
  value: FieldValue
}

const MOST_PLACES = 3
const MOST_SELECTORS = 6
const MOST_LABELS = 3
const LONGEST_TYPED_MARKUP = 400

/** The first of a rule's alternatives, written out. */
export function leadingOf(rule: Rule | false | undefined): RuleObject {
  const [first] = [rule || []].flat()
  return typeof first === 'string' ? { css: first } : (first ?? {})
}

export function shortest(rule: RuleObject): string | RuleObject {
  const entries = Object.entries(rule).filter(([, value]) => value !== undefined)
  return entries.length === 1 && rule.css ? rule.css : Object.fromEntries(entries)
}

export const selectorsOf = (element: Element): string[] => [
  ...new Set([...selectorsFor(element).slice(0, MOST_SELECTORS), tagOf(element)]),
]

const valueBy = (rule: Rule, { context, span }: Scope): FieldValue =>
  readFields(context, { fields: { value: rule } }, span, []).fields.value ?? null

/** A value that today's page no longer has is no error here. */
function unlessAbsent<T>(work: () => T[]): T[] {
  try {
    return work()
  } catch (error) {
    if (error instanceof ProblemError) return []
    throw error
  }
}

function holderOf({ context }: Scope, { start, end, element }: Span): Element[] {
  const around = element ?? nodeAround(context.page.tree.root, start, end)
  const holder = around.type === 'tag' ? around : around.type === 'root' ? null : parentElement(around)
  return holder ? [holder] : []
}

/** The elements that show a value. A date, a number or an address is sought by what it reads as, however it is spelled. */
export function placesOf({ scope, value }: Label, type?: ValueType): Element[] {
  const { context, span } = scope
  if (type === undefined || type === 'text' || type === 'html') {
    const text = type === 'html' ? String(value).replace(/<[^>]*>/g, ' ') : String(value)
    const spans = unlessAbsent(() => locate(scope, { value: text }))
    return spans.slice(0, MOST_PLACES).flatMap((each) => holderOf(scope, each))
  }
  const mayHold = (element: Element) =>
    element.end - element.start < LONGEST_TYPED_MARKUP &&
    (type === 'url' || /\d/.test(context.page.source.slice(element.start, element.end)))
  const found = elementsIn(context.page, span).filter(
    (element) => mayHold(element) && valueLikeness(value, valueBy({ type }, { context, span: spanOf(element) })) === 1,
  )
  return found.filter((element, at) => !holds(element, found[at + 1] ?? span)).slice(0, MOST_PLACES * 2)
}

function typeOf({ core }: Field, old: RuleObject): ValueType | undefined {
  return core === 'published' ? 'date' : core === 'link' || core === 'image' ? 'url' : old.type
}

function* plainRules(field: Field, old: RuleObject, labels: Label[], others: Scope[]): Generator<Rule> {
  const type = typeOf(field, old)
  const all = labels.some(({ value }) => Array.isArray(value)) || undefined
  const found = labels.slice(0, MOST_LABELS).flatMap(({ scope, value }) =>
    (Array.isArray(value) ? value.slice(0, 2) : [value]).flatMap((one) => {
      const places = placesOf({ scope, value: one }, type)
      const at: Pointer = type && type !== 'text' && places[0] ? { node: places[0].id } : { value: String(one) }
      return places.length > 0 ? { scope, at, places } : []
    }),
  )
  const task = { ...field, type: old.type, all, examples: found, others }
  const learned = () => (found.length > 0 ? unlessAbsent(() => [learnField(task).rule]) : [])
  // A core field usually has an element of its own. Any other may be known only by the words beside it.
  if (!field.core) yield* learned()
  for (const css of new Set(found.slice(0, 2).flatMap(({ places }) => places.flatMap(selectorsOf))))
    yield shortest({ css, all: field.core ? undefined : all, type: old.type })
  if (field.core) yield* learned()
}

const isRecord = (value: FieldValue): value is Record<string, FieldValue> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
const textsIn = (record: Record<string, FieldValue>) => Object.values(record).filter((each) => typeof each === 'string')

/** Selectors for the element that holds all of one record. */
function recordSelectors({ scope, value }: Label): string[] {
  const [record] = Array.isArray(value) ? value.filter(isRecord) : []
  const texts = record ? textsIn(record).sort((a, b) => b.length - a.length) : []
  const [anchor] = texts[0] ? placesOf({ scope, value: texts[0] }) : []
  const hasAll = (element: Element) =>
    texts.every(
      (text) => passageShare(text, lineOf(scope.context.page, spanOf(element))) > 0.8 || /^http|^\d{4}-/.test(text),
    )
  const box = closest(anchor ?? null, hasAll)
  return [box, box && parentElement(box)].flatMap((element) => (element ? selectorsOf(element) : []))
}

/** The labelled records among those that a rule splits a scope into. */
function recordLabels({ scope: { context, span }, value }: Label, each: Rule | undefined) {
  const spans = each ? splitBy(context, each, span, []).slice(0, 200) : [span]
  const lines = spans.map((one) => ({ one, line: each ? lineOf(context.page, one) : '' }))
  return (Array.isArray(value) ? value : [value])
    .filter(isRecord)
    .slice(0, 5)
    .flatMap((record) => {
      const best = bestOf(lines, ({ line }) => mean(textsIn(record).map((text) => passageShare(text, line))))
      return best ? { scope: { context, span: best.one }, record } : []
    })
}

/** The first of some rules that gives all the labels, else the one that comes nearest. */
function bestFor(labels: Label[], old: Rule, others: Iterable<Rule>): Rule {
  const worthOf = (rule: Rule) => mean(labels.map(({ scope, value }) => valueLikeness(value, valueBy(rule, scope))))
  let best = { rule: old, worth: worthOf(old) }
  for (const rule of best.worth < 1 ? others : []) {
    const worth = worthOf(rule)
    if (worth > best.worth) best = { rule, worth }
    if (worth === 1) break
  }
  return best.rule
}

function* recordRules(old: RuleObject, labels: Label[]): Generator<Rule> {
  const fullest = bestOf(labels, ({ value }) => (Array.isArray(value) ? value.length : 0))
  for (const each of old.each ? [old.each, ...new Set(fullest && recordSelectors(fullest))] : [undefined]) {
    const records = labels.slice(0, MOST_LABELS).flatMap((label) => recordLabels(label, each))
    const fields = Object.entries(old.fields ?? {}).map(([name, rule]) => {
      const inner = records.flatMap(({ scope, record }) => (record[name] ? { scope, value: record[name] } : []))
      return [name, bestFor(inner, rule, rulesFromLabels({ name }, rule, inner, []))]
    })
    if (records.length > 0) yield shortest({ each, fields: Object.fromEntries(fields) })
  }
}

/** Rules that may give the stored values of a field on today's pages, the likeliest first. */
export function rulesFromLabels(
  field: Field,
  old: Rule | false | undefined,
  labels: Label[],
  others: Scope[],
): Iterable<Rule> {
  const leading = leadingOf(old)
  return leading.fields ? recordRules(leading, labels) : plainRules(field, leading, labels, others)
}
