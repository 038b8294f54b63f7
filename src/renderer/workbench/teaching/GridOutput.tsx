import { Button, Loader } from '@mantine/core'
import { IconTable } from '@tabler/icons-react'
import { counted } from '../../../shared/counted'
import type { Grid } from '../../../shared/teaching'
import { Blank, Failed } from '../../common/Blank'
import { withKeys } from '../../common/shortcuts'
import { TryAgain } from '../../common/TryAgain'
import { Pane } from '../Pane'
import { VIEW_LABELS } from '../views'
import { MarkProblem, MarkStatus } from './barParts'
import { FieldGrid } from './FieldGrid'
import type { GridState } from './useGrid'
import type { Marking } from './useMarking'

function summary({ rows }: Grid): string {
  const cells = rows.flatMap((row) => row.cells)
  const count = (...verdicts: string[]) => cells.filter(({ verdict }) => verdicts.includes(verdict)).length
  const faults = Object.entries({
    missing: count('missing', 'automatic'),
    odd: count('odd'),
    unread: rows.filter(({ problem }) => problem).length,
  }).flatMap(([name, number]) => (number > 0 ? `${number} ${name}` : []))
  return `${counted(rows.length, 'page')}: ${faults.join(', ') || 'all found'}`
}

interface Props {
  state: GridState
  marking: Marking
  onOpen: (url: string) => void
}

/** The output pane for the grid of pages by fields. */
export function GridOutput({ state, marking, onOpen }: Props) {
  const { hasPages, grid, problem, isFetching, more } = state

  function renderBody() {
    if (!hasPages || grid?.fields.length === 0) {
      return (
        <Blank icon={IconTable} title="No fields to check yet">
          Open a page, and {withKeys('Mark', 'mark')} its values. Their rules are then tried here on pages like it.
        </Blank>
      )
    }
    if (problem) return <Failed problem={problem} action={<TryAgain />} />
    if (!grid) return <Blank icon={IconTable} title="Reading sample pages…" />
    return (
      <>
        <FieldGrid grid={grid} state={state} onOpen={onOpen} />
        <MarkProblem marking={marking} />
        <div className="bar sample-bar">
          <MarkStatus marking={marking} hint="A wrong cell is one more example: click it, and mark the right value." />
          <span className="muted">Enter opens · F2 types the value · Delete: none</span>
        </div>
      </>
    )
  }

  const tools = (
    <>
      <strong>{VIEW_LABELS.grid}</strong>
      <span className="grow" />
      {isFetching && <Loader size={12} aria-label="Reading pages" />}
      <output className="muted clip" aria-label="Grid status">
        {hasPages && grid && grid.fields.length > 0 && summary(grid)}
      </output>
      {more && (
        <Button variant="default" size="compact-xs" onClick={more}>
          More pages
        </Button>
      )}
    </>
  )
  return (
    <Pane name="output" label="Output" tools={tools} aria-busy={isFetching}>
      {renderBody()}
    </Pane>
  )
}
