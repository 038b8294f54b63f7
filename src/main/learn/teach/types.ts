import type { CoreField, KeyPath, Rule, ValueType } from '../../../shared/source/types'
import type { Pointer } from '../../../shared/teaching'
import type { RuleContext } from '../../extract/fields'
import type { Span } from '../../page/span'

/** Where a rule runs: a whole page, or one of its messages, entries or records. */
export interface Scope {
  context: RuleContext
  span: Span
}

export interface Example {
  scope: Scope
  /** Null says that the scope has no such value. */
  at: Pointer | null
}

export interface FieldTask {
  name: string
  /** Set where the value is read as a core field is. */
  core?: CoreField
  type?: ValueType
  all?: boolean
  examples: Example[]
  /** Scopes like the examples' that nobody has marked, to verify on. */
  others: Scope[]
}

export interface LearnedField {
  rule: Rule
  /** In how many of `others` it gives a plausible value. */
  foundCount: number
  /** False asks for a second example. */
  isVerified: boolean
  /** The one of `others` most worth a look, with what independent rules take there. */
  doubt: { scope: Scope; choices: { value: string; span: Span }[] } | null
}

/** One value of a source file to set, or with undefined to remove. */
export interface Edit {
  path: KeyPath
  value: unknown
}
