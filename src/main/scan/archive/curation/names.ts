import { LIMITS } from '../../../../shared/limits'
import { ProblemError } from '../../../../shared/problem'

/** Two names that look the same are the same. */
export function checkedName(typed: string, what: 'column' | 'rubric'): string {
  const name = typed
    .normalize('NFC')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
  if (name !== '' && name.length <= LIMITS.nameChars) return name
  const message = name === '' ? `The ${what} has no name.` : `The ${what}’s name is too long.`
  throw new ProblemError(
    { code: `wrong-${what}`, message, fix: `Give it one of up to ${LIMITS.nameChars} characters.` },
    'wrong-input',
  )
}
