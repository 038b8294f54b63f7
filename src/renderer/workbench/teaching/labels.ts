import type { Match, Place, Range } from '../../../shared/api'
import type { FieldRules, KeyPath } from '../../../shared/source/types'
import type { Aim } from '../../../shared/teaching'
import { holdsRecords, isCore, isSameAim, rulesIn } from './aims'

/** What the source's rule for one aim takes from the page on view. */
export interface Label {
  aim: Aim
  places: Place[]
}

/** `['fields', 'a', 0, 'fields', 'b']` is the field `b` in the first alternative of `a`. */
function customField([key, name, ...rest]: KeyPath): string[] | null {
  if (key !== 'fields' || typeof name !== 'string') return null
  if (rest.length === 0) return [name]
  const inner = customField(typeof rest[0] === 'number' ? rest.slice(1) : rest)
  return inner && [name, ...inner]
}

/** Null for a bound, an `each` or one of several alternatives. */
function aimAt([, , part, ...rest]: KeyPath, rules: FieldRules): Aim | null {
  if (part === 'path' && rest.length === 1) return { kind: 'links' }
  const own = part === 'path' ? rest.slice(rest[1] === 'entry' ? 2 : 1) : rest
  const key = own.length === 1 ? String(own[0]) : ''
  if (key === 'next') return { kind: 'next' }
  if (key === 'items') return { kind: 'records', field: [] }
  const field = isCore([key]) ? [key] : customField(own)
  if (!field) return null
  return { kind: holdsRecords(rulesIn(rules, field.slice(0, -1)).get(field.at(-1) ?? '')) ? 'records' : 'value', field }
}

export const labelsOf = (matches: Match[], rules: FieldRules): Label[] =>
  matches.flatMap(({ path, places }) => {
    const aim = aimAt(path, rules)
    return aim ? { aim, places } : []
  })

export const placesOf = (labels: Label[], aim: Aim): Place[] =>
  labels.filter((label) => isSameAim(label.aim, aim)).flatMap(({ places }) => places)

export const holds = (outer: Range, inner: Range): boolean => outer[0] <= inner[0] && inner[1] <= outer[1]

/** The place of a rule that a range lies in, or the only one that it holds, as a card holds its link. */
export function placeTaking(places: Place[], range: Range): Place | undefined {
  const inside = places.filter((place) => holds(range, place.range))
  return places.find((place) => holds(place.range, range)) ?? (inside.length === 1 ? inside[0] : undefined)
}
