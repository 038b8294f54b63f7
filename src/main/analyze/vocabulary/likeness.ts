import { type FieldName, relationOf } from './names'
import { areCompatible, describeValues, overlapOf, rangesMeet, shapeLikeness, type Values } from './values'

export interface Traits {
  name: FieldName
  values: Values
  /** Of its values, where no other field of its sources has the same. */
  signature: string | null
}

export interface Likeness {
  /** Only orders the pairs: any pair that has one is alike enough. */
  score: number
  /** A clause. */
  reason: string
}

const LEAST_OVERLAP = 0.3
const LEAST_SHAPE_LIKENESS = 0.5
const BY_NAME = {
  spelling: { score: 5, reason: 'the names differ only in spelling' },
  meaning: { score: 4, reason: 'the names mean the same' },
}

/** Null unless there is reason to think that two fields mean the same. */
export function likenessOf(a: Traits, b: Traits): Likeness | null {
  const relation = relationOf(a.name, b.name)
  if (relation === 'different' || !areCompatible(a.values, b.values)) return null
  const isOneKind = a.values.kind === b.values.kind
  const [overlap, shapes] = [overlapOf(a.values, b.values), shapeLikeness(a.values, b.values)]
  const isInRange = rangesMeet(a.values, b.values)
  const backed = ({ score, reason }: Likeness) => ({
    score: score + (overlap + shapes + Number(isInRange)) / 4,
    reason,
  })
  if (relation === 'spelling' || relation === 'meaning') return backed(BY_NAME[relation])
  if (overlap >= LEAST_OVERLAP) return backed({ score: 3, reason: 'they have values in common' })

  const isQuantity = [a, b].every(({ values }) => ['number', 'money', 'measure'].includes(values.kind))
  const looksAlike = isQuantity
    ? isInRange || [a, b].some(({ values }) => values.kind === 'money')
    : isOneKind && (shapes >= LEAST_SHAPE_LIKENESS || a.values.kind !== 'phrase')
  // A name among other names is as likely a seller's as a product's.
  const isVague = a.values.kind === 'phrase' && [a, b].some(({ name }) => name.words.join() === 'name')
  if (relation === 'near' && looksAlike && !isVague)
    return backed({ score: 2, reason: 'the names are close and the values look alike' })
  if (a.signature === null || a.signature !== b.signature || (isQuantity && !isInRange)) return null
  const form = a.values.kind === 'phrase' ? 'values of one form' : describeValues(a.values)
  return backed({
    score: 1,
    reason: `each is its source’s only field of ${form}${isQuantity ? ', in a like range' : ''}`,
  })
}
