import { groupBy } from '../../../../shared/group-by'
import { ProblemError } from '../../../../shared/problem'
import { CORE_FIELDS, type FieldRules, type Structure, type ValueType } from '../../../../shared/source/types'
import { contextOf, type Settings } from '../../../extract/context'
import { splitBy } from '../../../extract/fields'
import { decodePage, type Page, type PageBytes } from '../../../page/page'
import { wholePage } from '../../../page/span'
import { learnRecords, type Picked } from '../../teach/records'
import { scopesOf } from '../../teach/scopes'
import type { FieldTask, Scope } from '../../teach/types'
import { learnFields } from '../learn'
import { placesOf } from '../places'
import { isDate, read } from '../reading'
import { recordWith } from './records'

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

/** The scopes of one depth of records, and the one that each value was found in. */
interface Level {
  within: string[]
  unit: FieldReport['unit']
  scopes: Scope[]
  values: TypedValue[]
  scopeOf(value: TypedValue): Scope[]
}

const MOST_OTHERS = 200

const wrongValues = (code: string, message: string, fix: string) =>
  new ProblemError({ code, message, fix }, 'wrong-input')

class StructureLearner {
  readonly reports: FieldReport[] = []

  constructor(private readonly pages: Page[]) {}

  scopesOn(scopes: Scope[], page: number): Scope[] {
    return scopes.filter(({ context }) => context.page === this.pages[page])
  }

  /** The records that some values stand in. The first value of each name is of one record, the second of another. */
  picksOf(scopes: Scope[], values: TypedValue[], within: string[], mayRunOver: boolean): Map<TypedValue, Picked> {
    const own = values.filter(({ field, value }) => field.length === within.length + 1 && value !== null)
    const name = within.length > 0 ? `“${within.join('.')}”` : 'the items'
    if (own.length === 0)
      throw wrongValues(
        'no-record',
        `No value stands directly in ${name}.`,
        'Give one, to show which records they are.',
      )
    const turns = [...groupBy(own, ({ field, page }) => `${page} ${field.at(-1)}`).values()].flatMap((same) =>
      same.map((each, turn) => ({ each, turn: same.some(({ all }) => all) ? 0 : turn })),
    )
    const picks = new Map<TypedValue, Picked>()
    for (const group of groupBy(turns, ({ each, turn }) => `${each.page} ${turn}`).values()) {
      const texts = group.flatMap(({ each }) => each.value ?? [])
      const pick = firstPick(this.scopesOn(scopes, group[0]?.each.page ?? 0), texts, mayRunOver)
      if (!pick) {
        const message = `No one record of ${name} holds ${texts.map((text) => `“${text}”`).join(' and ')}.`
        throw wrongValues('no-record', message, 'Take all its values from the same record.')
      }
      for (const { each } of group) picks.set(each, pick)
    }
    return picks
  }

  recordLevel(within: string[], scopes: Scope[], values: TypedValue[], picks: Map<TypedValue, Picked>): Level {
    const scopeOf = (value: TypedValue) => {
      const onPage = this.scopesOn(scopes, value.page)
      const element = picks.get(value)?.element
      if (!element) return onPage
      return onPage.filter(({ span }) => span.start < element.end && element.start < span.end).slice(0, 1)
    }
    return { within, unit: 'record', scopes, values, scopeOf }
  }

