import type { ItemValues } from '../../shared/item'
import { CORE_FIELDS, type CoreField, type FieldRules } from '../../shared/source/types'
import { cleanAddress } from './address'
import type { Automatic } from './automatic/article'
import type { Settings } from './context'
import { digest } from './digest'
import type { CoreValues, Miss, RuleValues } from './fields'
import { judge, type Verdict } from './filter'
import type { DateValue } from './values'

/** One item as one page gave it, with what is needed to recognise it and to judge its rules. Plain data. */
export interface Reading {
  values: ItemValues
  /** The core fields that a rule gave, on the target or in its entry. */
  byRule: CoreField[]
  misses: Miss[]
  /** The value of the `id` rule. */
  ownId: string | null
  /** Set on what came from a feed's entry, even one with no guid. */
  guid?: string | null
  /** It is such an entry as it is, and no page was read for it. */
  isAsFed?: boolean
  rawTitle: string | null
  date: DateValue | null
  verdict: Verdict
  /** All the text around the values, whatever the rules: it shows that new rules read the same story. */
  surroundings: string
}

export const NO_VALUES: RuleValues = { core: {}, fields: {}, misses: [] }

interface Sources {
  rules: FieldRules
  own: RuleValues
  entry?: RuleValues
  automatic: Automatic
}

/** A value comes from the target's rule, else from the entry, else it is automatic where the rules allow that. */
export function chooseValues({
  rules,
  own,
  entry = NO_VALUES,
  automatic,
}: Sources): RuleValues & { byRule: CoreField[] } {
  const core: CoreValues = {}
  const byRule: CoreField[] = []

  function choose<Field extends CoreField>(field: Field): void {
    const isUndecidedDate = field === 'published' && !own.core.published?.iso && entry.core.published?.iso
    const ruled = (isUndecidedDate ? undefined : own.core[field]) ?? entry.core[field]
    const hasRule = rules[field] !== undefined || entry.misses.some((miss) => miss.field === field)
    const mayBeAutomatic = rules[field] !== false && (!hasRule || field === 'title' || field === 'content')
    const value = ruled ?? (mayBeAutomatic ? automatic[field]?.() : undefined)
    if (value) core[field] = value
    if (ruled) byRule.push(field)
  }

  CORE_FIELDS.forEach(choose)
  const names = Object.keys({ ...entry.fields, ...own.fields })
  const valueIn = ({ fields }: RuleValues, name: string) => (Object.hasOwn(fields, name) ? fields[name] : null)
  const fields = Object.fromEntries(names.map((name) => [name, valueIn(own, name) ?? valueIn(entry, name) ?? null]))
  const isGiven = ({ field }: Miss) =>
    field.startsWith('fields.') ? fields[field.slice('fields.'.length)] !== null : byRule.some((each) => each === field)
  const misses = [
    ...own.misses,
    ...entry.misses.filter(({ field }) => !own.misses.some((miss) => miss.field === field)),
  ]
  return { core, fields, byRule, misses: misses.filter((miss) => !isGiven(miss)) }
}

export function readingOf(
  { core, fields, byRule, misses }: ReturnType<typeof chooseValues>,
  settings: Settings,
  extras: { link: string | null; language: string | null; surroundings: string },
): Reading {
  const link = core.link ?? extras.link
  const values: ItemValues = {
    link: link && cleanAddress(link, settings.ignoreParams),
    title: core.title?.text ?? null,
    published: core.published?.iso ?? null,
    author: core.author ?? null,
    summary: core.summary ?? null,
    content: core.content?.html ?? null,
    text: core.content?.text || null,
    image: core.image ?? null,
    categories: core.categories ?? null,
    language: extras.language,
    fields: Object.keys(fields).length > 0 ? fields : null,
    enclosure: null,
  }
  return {
    values,
    byRule,
    misses,
    ownId: core.id ?? null,
    rawTitle: core.title?.raw ?? null,
    date: core.published ?? null,
    verdict: judge(settings.filter ?? {}, values),
    surroundings: extras.surroundings,
  }
}

/** An entry speaks of the whole page that it leads to, so its link, id and text belong to no one message there. */
export const sharedByMessages = (entry: RuleValues | undefined): RuleValues | undefined =>
  entry && { ...entry, core: { ...entry.core, link: undefined, id: undefined, content: undefined } }

export const isEmpty = ({ values }: Reading): boolean => !values.title && !values.text

/** Adds the next page of a split article. */
export function withContinuation(first: Reading, next: Reading): Reading {
  const joined = (name: 'content' | 'text', gap: string) =>
    [first.values[name], next.values[name]].filter(Boolean).join(gap) || null
  // A list goes on from page to page, as comments do; any other value is the first page's.
  const fields = Object.entries(first.values.fields ?? {}).map(([name, value]) => {
    const more = next.values.fields?.[name] ?? null
    const continues = Array.isArray(value) && Array.isArray(more) && digest(value) !== digest(more)
    return [name, continues ? [...value, ...more] : (value ?? more)]
  })
  const repeats = next.values.text !== null && first.values.text?.includes(next.values.text)
  return {
    ...first,
    values: {
      ...first.values,
      ...(repeats ? {} : { content: joined('content', '\n'), text: joined('text', '\n\n') }),
      fields: first.values.fields && Object.fromEntries(fields),
    },
    verdict: {
      excludedBy: first.verdict.excludedBy ?? next.verdict.excludedBy,
      isIncluded: first.verdict.isIncluded || next.verdict.isIncluded,
    },
    surroundings: `${first.surroundings} ${next.surroundings}`.trim(),
  }
}
