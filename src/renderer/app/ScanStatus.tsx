import { Button, Group, Loader } from '@mantine/core'
import type { ScanProgress } from '../../shared/api'
import { counted } from '../common/format'

export function ScanStatus({ scans, onStop }: { scans: ScanProgress[]; onStop: () => void }) {
  const running = scans.filter((scan) => scan.stage === 'running')
  const waiting = scans.length - running.length
  const total = (key: 'pagesRead' | 'added') => running.reduce((sum, scan) => sum + scan[key], 0)
  const facts = [
    `Scanning ${counted(running.length, 'source')}`,
    waiting > 0 && `${waiting.toLocaleString()} waiting`,
    `${counted(total('pagesRead'), 'page')} read`,
    counted(total('added'), 'new item'),
  ]
  return (
    <Group gap={8} mr="xs" wrap="nowrap">
      <Loader size={12} />
      <span className="muted">{facts.filter(Boolean).join(' · ')}</span>
      <Button variant="default" size="compact-xs" onClick={onStop}>
        Stop scans
      </Button>
    </Group>
  )
}
