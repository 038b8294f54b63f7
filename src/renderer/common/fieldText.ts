import type { FieldValue } from '../../shared/item'

/** A custom field's value on one line. */
export function fieldText(value: FieldValue | undefined): string {
  if (value === null || value === undefined) return ''
  if (Array.isArray(value)) return value.map(fieldText).join(' | ')
  if (typeof value !== 'object') return String(value)
  return Object.entries(value)
    .map(([name, inner]) => `${name}: ${fieldText(inner)}`)
    .join(', ')
}
