import { LIMITS } from '../../../shared/limits'
import { wrongInput } from '../../../shared/problem'
import { lineOf } from '../../publish/alerts/alert'

/** Two names that look the same are the same. */
export const tidyName = (typed: string): string => lineOf(typed.normalize('NFC'), Number.POSITIVE_INFINITY)

export function checkedName(typed: string, what: 'column' | 'rubric' | 'search'): string {
  const name = tidyName(typed)
  if (name !== '' && name.length <= LIMITS.nameChars) return name
  const message = name === '' ? `The ${what} has no name.` : `The ${what}’s name is too long.`
  throw wrongInput(`wrong-${what}`, message, `Give it one of up to ${LIMITS.nameChars} characters.`)
}
