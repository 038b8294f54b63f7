/** What a click or a key does to the selection, as in a file manager. */
export type Gesture = 'only' | 'range' | 'toggle' | 'move'

export interface Selection<Row> {
  rows: ReadonlySet<Row>
  /** Where a range begins, and what was selected besides when it began. */
  anchor: { row: Row; others: ReadonlySet<Row> } | null
}

export const NO_SELECTION: Selection<never> = { rows: new Set(), anchor: null }

/** `shown` are the rows in their present order. A selected row that a filter hides stays selected. */
export function withGesture<Row>(last: Selection<Row>, shown: Row[], row: Row, gesture: Gesture): Selection<Row> {
  if (gesture === 'move') return last
  if (gesture === 'range' && last.anchor && shown.includes(last.anchor.row)) {
    const ends = [shown.indexOf(last.anchor.row), shown.indexOf(row)]
    const range = shown.slice(Math.min(...ends), Math.max(...ends) + 1)
    return { ...last, rows: new Set([...last.anchor.others, ...range]) }
  }
  const others = new Set(gesture === 'only' ? [] : last.rows)
  const isTakenAway = others.delete(row) && gesture === 'toggle'
  return { rows: isTakenAway ? others : new Set([...others, row]), anchor: { row, others } }
}
