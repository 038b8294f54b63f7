import { bestOf, mean, shareOf } from '../../../shared/counts'
import { CORE_FIELDS, type FieldRules, type Rule } from '../../../shared/source/types'
import type { Choice } from '../suggest/trial'
import { agreement, type Field, isEssential, valueIn } from './agreement'
import { bodyRules } from './body-rules'
import { leadingOf, rulesFromLabels, shortest } from './candidates'
import { type Case, resultOf, ruleIn } from './cases'

/** The rules for a target, and those for its listing entry. */
export interface Rules {
  structure?: FieldRules
  entry?: FieldRules
}

export interface FieldOutcome {
  field: Field
  /** Set where the rules must change. */
  choice?: Choice
  /** No rule gives its stored values any more. */
  isLost: boolean
  /** How many of the known items that were held out have a value for it, and for how many that is reproduced. */
  checked: number
  reproduced: number
}

const WORKING = 0.92
const REPRODUCED = 0.65
/** What a later option must gain over an earlier one, which is the likelier to last. */
const MARGIN = 0.03

const choiceIn = ({ structure, entry }: Rules, field: Field): Choice => ({
  own: ruleIn(structure, field),
  entry: ruleIn(entry, field) || undefined,
})

function fieldsOf(old: Rules): Field[] {
  const custom = new Set([old.structure, old.entry].flatMap((rules) => Object.keys(rules?.fields ?? {})))
  return [...CORE_FIELDS.map((core) => ({ core, name: core })), ...[...custom].map((name) => ({ name }))].filter(
    (field) => {
      const { own, entry } = choiceIn(old, field)
      return own || entry || (own === undefined && isEssential(field))
    },
  )
}

const isConstant = ({ core }: Field, values: unknown[]) =>
  (core === 'title' || core === 'content') && values.length > 2 && new Set(values).size === 1

/** Runs choices for one field on the cases. */
class FieldTrial {
  private readonly results = new Map<string, Map<Case, ReturnType<typeof resultOf>>>()

  constructor(
    private readonly field: Field,
    private readonly cases: Case[],
  ) {}

  private resultsOf(choice: Choice) {
    const key = JSON.stringify(choice)
    const results =
      this.results.get(key) ?? new Map(this.cases.map((each) => [each, resultOf(each, this.field, choice)]))
    this.results.set(key, results)
    return results
  }

  agreements(choice: Choice, labelled: Case[]): number[] {
    return labelled.flatMap((each) => {
      const result = this.resultsOf(choice).get(each)
      return result && each.known ? agreement(this.field, valueIn(each.known, this.field), result.value) : []
    })
  }

  /** From 0 to 1: it gives the stored values, and a value of its own wherever every item has one. */
  worthOf(choice: Choice, labelled: Case[]): number {
    const results = this.resultsOf(choice)
    const due = (isEssential(this.field) || labelled.length === 0 ? this.cases : labelled).flatMap(
      (each) => results.get(each) ?? [],
    )
    const agreements = this.agreements(choice, labelled)
    const isWrong =
      labelled.length > 0 ||
      isConstant(
        this.field,
        due.map(({ value }) => value),
      )
    const rightness = agreements.length > 0 ? mean(agreements) : Number(!isWrong)
    return rightness * shareOf(due, ({ isFound }) => isFound)
  }
}

/** The operator's replacements and a field's type outlive the rule that finds its place. */
function withOldOptions(rule: Rule, old: Rule | false | undefined): Rule {
  const { replace } = leadingOf(old)
  return replace && !Array.isArray(rule) ? shortest({ ...leadingOf(rule), replace }) : rule
}

/** Choices learned from the teachers' stored values, one at a time, since the first is often good enough. */
function* learnedChoices(field: Field, old: Choice, teachers: Case[], cases: Case[]): Generator<Choice> {
  const sides = old.entry && !old.own ? (['entry', 'scope'] as const) : (['scope', 'entry'] as const)
  for (const side of field.core === 'content' && !old.entry ? (['scope'] as const) : sides) {
    const labels = teachers.flatMap(({ known, [side]: scope }) =>
      known && scope ? { scope, value: valueIn(known, field) } : [],
    )
    const others = cases.flatMap((each) => (teachers.includes(each) ? [] : (each[side] ?? [])))
    const rules =
      field.core === 'content' ? bodyRules(labels) : rulesFromLabels(field, old.own || old.entry, labels, others)
    for (const rule of rules) yield side === 'entry' ? { entry: rule } : { own: rule }
  }
}

