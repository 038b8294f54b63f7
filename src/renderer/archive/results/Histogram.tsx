import { clamp } from '@mantine/hooks'
import type { KeyboardEvent, PointerEvent } from 'react'
import type { SearchSummary } from '../../../shared/archive'
import { counted } from '../../../shared/counted'
import { handleKeys } from '../../common/shortcuts'
import { useStateOf } from '../../common/state'
import { type Dates, formatDates, formatStart } from '../search/dates'
import { NO_DATES } from '../search/query'

interface Props {
  summary: SearchSummary
  onNarrow: (dates: Dates) => void
}

/** The bars from `anchor` to `head`, which the pointer or the keys are on. */
interface Stretch {
  anchor: number
  head: number
}

export function Histogram({ summary: { histogram, total, isPartial }, onNarrow }: Props) {
  const { unit, bars } = histogram
  const [stretch, setStretch] = useStateOf<Stretch | null>(bars, null)
  const last = bars.length - 1
  const { anchor, head } = stretch ?? { anchor: last, head: last }
  const [low, high] = [Math.min(anchor, head), Math.max(anchor, head)]
  const dates = { from: bars[low]?.from, to: bars[high]?.to }
  const sum = bars.slice(low, high + 1).reduce((sum, { count }) => sum + count, 0)
  const reading = `${formatDates(dates)}: ${counted(sum, 'item')}`
  const most = Math.max(1, ...bars.map(({ count }) => count))

  function goTo(wanted: number, isExtending: boolean) {
    const at = clamp(wanted, 0, last)
    setStretch({ anchor: isExtending ? anchor : at, head: at })
  }
  function narrow() {
    if (sum > 0) onNarrow(dates)
  }
  const isDragging = (event: PointerEvent) => event.currentTarget.hasPointerCapture(event.pointerId)
  function point(event: PointerEvent, isExtending: boolean) {
    const { left, width } = event.currentTarget.getBoundingClientRect()
    goTo(Math.floor(((event.clientX - left) / width) * bars.length), isExtending)
  }
  function onKeyDown({ nativeEvent }: KeyboardEvent) {
    const targets = Object.entries({ ArrowLeft: head - 1, ArrowRight: head + 1, Home: 0, End: last })
    handleKeys(nativeEvent, {
      ...Object.fromEntries(targets.map(([key, at]) => [key, () => goTo(at, false)])),
      ...Object.fromEntries(targets.map(([key, at]) => [`shift+${key}`, () => goTo(at, true)])),
      Enter: narrow,
      Delete: () => onNarrow(NO_DATES),
    })
  }

  const [firstBar, lastBar] = [bars[0], bars[last]]
  if (!firstBar || !lastBar) return null
  return (
    <>
      <div
        className="histogram-bars"
        role="slider"
        tabIndex={0}
        aria-label="Items over time. Shift extends, and Enter narrows the dates"
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={head}
        aria-valuetext={reading}
        onKeyDown={onKeyDown}
        onFocus={() => setStretch((pointed) => pointed ?? { anchor, head })}
        onBlur={() => setStretch(null)}
        onPointerDown={(event) => {
          if (event.button !== 0) return
          event.currentTarget.setPointerCapture(event.pointerId)
          point(event, false)
        }}
        onPointerMove={(event) => point(event, isDragging(event))}
        onPointerUp={(event) => isDragging(event) && narrow()}
        onPointerLeave={() => setStretch(null)}
      >
        {bars.map(({ from, count }, at) => (
          <div key={from} data-pointed={stretch !== null && at >= low && at <= high}>
            {count > 0 && <div style={{ height: `${(100 * count) / most}%` }} />}
          </div>
        ))}
      </div>
      <div className="muted histogram-scale" aria-hidden>
        {stretch && <strong>{reading}</strong>}
        {!stretch && last === 0 && <span>{formatDates(dates)}</span>}
        {!stretch && last > 0 && (
          <>
            <span>{formatStart(firstBar.from, unit)}</span>
            <span>
              {isPartial && `the newest ${total.toLocaleString('en')} `}by {unit}
            </span>
            <span>{formatStart(lastBar.from, unit)}</span>
          </>
        )}
      </div>
    </>
  )
}
