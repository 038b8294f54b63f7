import { Button, Group, Loader } from '@mantine/core'
import type { ScanProgress } from '../../shared/api'
import { counted } from '../../shared/counted'

export function ScanStatus({ scans, onStop }: { scans: ScanProgress[]; onStop: () => void }) {
  const running = scans.filter((scan) => scan.stage === 'running')
  const waiting = scans.length - running.length
  const [only] = scans.length === 1 ? running : []
  const description = only
    ? `Scanning ${only.id} · ${counted(only.pagesRead, 'page')} read · ${counted(only.added, 'new item')}`
    : `Scanning ${counted(running.length, 'source')} · ${waiting.toLocaleString('en')} waiting`
  return (
    <Group gap={8} mr="xs" wrap="nowrap" miw={0}>
      <Loader size={12} flex="none" />
      <span className="muted clip">{description}</span>
      <Button variant="default" size="compact-xs" flex="none" onClick={onStop}>
        Stop scans
      </Button>
    </Group>
  )
}
