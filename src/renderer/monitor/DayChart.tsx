import { useMemo, useState } from 'react'
import { counted } from '../../shared/counted'
import type { MonitorRow } from '../../shared/monitor'
import { Panel } from '../common/Panel'
import { handleKeys } from '../common/shortcuts'
import { total } from './order'

const dayFormat = new Intl.DateTimeFormat('en-GB', {
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  timeZone: 'UTC',
})
const compact = new Intl.NumberFormat('en', { notation: 'compact' })

/** A round, even number that the tallest bar stays under. */
function scaleOf(most: number): number {
  const unit = 2 * 10 ** Math.floor(Math.log10(Math.max(most, 2) / 2))
  return Math.max(1, Math.ceil(most / unit)) * unit
}

interface Props {
  days: string[]
  sources: MonitorRow[]
  isFiltered: boolean
}

export function DayChart({ days, sources, isFiltered }: Props) {
  const counts = useMemo(
    () => days.map((_, at) => total(sources.map(({ arrivals }) => arrivals[at] ?? 0))),
    [days, sources],
  )
  const today = days.length - 1
  const [pointed = today, setPointed] = useState<number>()
  const scale = scaleOf(Math.max(...counts))
  const nameOf = (at: number) => (at === today ? 'Today' : dayFormat.format(new Date(days[at] ?? 0)))
  const reading = `${nameOf(pointed)}: ${(counts[pointed] ?? 0).toLocaleString('en')}`
  const step = (by: number) => () => setPointed(Math.max(0, Math.min(today, pointed + by)))

  const tools = (
    <>
      <span className="muted grow clip">{isFiltered && `of ${counted(sources.length, 'source')}`}</span>
      <strong>{reading}</strong>
    </>
  )
  return (
    <Panel name="day-chart" label="Items a day" tools={tools}>
      <div className="chart">
        <div className="muted chart-scale" aria-hidden>
          {[scale, scale / 2, 0].map((mark) => (
            <span key={mark}>{compact.format(mark)}</span>
          ))}
        </div>
        <div
          className="chart-bars"
          role="slider"
          tabIndex={0}
          data-pane-focus
          aria-label="Day"
          aria-valuemin={0}
          aria-valuemax={today}
          aria-valuenow={pointed}
          aria-valuetext={reading}
          onKeyDown={(event) => handleKeys(event.nativeEvent, { ArrowLeft: step(-1), ArrowRight: step(1) })}
          onPointerLeave={() => setPointed(undefined)}
          onBlur={() => setPointed(undefined)}
        >
          {counts.map((count, at) => (
            <div key={days[at]} data-pointed={at === pointed} onPointerEnter={() => setPointed(at)}>
              {count > 0 && <div style={{ height: `${(100 * count) / scale}%` }} />}
            </div>
          ))}
        </div>
        <div className="muted chart-days">
          <span>{nameOf(0)}</span>
          <span>{total(counts).toLocaleString('en')} in all</span>
          <span>Today</span>
        </div>
      </div>
    </Panel>
  )
}
