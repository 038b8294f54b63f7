import { Loader } from '@mantine/core'
import type { ScanProgress } from '../../../shared/api'
import { counted } from '../../../shared/counted'
import { SourceName } from '../../common/SourceName'
import { type Entry, titleOf } from './entries'
import { STATES } from './states'

export function SourceRow({ entry, scan }: { entry: Entry; scan: ScanProgress | undefined }) {
  const { id, saved, hasDraft } = entry
  const state = saved?.state ?? 'unsaved'
  const { label, tone } = STATES[state]
  const isRemarkable = !['ok', 'new', 'unsaved'].includes(state)
  return (
    <>
      {scan?.stage === 'running' ? (
        <Loader size={10} role="img" aria-label="Scanning" />
      ) : (
        <span className="state-dot" data-tone={tone} data-state={state} role="img" aria-label={label} title={label} />
      )}
      <SourceName id={id} title={titleOf(entry)} />
      {hasDraft && (
        <span className="pill" data-tone="warn">
          draft
        </span>
      )}
      {isRemarkable && (
        <span className="pill" data-tone={tone} aria-hidden>
          {state}
        </span>
      )}
      {saved && (
        <span className="muted" title={counted(saved.items, 'stored item')}>
          {saved.items.toLocaleString('en')}
        </span>
      )}
    </>
  )
}
