import { Menu, Progress } from '@mantine/core'
import { useForceUpdate, useInterval } from '@mantine/hooks'
import {
  IconCopy,
  IconDotsVertical,
  IconFileExport,
  IconPencil,
  IconPlayerPause,
  IconPlayerPlay,
  IconRefresh,
  IconTrash,
} from '@tabler/icons-react'
import type { ScanProgress, SourceSummary } from '../../../shared/api'
import { counted } from '../../../shared/counted'
import type { Problem } from '../../../shared/problem'
import { formatRelative } from '../../common/format'
import { IconButton } from '../../common/IconButton'
import { Problems } from '../../common/Problems'
import type { Entry } from './entries'
import { STATES } from './states'
import type { Sources } from './useSources'

const CLOCK_MS = 20_000

function describe(saved: SourceSummary | null, scan: ScanProgress | undefined, nowMs: number): string {
  if (!saved) return 'Scans begin once it is saved'
  if (scan?.stage === 'waiting') return 'Waiting for its turn'
  if (scan) return `${counted(scan.pagesRead, 'page')} read, ${scan.pagesLeft} left · ${scan.added} new`
  const last = saved.lastScan ? `Scanned ${formatRelative(saved.lastScan, nowMs)}` : 'Not scanned yet'
  if (!saved.nextScan || saved.state === 'paused') return last
  return `${last} · ${Date.parse(saved.nextScan) <= nowMs ? 'due now' : `next ${formatRelative(saved.nextScan, nowMs)}`}`
}

interface Props {
  entry: Entry
  scan: ScanProgress | undefined
  problems: Problem[]
  actions: Pick<Sources, 'scan' | 'pause' | 'exportOne'>
  onAsk: (dialog: 'rename' | 'duplicate' | 'delete') => void
  onOpenPage: (url: string) => void
}

/** How the chosen source is doing, and what can be done to it. */
export function SourceStatus({ entry: { id, saved }, scan, problems, actions, onAsk, onOpenPage }: Props) {
  useInterval(useForceUpdate(), CLOCK_MS, { autoInvoke: true })
  const { label, tone } = STATES[saved?.state ?? 'unsaved']
  const isPaused = saved?.state === 'paused'
  const description = describe(saved, scan, Date.now())

  return (
    <section className="source-status" aria-label="State of the source">
      {scan?.stage === 'running' && (
        <Progress
          size={2}
          radius={0}
          aria-label="Scan"
          value={(100 * scan.pagesRead) / (scan.pagesRead + scan.pagesLeft || 1)}
        />
      )}
      <Problems problems={problems} tone={tone === 'bad' ? 'bad' : 'warn'} onOpen={onOpenPage} />
      <div className="bar">
        <span className="pill" data-tone={tone}>
          {label}
        </span>
        <span className="muted clip grow" title={description}>
          {description}
        </span>
        <IconButton icon={IconRefresh} label="Scan now" disabled={!saved || !!scan} onClick={() => actions.scan(id)} />
        <Menu position="top-end">
          <Menu.Target>
            <IconButton icon={IconDotsVertical} label="Source actions" />
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item
              leftSection={isPaused ? <IconPlayerPlay size={15} /> : <IconPlayerPause size={15} />}
              disabled={!saved}
              onClick={() => actions.pause(id, !isPaused)}
            >
              {isPaused ? 'Resume scans' : 'Pause scans'}
            </Menu.Item>
            {/* A menu whose first item is disabled would otherwise not take the focus. */}
            <Menu.Item
              data-autofocus={saved ? undefined : true}
              leftSection={<IconPencil size={15} />}
              onClick={() => onAsk('rename')}
            >
              Rename…
            </Menu.Item>
            <Menu.Item leftSection={<IconCopy size={15} />} onClick={() => onAsk('duplicate')}>
              Duplicate…
            </Menu.Item>
            <Menu.Item
              leftSection={<IconFileExport size={15} />}
              disabled={!saved}
              onClick={() => actions.exportOne(id)}
            >
              Export the saved file
            </Menu.Item>
            <Menu.Divider />
            <Menu.Item color="var(--bad)" leftSection={<IconTrash size={15} />} onClick={() => onAsk('delete')}>
              Delete…
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </div>
    </section>
  )
}
