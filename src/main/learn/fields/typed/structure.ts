import { groupBy } from '../../../../shared/group-by'
import { ProblemError } from '../../../../shared/problem'
import { clipped, listed } from '../../../../shared/source/fault'
import {
  CORE_FIELDS,
  type FieldRules,
  type Rule,
  type RuleObject,
  type Structure,
  type ValueType,
} from '../../../../shared/source/types'
import { contextOf, type Settings } from '../../../extract/context'
import { splitBy } from '../../../extract/fields'
import { decodePage, type Page, type PageBytes } from '../../../page/page'
import { wholePage } from '../../../page/span'
import { learnRecords, type Picked } from '../../teach/records'
import { scopesOf } from '../../teach/scopes'
import type { Example, FieldTask, LearnedField, Scope } from '../../teach/types'
import { learnFields } from '../learn'
import { placesOf } from '../places'
import { isDate, read } from '../reading'
import { firstRecordWith } from './records'

/** A value as it is typed on the command line. */
export interface TypedValue {
  /** From the outermost name to the innermost. */
  field: string[]
  type?: ValueType
  all?: boolean
  /** Null says that the page has none. */
  value: string | null
  /** Counts in `pages`. */
  page: number
}

export interface TypedLesson {
  pages: PageBytes[]
  values: TypedValue[]
  /** Whether a page's records are the items. */
  areItems: boolean
  settings: Settings
}

/** How one field's rule fared. Pages are told by their number. */
export interface FieldReport {
  field: string[]
  unit: 'page' | 'record'
  foundCount: number
  otherCount: number
  isVerified: boolean
  /** Where it gave nothing at all. */
  missedPages: number[]
  /** It gave a date whose day cannot be told from its month. */
  lacksDateOrder: boolean
  doubt: { page: number; choices: string[] } | null
}

/** The scopes of one depth of records, or the pages. */
interface Level {
  within: string[]
  scopes: Scope[]
  values: TypedValue[]
  /** The record that each value was found in; absent where the scopes are pages. */
  picks?: Map<TypedValue, Picked>
}

const MOST_OTHERS = 200

const noRecord = (message: string, fix: string) => new ProblemError({ code: 'no-record', message, fix }, 'wrong-input')

class StructureLearner {
  readonly reports: FieldReport[] = []

  constructor(private readonly pages: Page[]) {}

  /** The records that some values stand in. The first value of each name is of one record, the second of another. */
  picksOf({ scopes, values, within }: Level, mayRunOver: boolean): Map<TypedValue, Picked> {
    const own = values.filter(({ field, value }) => field.length === within.length + 1 && value !== null)
    const name = within.length > 0 ? `“${within.join('.')}”` : 'the items'
    if (own.length === 0) throw noRecord(`No value stands directly in ${name}.`, 'Give one, to show the records.')
    const turnOf = (typed: TypedValue) => {
      const same = own.filter(({ field, page }) => page === typed.page && field.at(-1) === typed.field.at(-1))
      return same.some(({ all }) => all) ? 0 : same.indexOf(typed)
    }
    const picks = new Map<TypedValue, Picked>()
    for (const group of groupBy(own, (typed) => `${typed.page} ${turnOf(typed)}`).values()) {
      const texts = group.flatMap(({ value }) => value ?? [])
      const onPage = scopes.filter((scope) => this.pageOf(scope) === group[0]?.page)
      const pick = firstRecordWith(onPage, texts, mayRunOver)
      if (!pick) {
        const quoted = texts.map((text) => `“${clipped(text)}”`)
        throw noRecord(`No one record of ${name} holds ${listed(quoted, 'and')}.`, 'Take its values from one record.')
      }
      for (const typed of group) picks.set(typed, pick)
    }
    return picks
  }

  rulesOf(level: Level): FieldRules {
    const depth = level.within.length
    const [plain = [], nested = []] = [true, false].map((isPlain) => {
      const values = level.values.filter(({ field }) => (field.length === depth + 1) === isPlain)
      return [...groupBy(values, ({ field }) => field[depth] ?? '')]
    })
    const tasks = plain.map(([name, values]) => this.taskOf(level, name, values))
    const core: FieldRules = {}
    const custom: [string, Rule][] = []
    for (const [at, learned] of learnFields(tasks).entries()) {
      const task = tasks[at]
      if (!task) continue
      this.reports.push(this.reportOf(level, task, learned))
      if (task.core) core[task.core] = learned.rule
      else custom.push([task.name, learned.rule])
    }
    for (const [name, values] of nested)
      custom.push([name, this.recordRuleOf({ within: [...level.within, name], scopes: level.scopes, values })])
    return custom.length > 0 ? { ...core, fields: Object.fromEntries(custom) } : core
  }

