import { useState } from 'react'
import { NO_SELECTION, type Selection } from '../common/selection'
import { type Filter, NO_FILTER } from '../workbench/sources/entries'
import type { Order } from './order'

export interface View {
  filter: Filter
  order: Order
  /** The chosen entry of what needs attention. One that stands for many sources narrows the table to them. */
  concernKey: string | null
  /** The source whose details show, and that the table's keys are on. */
  activeId: string | null
  selection: Selection<string>
}

export type ChangeView = (change: Partial<View>) => void

const FIRST_VIEW: View = {
  filter: NO_FILTER,
  order: { column: 'title', isReversed: false },
  concernKey: null,
  activeId: null,
  selection: NO_SELECTION,
}

/** What the operator has chosen to look at. */
export function useView(): [View, ChangeView] {
  const [view, setView] = useState(FIRST_VIEW)
  return [view, (change) => setView((last) => ({ ...last, ...change }))]
}
