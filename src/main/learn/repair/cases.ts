import type { FieldValue } from '../../../shared/item'
import { CORE_FIELDS, type FieldRules, type Rule, type StepObject, type Structure } from '../../../shared/source/types'
import type { Automatic } from '../../extract/automatic/article'
import { contextOf, type Settings } from '../../extract/context'
import { type RuleValues, readFields } from '../../extract/fields'
import { landmarkSpans } from '../../extract/landmarks'
import { followStep } from '../../extract/links'
import { chooseValues, NO_VALUES, readingOf } from '../../extract/reading'
import type { Page } from '../../page/page'
import { type Span, wholePage } from '../../page/span'
import { pageKey } from '../suggest/addresses'
import type { Choice } from '../suggest/trial'
import type { Scope } from '../teach/types'
import { type Field, valueIn } from './agreement'
import type { Known } from './known'

/** An article or a message on today's site. */
export interface Case {
  scope: Scope
  automatic: Automatic
  /** Its listing entry, if a listing still has it. */
  entry?: Scope
  known?: Known
}

export interface Result {
  value: FieldValue
  /** False where the rule missed, even if the automatic value stood in. */
  isFound: boolean
}

const ALL_OFF: FieldRules = Object.fromEntries(CORE_FIELDS.map((field) => [field, false]))

export function ruleIn(rules: FieldRules | undefined, { core, name }: Field): Rule | false | undefined {
  return core ? rules?.[core] : rules?.fields && Object.hasOwn(rules.fields, name) ? rules.fields[name] : undefined
}

const rulesOf = ({ core, name }: Field, rule: Rule | false | undefined): FieldRules =>
  core ? { [core]: rule } : { fields: rule ? { [name]: rule } : {} }

/** What a scan would make of one field. Undefined where the choice needs an entry that the case has not. */
export function resultOf({ scope, automatic, entry }: Case, field: Field, choice: Choice): Result | undefined {
  if (choice.entry && !choice.own && !entry) return undefined
  const read = (at: Scope | undefined, rule: Choice['own']): RuleValues =>
    at && rule ? readFields(at.context, rulesOf(field, rule), at.span, []) : NO_VALUES
  const rules = { ...ALL_OFF, ...rulesOf(field, choice.own) }
  const chosen = chooseValues({ rules, own: read(scope, choice.own), entry: read(entry, choice.entry), automatic })
  const reading = readingOf(chosen, { nowMs: 0 }, { link: null, language: null, surroundings: '' })
  const value = valueIn(reading, field)
  return { value, isFound: value !== null && reading.misses.length === 0 }
}

/** The part of a page that a structure's rules see. Undefined where a bound is missing. */
export function boundsIn(page: Page, { begin, end }: Structure): Span | undefined {
  if (begin === undefined && end === undefined) return wholePage(page)
  const [bounded] = landmarkSpans(page, { begin, end }, wholePage(page), false)
  return bounded
}

/** The entries that a step's rules are read in, by the key of the page that each leads to. */
export function entriesIn(page: Page, step: StepObject, structure: Structure, settings: Settings) {
  const context = contextOf(page, settings, structure)
  const spans: (Span | undefined)[] = []
  // A rule with no kind reads the entry itself. The second one has a teaser chosen over a bare link to the same page.
  const entry = { fields: { whole: {}, teaser: { remove: 'a' } } }
  const observer = (path: unknown[], found: { spans: Span[] }) =>
    void (path.at(-1) === 'whole' && spans.push(found.spans[0]))
  const { links } = followStep({ ...context, observer }, { ...step, entry }, [])
  return links.flatMap((link, at) => {
    const span = spans[at]
    return span ? [[pageKey(link.url), { scope: { context, span }, listed: link.entry?.listed }] as const] : []
  })
}