  /** `outer` has the records' name and values, and the scopes that hold them. */
  private recordRuleOf(outer: Level): RuleObject {
    const picks = this.picksOf(outer, false)
    const isOuterOnly = outer.values.some(({ field }) => field.length > outer.within.length + 1)
    const { items: each } = learnRecords([...new Set(picks.values())], { isOuterOnly })
    const scopes = outer.scopes.flatMap(({ context, span }) =>
      splitBy(context, each, span, []).map((record) => ({ context, span: record })),
    )
    return { each, fields: this.rulesOf({ ...outer, scopes, picks }).fields }
  }

  private pageOf({ context }: Scope): number {
    return this.pages.indexOf(context.page)
  }

  private taskOf({ within, scopes, picks }: Level, name: string, values: TypedValue[]): FieldTask {
    const examples = values.flatMap((typed): Example[] => {
      const onPage = scopes.filter((scope) => this.pageOf(scope) === typed.page)
      if (typed.value === null) return onPage.map((scope) => ({ scope, at: null }))
      const record = picks?.get(typed)?.element
      // Records may nest, and the last that has begun is the innermost.
      const scope = onPage.findLast(({ span }) => !record || span.start <= record.innerStart)
      return scope ? [{ scope, at: { value: typed.value } }] : []
    })
    // Two values of one name on one page are a list.
    const isRepeated = !picks && new Set(values.map(({ page }) => page)).size < values.length
    return {
      name,
      core: within.length === 0 ? CORE_FIELDS.find((core) => core === name) : undefined,
      type: values.find(({ type }) => type)?.type,
      all: isRepeated || values.some(({ all }) => all) || undefined,
      examples,
      others: scopes.filter((scope) => examples.every((example) => example.scope !== scope)).slice(0, MOST_OTHERS),
    }
  }

  private reportOf({ within, picks }: Level, task: FieldTask, learned: LearnedField): FieldReport {
    const { rule, foundCount, isVerified, doubt } = learned
    const valuesIn = (scopes: Scope[]) => scopes.flatMap((scope) => read(task, rule, scope)?.values ?? [])
    const byPage = [...groupBy(task.others, (scope) => this.pageOf(scope))]
    const dates = isDate(task) ? valuesIn([...task.examples.map(({ scope }) => scope), ...task.others]) : []
    return {
      field: [...within, task.name],
      unit: picks ? 'record' : 'page',
      foundCount,
      otherCount: task.others.length,
      isVerified,
      missedPages: byPage.flatMap(([page, scopes]) => (valuesIn(scopes).length === 0 ? page : [])),
      lacksDateOrder: dates.some((date) => !/^\d{4}-/.test(date)),
      doubt: doubt && { page: this.pageOf(doubt.scope), choices: doubt.choices.map(({ value }) => value) },
    }
  }
}

/** The structure that gives typed values back, verified on the pages that have none. */
export function learnStructure(lesson: TypedLesson): { structure: Structure; reports: FieldReport[] } {
  const { values, settings } = lesson
  const pages = lesson.pages.map((bytes) => decodePage(bytes, settings.encoding))
  const learner = new StructureLearner(pages)
  const { reports } = learner
  const scopes = pages.map((page) => ({ context: contextOf(page, settings, {}), span: wholePage(page) }))
  // A misspelt value fails here, before it could be taken for a sign that there is no record.
  for (const { value, page } of values) if (value !== null && scopes[page]) placesOf(scopes[page], { value })

  const top: Level = { within: [], scopes, values }
  if (!lesson.areItems) return { structure: learner.rulesOf(top), reports }
  const picks = learner.picksOf(top, true)
  const isOuterOnly = values.some(({ field }) => field.length > 1)
  const { begin, end, items } = learnRecords([...new Set(picks.values())], { areItems: true, isOuterOnly })
  const messages = pages.flatMap((page) => scopesOf(page, { structure: { begin, end, items }, settings }, []))
  return { structure: { begin, end, items, ...learner.rulesOf({ ...top, scopes: messages, picks }) }, reports }
}
