import { Checkbox, Loader } from '@mantine/core'
import type { ScanProgress } from '../../shared/api'
import { counted } from '../../shared/counted'
import type { MonitorRow } from '../../shared/monitor'
import { SourceName } from '../common/SourceName'
import { When } from '../common/When'
import { total } from './order'
import { Badge, Cell } from './parts'

const SPARK_HEIGHT_PX = 16
const DAY_WIDTH_PX = 4

interface Props {
  source: MonitorRow
  scan: ScanProgress | undefined
  /** The whole schedule. */
  isPaused: boolean
  isSelected: boolean
  nowMs: number
  onToggle: () => void
  onOpen: () => void
}

/** A bar a day, to the scale of the source's own best day. */
function Sparkline({ counts }: { counts: number[] }) {
  const most = Math.max(...counts, 1)
  const bar = (count: number, at: number) =>
    `M${at * DAY_WIDTH_PX} ${SPARK_HEIGHT_PX}v${-1 - Math.ceil((count / most) * (SPARK_HEIGHT_PX - 1))}h3V${SPARK_HEIGHT_PX}`
  const bars = (isEmpty: boolean) =>
    counts.map((count, at) => ((count === 0) === isEmpty ? bar(count, at) : '')).join('')
  return (
    <svg className="sparkline" role="img" width={counts.length * DAY_WIDTH_PX} height={SPARK_HEIGHT_PX}>
      <title>{`${counted(total(counts), 'item')} in ${counts.length} days`}</title>
      <path d={bars(true)} className="empty" />
      <path d={bars(false)} />
    </svg>
  )
}

function NextScan({ source: { nextScan }, scan, isPaused, nowMs }: Props) {
  if (scan?.stage === 'running') {
    return (
      <span className="scanning">
        <Loader size={10} /> scanning
      </span>
    )
  }
  if (scan) return 'waiting'
  if (!nextScan) return '–'
  if (isPaused) return 'on hold'
  return Date.parse(nextScan) <= nowMs ? 'due now' : <When iso={nextScan} nowMs={nowMs} />
}

export function TableRow(props: Props) {
  const { source, isSelected, nowMs, onToggle, onOpen } = props
  const { id, title, state, lastScan, arrivals, items } = source
  return (
    <>
      <Cell
        className="tick"
        onClick={(event) => {
          if (event.shiftKey) return
          event.stopPropagation()
          onToggle()
        }}
      >
        <Checkbox.Indicator size="xs" checked={isSelected} />
      </Cell>
      <Cell data-column="title" onDoubleClick={onOpen}>
        <SourceName id={id} title={title} />
      </Cell>
      <Cell data-column="state">
        <Badge of={state} />
      </Cell>
      <Cell data-column="lastScan" className="muted">
        {lastScan ? <When iso={lastScan} nowMs={nowMs} /> : 'never'}
      </Cell>
      <Cell data-column="nextScan" className="muted">
        <NextScan {...props} />
      </Cell>
      <Cell data-column="arrivals">
        <Sparkline counts={arrivals} />
      </Cell>
      <Cell data-column="today" className="muted">
        {arrivals.at(-1)?.toLocaleString('en')}
      </Cell>
      <Cell data-column="items" className="muted">
        {items.toLocaleString('en')}
      </Cell>
    </>
  )
}
