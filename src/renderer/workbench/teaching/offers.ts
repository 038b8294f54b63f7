import type { Place } from '../../../shared/api'
import { CORE_FIELDS, type FieldRules } from '../../../shared/source/types'
import type { Aim, Pointed } from '../../../shared/teaching'
import { fieldOf, holdsRecords, rulesIn } from './aims'
import { captionName, likelyName, siteName } from './guess'
import { holds, type Label } from './labels'

export type Group = 'list' | 'records'

const isSamePlace = (one: Place, other: Place) => holds(one.range, other.range) && holds(other.range, one.range)

/** The aim of that kind whose rule already takes just this. */
export const aimTaking = (labels: Label[], kind: Aim['kind'], { place }: Pointed): Aim | undefined =>
  labels.findLast(({ aim, places }) => aim.kind === kind && places.some((each) => isSamePlace(each, place)))?.aim

/** The item, and then each record that the pick lies in, down to the innermost. */
export function levelsOf(labels: Label[], pointed: Pointed, group: Group | null): string[][] {
  const within = pointed.within ?? []
  // A record that is marked again does not lie in itself.
  const own = group && aimTaking(labels, 'records', pointed)
  const innermost = own && fieldOf(own).length === within.length ? within.slice(0, -1) : within
  return [[], ...innermost.map((_, at) => innermost.slice(0, at + 1))]
}

/** The names that one click assigns to, and whether each has a rule. */
export function namesAt(rules: FieldRules, level: string[], group: Group | null): { name: string; hasRule: boolean }[] {
  const written = [...rulesIn(rules, level)].filter(([, rule]) => holdsRecords(rule) === (group !== null))
  const names = new Set([...(level.length === 0 && !group ? CORE_FIELDS : []), ...written.map(([name]) => name)])
  return [...names].map((name) => ({ name, hasRule: written.some(([each]) => each === name) }))
}

/** A name for what was picked that overwrites no rule for something else. */
export function freeName(rules: FieldRules, level: string[], pointed: Pointed, group: Group | null): string {
  const likely = group ? plural(siteName(pointed) ?? 'records') : likelyName(pointed)
  const taken = rulesIn(rules, level)
  const own = taken.has(likely) && !group ? (captionName(pointed) ?? siteName(pointed) ?? likely) : likely
  let name = own
  for (let number = 2; taken.has(name); number++) name = `${own}${number}`
  return name
}

const plural = (word: string) => (word.endsWith('s') ? word : `${word.replace(/(?<=[^aeiou])y$/, 'ie')}s`)
