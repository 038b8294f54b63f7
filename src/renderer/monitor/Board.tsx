import { useForceUpdate, useInterval } from '@mantine/hooks'
import { useMemo, useRef } from 'react'
import type { Monitor } from '../../shared/monitor'
import { useIsSchedulePaused, useQueue, useScans } from '../api/queries'
import { NO_SELECTION, withGesture } from '../common/selection'
import { useBoardFocus } from '../common/useBoardFocus'
import { byTitle, filterSources, NO_FILTER } from '../workbench/sources/entries'
import { AttentionPane } from './AttentionPane'
import { type Concern, concernsOf, quietOf } from './attention'
import { DayChart } from './DayChart'
import { DetailsPane } from './DetailsPane'
import { inOrder } from './order'
import { ScansPane } from './ScansPane'
import { TablePane } from './TablePane'
import type { Actions } from './useActions'
import type { ChangeView, View } from './useView'
import { WorkersPane } from './WorkersPane'

const CLOCK_MS = 20_000

interface Props {
  monitor: Monitor
  view: View
  onChange: ChangeView
  actions: Actions
}

/** Joins the Monitor's panes. */
export function Board({ monitor, view, onChange, actions }: Props) {
  useInterval(useForceUpdate(), CLOCK_MS, { autoInvoke: true })
  const nowMs = Date.now()
  const scans = useScans()
  const isPaused = useIsSchedulePaused()
  const queue = useQueue()
  const board = useRef<HTMLDivElement>(null)
  useBoardFocus(board)

  const { filter, order, concernKey, activeId } = view
  const sources = useMemo(() => byTitle(monitor.sources), [monitor.sources])
  const concerns = useMemo(() => concernsOf(sources), [sources])
  const quiet = useMemo(() => quietOf(sources), [sources])
  const fold = [quiet, ...concerns.filter(({ sources }) => sources.length > 1)].find(({ key }) => key === concernKey)
  const candidates = useMemo(
    () => filterSources(fold ? byTitle(fold.sources) : sources, { ...filter, state: null }),
    [fold, sources, filter],
  )
  const shown = useMemo(
    () =>
      inOrder(
        candidates.filter(({ state }) => state === (filter.state ?? state)),
        order,
      ),
    [candidates, filter.state, order],
  )
  const active = sources.find(({ id }) => id === activeId) ?? concerns[0]?.sources[0] ?? shown[0]

  const only = (id: string) => ({ activeId: id, selection: withGesture(NO_SELECTION, [], id, 'only') })
  function choose({ key, sources }: Concern) {
    const [first = sources[0]] = inOrder(byTitle(sources), order)
    onChange({ concernKey: key, ...only(first.id), ...(sources.length > 1 && { filter: NO_FILTER }) })
  }

  return (
    <div ref={board} className="board">
      <div className="board-top">
        <AttentionPane {...{ concerns, concernKey, sources, actions, nowMs }} onChoose={choose} />
        {queue && <WorkersPane queue={queue} />}
      </div>
      <TablePane {...{ sources, candidates, shown, fold, scans, isPaused, view, onChange, actions, nowMs }} />
      <div className="board-aside">
        <DayChart days={monitor.days} sources={shown} isFiltered={shown.length < sources.length} />
        <ScansPane {...{ scans, sources, isPaused, nowMs }} onChoose={(id) => onChange(only(id))} />
      </div>
      <DetailsPane source={active} demo={monitor.demo} actions={actions} />
    </div>
  )
}
