import { Button, Progress } from '@mantine/core'
import { IconPlayerPause, IconPlayerPlay } from '@tabler/icons-react'
import { useMemo } from 'react'
import type { ScanProgress } from '../../shared/api'
import { counted } from '../../shared/counted'
import type { MonitorRow } from '../../shared/monitor'
import { pauseSchedule } from '../app/schedule'
import { Panel } from '../common/Panel'
import { When } from '../common/When'
import { inOrder } from './order'

interface Props {
  scans: ScanProgress[]
  sources: MonitorRow[]
  isPaused: boolean
  nowMs: number
  onChoose: (id: string) => void
}

function Rest({ sources, isPaused, nowMs }: Props) {
  const [next] = useMemo(() => inOrder(sources, { column: 'nextScan', isReversed: false }), [sources])
  if (isPaused) return 'The schedule is paused. Only the scans that you ask for run.'
  if (!next?.nextScan) return 'Every source is paused.'
  return (
    <span>
      Next is <bdi>{next.title}</bdi>,{' '}
      {Date.parse(next.nextScan) <= nowMs ? 'due now' : <When iso={next.nextScan} nowMs={nowMs} />}
    </span>
  )
}

export function ScansPane(props: Props) {
  const { scans, sources, isPaused, onChoose } = props
  const titles = useMemo(() => new Map(sources.map(({ id, title }) => [id, title])), [sources])
  const running = scans.filter(({ stage }) => stage === 'running')
  const waiting = scans.length - running.length
  const Glyph = isPaused ? IconPlayerPlay : IconPlayerPause

  const tools = (
    <>
      <span className="muted grow clip">
        {running.length || 'none'} running{waiting > 0 && `, ${waiting.toLocaleString('en')} waiting`}
      </span>
      <Button
        variant="default"
        size="compact-xs"
        leftSection={<Glyph size={13} />}
        onClick={() => pauseSchedule(!isPaused)}
      >
        {isPaused ? 'Resume schedule' : 'Pause schedule'}
      </Button>
    </>
  )
  return (
    <Panel name="scans" label="Scans" tools={tools}>
      {running.length === 0 ? (
        <p className="muted scans-rest">
          <Rest {...props} />
        </p>
      ) : (
        <ul className="scroll">
          {running.map(({ id, pagesRead, pagesLeft, added }) => (
            <li key={id}>
              <button type="button" className="link" onClick={() => onChoose(id)}>
                <bdi>{titles.get(id) ?? id}</bdi>
              </button>
              <Progress
                size={4}
                aria-label={`Scan of ${id}`}
                value={(100 * pagesRead) / (pagesRead + pagesLeft || 1)}
              />
              <span className="muted clip">
                {counted(pagesRead, 'page')} · {added.toLocaleString('en')} new
              </span>
            </li>
          ))}
        </ul>
      )}
    </Panel>
  )
}