  rulesOf(level: Level): FieldRules {
    const { within, scopes } = level
    const named = [...groupBy(level.values, ({ field }) => field[within.length] ?? '')]
    const isPlain = ([, values]: (typeof named)[number]) => values[0]?.field.length === within.length + 1
    const tasks = named.filter(isPlain).map(([name, values]) => taskOf(level, name, values))
    const learned = learnFields(tasks)
    const plain = tasks.flatMap((task, at) => {
      const { rule, foundCount, isVerified, doubt } = learned[at] ?? {}
      if (!rule) return []
      const pageOf = ({ context }: Scope) => this.pages.indexOf(context.page)
      const readings = scopes.map((scope) => ({ page: pageOf(scope), values: read(task, rule, scope)?.values }))
      this.reports.push({
        field: [...within, task.name],
        unit: level.unit,
        foundCount: foundCount ?? 0,
        otherCount: task.others.length,
        isVerified: !!isVerified,
        missedPages: [...new Set(task.others.map(pageOf))].filter((page) =>
          readings.every((reading) => reading.page !== page || !reading.values),
        ),
        lacksDateOrder: isDate(task) && readings.some(({ values }) => values && !/^\d{4}-/.test(values.join())),
        doubt: doubt ? { page: pageOf(doubt.scope), choices: doubt.choices.map(({ value }) => value) } : null,
      })
      return { task, rule }
    })
    const nested = named
      .filter((entry) => !isPlain(entry))
      .map(([name, values]) => {
        const inner = [...within, name]
        const picks = this.picksOf(scopes, values, inner, false)
        const isOuterOnly = values.some(({ field }) => field.length > inner.length + 1)
        const { items: each } = learnRecords([...new Set(picks.values())], { isOuterOnly })
        const records = scopes.flatMap(({ context, span }) =>
          splitBy(context, each, span, []).map((record) => ({ context, span: record })),
        )
        return [name, { each, ...this.rulesOf(this.recordLevel(inner, records, values, picks)) }]
      })
    const custom = [...plain.flatMap(({ task, rule }) => (task.core ? [] : [[task.name, rule]])), ...nested]
    return {
      ...Object.fromEntries(plain.flatMap(({ task, rule }) => (task.core ? [[task.core, rule]] : []))),
      ...(custom.length > 0 ? { fields: Object.fromEntries(custom) } : {}),
    }
  }
}

function firstPick(scopes: Scope[], values: string[], mayRunOver: boolean): Picked | undefined {
  for (const scope of scopes) {
    const element = recordWith(scope, values, mayRunOver)
    if (element) return { scope, element }
  }
  return undefined
}

function taskOf({ within, unit, scopes, scopeOf }: Level, name: string, values: TypedValue[]): FieldTask {
  const examples = values.flatMap((typed) =>
    scopeOf(typed).map((scope) => ({ scope, at: typed.value === null ? null : { value: typed.value } })),
  )
  // Two values of one name on one page are a list.
  const isList =
    values.some(({ all }) => all) || (unit === 'page' && new Set(values.map(({ page }) => page)).size < values.length)
  return {
    name,
    core: within.length === 0 ? CORE_FIELDS.find((core) => core === name) : undefined,
    type: values.find(({ type }) => type)?.type,
    all: isList || undefined,
    examples,
    others: scopes.filter((scope) => examples.every((example) => example.scope !== scope)).slice(0, MOST_OTHERS),
  }
}

/** The structure that gives typed values back, verified on the pages that have none. */
export function learnStructure(lesson: TypedLesson): { structure: Structure; reports: FieldReport[] } {
  const { values, settings } = lesson
  const pages = lesson.pages.map((bytes) => decodePage(bytes, settings.encoding))
  const learner = new StructureLearner(pages)
  const scopes = pages.map((page) => ({ context: contextOf(page, settings, {}), span: wholePage(page) }))
  // A misspelt value fails here, before it could be taken for a sign that there is no record.
  for (const { value, page } of values) if (value !== null && scopes[page]) placesOf(scopes[page], { value })

  if (!lesson.areItems) {
    const scopeOf = ({ page }: TypedValue) => learner.scopesOn(scopes, page)
    return {
      structure: learner.rulesOf({ within: [], unit: 'page', scopes, values, scopeOf }),
      reports: learner.reports,
    }
  }
  const picks = learner.picksOf(scopes, values, [], true)
  const isOuterOnly = values.some(({ field }) => field.length > 1)
  const { count: _count, ...splitting } = learnRecords([...new Set(picks.values())], { areItems: true, isOuterOnly })
  const messages = pages.flatMap((page) => scopesOf(page, { structure: splitting, settings }, []))
  const rules = learner.rulesOf(learner.recordLevel([], messages, values, picks))
  return { structure: { ...splitting, ...rules }, reports: learner.reports }
}
