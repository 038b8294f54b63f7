import { listed } from '../../shared/source/fault'
import { CORE_FIELDS, type ValueType } from '../../shared/source/types'
import type { TypedValue } from '../learn/fields'
import { wrongCall } from './files'

/** The text of a `--field` or an `--expect`, and its page: 0 is the marked one, 1 the first `--check`. */
export interface Assignment {
  text: string
  page: number
}

const TYPES: ValueType[] = ['text', 'number', 'date', 'url', 'html']
const NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ -]*$/u

function typedValueOf({ text, page }: Assignment): TypedValue {
  const [, head, typed] = /^([^=]+)=(.*)$/s.exec(text) ?? []
  if (head === undefined || typed === undefined)
    throw wrongCall(`“${text}” is not NAME=VALUE.`, 'Write it as in --field "price=£12.50".')
  const [name = '', ...words] = head.split(':').map((part) => part.trim())
  const field = name.split('.')
  if (!field.every((part) => NAME.test(part)))
    throw wrongCall(`“${name}” cannot name a field.`, 'Use letters, digits, _ and -, with dots between nested names.')
  const types = words.filter((word) => word !== 'all')
  const type = TYPES.find((each) => each === types[0])
  if (types.length > (type ? 1 : 0))
    throw wrongCall(`“${types.join(':')}” is not a type.`, `After the name put :all, or one of ${listed(TYPES)}.`)
  if (type && CORE_FIELDS.some((core) => core === name))
    throw wrongCall(`“${name}” is a core field, whose type is fixed.`, `Leave out :${type}, or choose another name.`)
  const value = typed.trim() || null
  if (value === null && page === 0)
    throw wrongCall(`“${name}” has no value.`, 'Give it as the page shows it. If it holds a $, use single quotes.')
  return { field, type, all: words.includes('all') || undefined, value, page }
}

/** Reads `NAME[:TYPE][:all]=VALUE`, and refuses names that contradict each other. */
export function typedValuesOf(assignments: Assignment[]): TypedValue[] {
  const values = assignments.map(typedValueOf)
  const nameOf = ({ field }: TypedValue) => field.join('.')
  for (const value of values) {
    const name = nameOf(value)
    const same = values.filter((other) => nameOf(other) === name)
    if (values.some((other) => nameOf(other).startsWith(`${name}.`)))
      throw wrongCall(`“${name}” names both a value and records.`, 'Give one of them another name.')
    if (same.some(({ type }) => type && value.type && type !== value.type))
      throw wrongCall(`“${name}” is given two types.`, 'Keep one.')
    if (same.every((other) => other.value === null))
      throw wrongCall(`“${name}” has no value on any page.`, 'Give one with --field.')
    if (value.value === null && same.some((other) => other.page === value.page && other.value !== null))
      throw wrongCall(`“${name}” is said both to have a value on a page and to have none.`, 'Keep one.')
  }
  return values
}
