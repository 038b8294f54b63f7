import { Button, Tooltip } from '@mantine/core'
import { IconArrowRight, IconClick } from '@tabler/icons-react'
import { withKeys } from '../../common/shortcuts'
import { stageName } from '../configurator/focus'
import type { View } from '../views'
import { MarkProblem, MarkStatus, TypedValue } from './barParts'
import { ErrandBar } from './ErrandBar'
import type { Marking } from './useMarking'
import type { Picking } from './usePick'

export interface MarkActions {
  onToggle: () => void
  onStartSource: (url: string) => void
  onGrid: () => void
  onCategory: () => void
}

interface Props extends MarkActions {
  url: string
  onOpen: (url: string) => void
  view: View
  marking: Marking
  picking: Picking
}

export function MarkButton({ isOn, isDisabled, onClick }: { isOn: boolean; isDisabled: boolean; onClick: () => void }) {
  return (
    <Tooltip label={isOn ? 'Stop marking (Esc)' : withKeys('Teach rules by clicking on the page', 'mark')}>
      <Button
        variant={isOn ? 'filled' : 'default'}
        size="compact-xs"
        leftSection={<IconClick size={14} />}
        aria-pressed={isOn}
        disabled={isDisabled}
        onClick={onClick}
      >
        Mark
      </Button>
    </Tooltip>
  )
}

/** Stands above the page in Mark mode. */
export function MarkBar({ url, view, marking, picking, onOpen, onStartSource, onGrid, onCategory }: Props) {
  const { subject, errand, lastDepth, isReached, onward, outcome } = marking
  if (!subject) {
    return (
      <section className="bar mark-bar" aria-label="Marking">
        <span className="grow clip">Marks go into a source file, and no open source reads this site.</span>
        <Button size="compact-xs" data-pane-focus onClick={() => onStartSource(url)}>
          Start a source at this page
        </Button>
      </section>
    )
  }
  if (errand) return <ErrandBar errand={errand} marking={marking} picking={picking} />

  const isTarget = subject.depth === lastDepth
  const pointing = view === 'rendered' ? 'Click a value, a link or a record, or select text.' : 'Select a value.'
  const tip = picking.toggle && view === 'rendered' ? 'Shift+click adds more, or leaves some out.' : undefined
  return (
    <>
      <section className="bar mark-bar" aria-label="Marking">
        {lastDepth > 0 && (
          <select
            aria-label="This page is"
            title="Where this page stands in the path"
            value={subject.depth}
            onChange={(event) => marking.chooseDepth(Number(event.target.value))}
          >
            {[...Array(lastDepth + 1).keys()].map((depth) => (
              <option key={depth} value={depth}>
                {stageName(depth, depth === lastDepth)}
              </option>
            ))}
          </select>
        )}
        <MarkStatus marking={marking} hint={tip ?? pointing} tip={tip} />
        {!isReached && outcome.kind === 'idle' && (
          <Tooltip label="The path is not known to reach this page. Its marks go to pages like it.">
            <Button variant="subtle" size="compact-xs" onClick={() => onStartSource(url)}>
              Start a source here
            </Button>
          </Tooltip>
        )}
        <TypedValue key={subject.pageKey} picking={picking} />
        {isTarget ? (
          <>
            <Tooltip label={withKeys('See the fields on other pages', 'showGrid')}>
              <Button variant="default" size="compact-xs" onClick={onGrid}>
                Check
              </Button>
            </Tooltip>
            <Tooltip label="Find the path to all products of this one’s category">
              <Button variant="default" size="compact-xs" disabled={outcome.kind === 'working'} onClick={onCategory}>
                Whole category
              </Button>
            </Tooltip>
          </>
        ) : (
          <Button
            size="compact-xs"
            rightSection={<IconArrowRight size={13} />}
            disabled={!onward}
            onClick={() => onward && onOpen(onward)}
          >
            {subject.depth + 1 === lastDepth ? 'Go to a target' : 'Follow one'}
          </Button>
        )}
      </section>
      <MarkProblem marking={marking} />
    </>
  )
}