function* choicesFor(
  field: Field,
  old: Choice,
  suggested: Choice[],
  teachers: Case[],
  cases: Case[],
): Generator<Choice> {
  const offered: Rule[] = []
  for (const source of [suggested, learnedChoices(field, old, teachers, cases)]) {
    for (const { own, entry } of source) {
      const rule = own ? withOldOptions(own, old.own || old.entry) : undefined
      if (rule) offered.push(rule)
      yield { own: rule, entry: entry && withOldOptions(entry, old.entry ?? old.own) }
    }
  }
  // Old stories may keep the old design.
  for (const rule of offered.slice(0, 3)) if (old.own) yield { own: [old.own, rule].flat() }
  if (field.core && (old.own || old.entry)) yield {}
}

function bestChoice(choices: Iterable<Choice>, worthOf: (choice: Choice) => number): Choice | undefined {
  let best: { choice: Choice; worth: number } | undefined
  for (const choice of choices) {
    const worth = worthOf(choice)
    if (!best || worth > best.worth + MARGIN) best = { choice, worth }
    if (best.worth >= 1 - MARGIN) break
  }
  return best?.choice
}

function relearnField(field: Field, cases: Case[], heldOut: Case[], old: Choice, suggested: Choice): FieldOutcome {
  const trial = new FieldTrial(field, cases)
  const stored = cases.filter(({ known }) => known && valueIn(known, field) !== null)
  // The old rule took the site's name, and that is nothing to reproduce.
  const labelled = isConstant(
    field,
    stored.map(({ known }) => known && valueIn(known, field)),
  )
    ? []
    : stored
  const outcome = (choice: Choice | undefined, isLost: boolean): FieldOutcome => {
    const agreements = trial.agreements(
      choice ?? old,
      labelled.filter((each) => heldOut.includes(each)),
    )
    return {
      field,
      choice,
      isLost,
      checked: agreements.length,
      reproduced: agreements.filter((each) => each >= REPRODUCED).length,
    }
  }
  const oldWorth = trial.worthOf(old, labelled)
  const isRuled = !!(old.own || old.entry)
  // With no stored value to go by, a rule that finds nothing may just have nothing to find.
  if (oldWorth >= WORKING || (labelled.length === 0 && !(isRuled && isEssential(field))))
    return outcome(undefined, false)

  const teachers = labelled.filter((each) => !heldOut.includes(each))
  const suggestions = suggested.own || suggested.entry ? [suggested] : []
  const best = bestChoice(choicesFor(field, old, suggestions, teachers, cases), (choice) =>
    trial.worthOf(choice, teachers),
  )
  const worth = best ? trial.worthOf(best, labelled) : 0
  // One odd page, such as a video's, does not cost a rule that fits all the others.
  const isNeedlessDrop =
    !best?.own && !best?.entry && cases.length > 3 && oldWorth >= (cases.length - 1) / cases.length - MARGIN
  if (worth >= 0.5 && worth > oldWorth + MARGIN && !isNeedlessDrop) return outcome(best, false)
  if (oldWorth >= 0.5) return outcome(undefined, false)

  // A core field has a way without labels; a rule that still gives values, or a custom one, is left to the operator.
  const fallback = bestOf([...suggestions, {}], (choice) => trial.worthOf(choice, []))
  const isDead = trial.worthOf(old, []) < 0.5 || field.core === 'id'
  return outcome(field.core && isRuled && isDead ? fallback : undefined, true)
}

/**
 * Finds which fields' rules no longer give the stored values, and what does. Every other known case is held out: its
 * values choose no rule, and so can check them.
 */
export function relearnFields(
  cases: Case[],
  old: Rules,
  suggested: Rules,
  inherited: FieldRules[] = [],
): FieldOutcome[] {
  const heldOut = cases.filter(({ known }) => known).filter((_, at) => at % 2 === 0)
  return fieldsOf(old)
    .filter((field) => !inherited.some((rules) => ruleIn(rules, field)))
    .map((field) => relearnField(field, cases, heldOut, choiceIn(old, field), choiceIn(suggested, field)))
}
