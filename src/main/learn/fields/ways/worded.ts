import { dateOfText } from '../../../extract/values'
import { parentElement, type Text } from '../../../page/nodes'
import { tagOf } from '../../rules/selector'
import { isMeasure } from '../shape'
import type { Spot } from '../spots'
import type { Way } from './way'
import { anywhereIn, literalOf } from './xpath'

const UNIT = /(?<=\d)\s?\p{L}{2,}(?: \p{L}+)?/u

/** Paths to a text by words of its own: the label in "Engine: V6", or the unit in "24 mpg". */
export function wordedWays({ scope, value, lead }: Spot, text: Text): Way[] {
  const parent = parentElement(text)
  if (!parent) return []
  const start = parent === scope.span.element ? './text()' : `${anywhereIn(scope)}${tagOf(parent)}/text()`
  const way = (test: string, words: string, cost: number): Way[] => [
    { rule: { xpath: `${start}[${test}(normalize-space(), ${literalOf(words)})]` }, view: 'label', cost },
  ]
  if (lead) return way('starts-with', lead, 0.1)
  // A month is no unit, though every sample may be of the same one.
  const unit = isMeasure(value) && !dateOfText(value, scope.context.dates)?.iso && UNIT.exec(value)?.[0]
  return unit ? way('contains', unit, 0.6) : []
}
