import type { FieldRules, KeyPath, Rule, RuleObject } from '../../../shared/source/types'
import type { Aim } from '../../../shared/teaching'
import { splitBy } from '../../extract/fields'
import { type Element, outermost } from '../../page/nodes'
import type { Page } from '../../page/page'
import { holds } from '../../page/span'
import { likeOf } from './like'
import { elementAt, isInside, type PageMark, pageScope, wrongMark } from './marks'
import { holderOf, learnRecords, type Picked, recordIn } from './records'
import { type Level, recordRuleOf, rulesOf, scopesOf } from './scopes'
import type { Edit, Scope } from './types'

/** `each` needs a field, so a new record has its whole text until one is marked. */
export const PLACEHOLDER = { name: 'text', rule: ':scope' }

function descend(level: Level, field: string[]): { path: KeyPath; rule: RuleObject | undefined } {
  let fields: FieldRules['fields'] = rulesOf(level).fields
  let rule: RuleObject | undefined
  const path: KeyPath = []
  for (const name of field) {
    const written = fields?.[name]
    rule = recordRuleOf(written)
    path.push('fields', name, ...(Array.isArray(written) && rule ? [written.indexOf(rule)] : []))
    fields = rule?.fields
  }
  return { path, rule }
}

/** Where a nested record's rule stands under the structure or the entry. */
export const keyPathOf = (level: Level, field: string[]): KeyPath => descend(level, field).path
export const recordRuleAt = (level: Level, field: string[]): RuleObject | undefined => descend(level, field).rule

const splitRuleOf = (level: Level, field: string[]): Rule | undefined =>
  field.length > 0 ? recordRuleAt(level, field)?.each : level.step ? undefined : level.structure.items

/** The scopes that the records at `field` are cut from. */
function parentScopes(page: Page, level: Level, field: string[]): Scope[] {
  if (field.length > 0) return scopesOf(page, level, field.slice(0, -1))
  return scopesOf(page, { ...level, structure: { ...level.structure, items: undefined } }, [])
}

function recordsIn(scope: Scope, rule: Rule | undefined): Element[] {
  return rule ? splitBy(scope.context, rule, scope.span, []).flatMap(({ element }) => element ?? []) : []
}

function editOf(level: Level, field: string[], each: Rule): Edit {
  if (field.length === 0) return { path: ['items'], value: each }
  const { path, rule } = descend(level, field)
  return {
    path,
    value: rule?.each ? { ...rule, each } : { each, fields: rule?.fields ?? { [PLACEHOLDER.name]: PLACEHOLDER.rule } },
  }
}

function withRule(level: Level, field: string[], each: Rule): Level {
  const replaced = (fields: FieldRules['fields'], [name = '', ...rest]: string[]): Record<string, Rule> => {
    const rule = recordRuleOf(fields?.[name])
    return {
      ...fields,
      [name]: rest.length > 0 ? { ...rule, fields: replaced(rule?.fields, rest) } : { ...rule, each },
    }
  }
  const { step, structure } = level
  if (field.length === 0) return { ...level, structure: { ...structure, items: each } }
  const fields = replaced(rulesOf(level).fields, field)
  return step
    ? { ...level, step: { ...step, entry: { ...step.entry, fields } } }
    : { ...level, structure: { ...structure, fields } }
}

/**
 * A reply that is marked as a record of its post may so far have been one of the posts. Then the posts' rule gives up
 * all that lie inside others.
 */
function outerRule(page: Page, element: Element, level: Level, parent: string[]): Rule | undefined {
  const rule = splitRuleOf(level, parent)
  for (const scope of rule ? parentScopes(page, level, parent) : []) {
    const records = recordsIn(scope, rule)
    const holder = outermost(records).find((each) => each !== element && holds(each, element))
    const swallows = records.some(
      (each) =>
        each !== holder &&
        holder &&
        holds(holder, each) &&
        (holds(each, element) ? each === element : holds(element, each)),
    )
    if (holder && swallows) return learnRecords([{ scope, element: holder }], { isOuterOnly: true }).items
  }
  return undefined
}

function picksIn(aim: Aim & { field: string[] }, marks: PageMark[], level: Level): Picked[] {
  const scopesOn = new Map(
    [...new Set(marks.map(({ page }) => page))].map((page) => [page, parentScopes(page, level, aim.field)]),
  )
  return marks.map(({ page, at, excludes }) => {
    const marked = elementAt(pageScope(page, level), at)
    const element = aim.kind === 'list' ? recordIn(marked, pageScope(page, level)) : marked
    if (!element) throw wrongMark('no-records', 'This element holds no others.', 'Mark the element around the records.')
    const scope = scopesOn.get(page)?.findLast((each) => isInside(element, each))
    if (scope) return { scope, element, excludes }
    throw wrongMark(
      'outside-scope',
      'The mark is not inside the record, or the bounds, that it would be cut from.',
      'Mark an element inside, or choose another level.',
    )
  })
}

/** A mark around an earlier one, or around its like, says that the records are wider and not that there are more. */
function withoutNarrower(picks: Picked[]): Picked[] {
  const likes = picks.map(({ element, scope, excludes }) => (excludes ? [] : likeOf(element, scope)))
  const isWidened = ({ scope, element }: Picked, at: number) =>
    picks.some(
      (later, index) =>
        index > at && later.scope === scope && likes[index]?.some((each) => each !== element && holds(each, element)),
    )
  return picks.filter((pick, at) => pick.excludes || !isWidened(pick, at))
}

/** The edits, under the structure or the entry, that make the marked elements records. */
export function recordEdits(
  aim: Aim & { field: string[] },
  marks: PageMark[],
  given: Level,
): { edits: Edit[]; count: number } {
  const { field } = aim
  const [newest] = marks.slice(-1)
  if (!newest || (given.step && field.length === 0)) {
    throw wrongMark(
      'not-a-target',
      'This page is a listing, and messages are cut from a path’s last pages.',
      'Open a target, or remove the step.',
    )
  }
  const { page } = newest
  const marked = elementAt(pageScope(page, given), newest.at)
  const parent = field.slice(0, -1)
  const outer = field.length > 0 ? outerRule(page, marked, given, parent) : undefined
  const level = outer ? withRule(given, parent, outer) : given
  const picks = withoutNarrower(picksIn(aim, aim.kind === 'list' ? [newest] : marks, level))

  // The list that was marked earlier lives on as what holds the present records.
  const [first] = picks
  const present = first ? recordsIn(first.scope, splitRuleOf(level, field)) : []
  const holder = aim.kind === 'list' ? marked : present.length > 1 ? holderOf(present) : undefined
  const holdsAll = picks.every(
    ({ scope, element, excludes }) => excludes || (scope === first?.scope && holder && holds(holder, element)),
  )
  // Inside a record of its own kind, a level takes one generation.
  const isOuterOnly =
    !!outer ||
    (!!first?.scope.span.element &&
      first.scope.span.element.name === first.element.name &&
      first.scope.span.element.attribs.class === first.element.attribs.class)
  const { count, items, begin, end } = learnRecords(picks, {
    areItems: field.length === 0,
    list: holdsAll ? holder : undefined,
    isOuterOnly,
  })
  const bounds =
    begin === undefined
      ? []
      : [
          { path: ['begin'], value: begin },
          { path: ['end'], value: end },
        ]
  const total =
    field.length === 0 ? count : parentScopes(page, level, field).flatMap((scope) => recordsIn(scope, items)).length
  return {
    edits: [...(outer ? [editOf(given, parent, outer)] : []), ...bounds, editOf(level, field, items)],
    count: total,
  }
}
