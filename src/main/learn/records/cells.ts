import { mean, shareOf } from '../../../shared/counts'
import { isHeading, isLink } from '../../extract/main-link'
import type { Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { holds, spanOf } from '../../page/span'
import { lineOf } from '../../page/text'
import type { Column } from './columns'
import { labelOf } from './shape'
import { charsOf, isHidden } from './survey'

/** A column's elements, by the record's place in its region. */
export type Cells = Map<number, Element>

/** A column that prints something. */
export interface Printed {
  cells: Cells
  texts: string[]
  meanChars: number
  varies: boolean
  /** Equal for the columns of a row of like links, such as tags. */
  series: string | null
}

/** What stands in a longer text than this is part of a sentence, not a field. */
export const LONGEST_FIELD_CHARS = 120
const SAMPLES = 6

export const samplesOf = ({ cells }: Printed): Element[] => [...cells.values()].slice(0, SAMPLES)

export const hasOwnText = ({ children }: Element): boolean =>
  children.some((node) => node.type === 'text' && /[\p{L}\p{N}]/u.test(node.data))

/** The columns that print something, outside the parts that are `known` already. */
export function printedColumns(page: Page, columns: Column[], known: Cells[], path = ''): Printed[] {
  const knownIn = (at: number) => known.flatMap((part) => part.get(at) ?? [])
  return columns.flatMap((column) => {
    const free = [...column.cells].filter(
      ([at, cell]) => !isHidden(cell) && !knownIn(at).some((part) => holds(part, cell)),
    )
    const sample = free[0]?.[1]
    if (!sample) return []
    const ownPath = `${path} ${labelOf(sample)}`
    const inner = () => printedColumns(page, column.children, known, ownPath)
    const cells = new Map(
      free.filter(([at, cell]) => !knownIn(at).some((part) => holds(cell, part))).sort(([a], [b]) => a - b),
    )
    const elements = [...cells.values()]
    if (shareOf(elements, (cell) => hasOwnText(cell) || isHeading(cell) || cell.name === 'time') < 0.5) return inner()

    const texts = elements.map((cell) => lineOf(page, spanOf(cell)))
    const meanChars = mean(texts.map(charsOf))
    const printed = {
      cells,
      texts,
      meanChars,
      varies: new Set(texts).size > 1,
      series: isLink(sample) ? ownPath : null,
    }
    return meanChars > LONGEST_FIELD_CHARS ? [printed] : [printed, ...inner()]
  })
}
