import { mean } from '../../../shared/counts'
import type { FieldValue } from '../../../shared/item'
import type { CoreField } from '../../../shared/source/types'
import { passageShare } from '../../extract/passages'
import { squeezed } from '../../page/text'
import type { Known } from './known'

/** A core field, or one under `fields`. */
export type Field = { core: CoreField; name: CoreField } | { core?: undefined; name: string }

/** A new design may show its dates in another zone. */
export const DAY_AND_HALF_MS = 36 * 60 * 60 * 1000
/** One value holds the other, as a title does with and without the site's name. */
const PARTLY = 0.7
const ISO_DATE = /^\d{4}-\d\d-\d\dT/

export const isEssential = ({ core }: Field): boolean => core === 'title' || core === 'published' || core === 'content'
export const labelOf = ({ core, name }: Field): string => (core ? name : `fields.${name}`)

export function valueIn({ values, ownId }: Known, { core, name }: Field): FieldValue {
  if (!core) return values.fields && Object.hasOwn(values.fields, name) ? (values.fields[name] ?? null) : null
  return core === 'id' ? ownId : values[core === 'content' ? 'text' : core]
}

function textLikeness(wanted: string, got: string): number {
  if (ISO_DATE.test(wanted) && ISO_DATE.test(got))
    return Number(Math.abs(Date.parse(wanted) - Date.parse(got)) < DAY_AND_HALF_MS)
  const [a, b] = [squeezed(wanted), squeezed(got)]
  if (a === b) return 1
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a]
  return longer.includes(shorter) && shorter.length * 3 >= longer.length && /\D/.test(shorter) ? PARTLY : 0
}

/** From 0 to 1. A list may have grown, as one of comments does. */
export function valueLikeness(wanted: FieldValue, got: FieldValue): number {
  if (wanted === null || got === null) return Number(wanted === got)
  if (Array.isArray(wanted)) {
    const offered = Array.isArray(got) ? got.slice(0, 200) : []
    const found = mean(
      wanted.slice(0, 20).map((one) => Math.max(0, ...offered.map((each) => valueLikeness(one, each)))),
    )
    return found * Math.min(1, (wanted.length * 2 + 1) / (offered.length || 1))
  }
  if (typeof wanted === 'object') {
    const offered = new Map(typeof got === 'object' ? Object.entries(got) : [])
    return mean(Object.entries(wanted).map(([name, one]) => valueLikeness(one, offered.get(name) ?? null)))
  }
  return typeof wanted === 'string' && typeof got === 'string' ? textLikeness(wanted, got) : Number(wanted === got)
}

const fileOf = (address: string) => address.replace(/\?.*/s, '').split('/').at(-1) ?? ''

/** How well a value that was read today reproduces the stored one, from 0 to 1. */
export function agreement({ core }: Field, wanted: FieldValue, got: FieldValue): number {
  if (typeof wanted !== 'string' || typeof got !== 'string') return valueLikeness(wanted, got)
  if (core === 'id') return Number(wanted === got)
  if (core === 'link' || core === 'image') return fileOf(wanted) === fileOf(got) ? 1 : PARTLY
  if (core !== 'content' && wanted.length < 300) return textLikeness(wanted, got)
  const [recall, precision] = [passageShare(wanted, got), passageShare(got, wanted)]
  return (2 * recall * precision) / (recall + precision || 1)
}
