import type { SourceState } from '../../../shared/api'

export const STATES = {
  new: { label: 'New', tone: 'note' },
  ok: { label: 'OK', tone: 'good' },
  degraded: { label: 'Degraded', tone: 'warn' },
  broken: { label: 'Broken', tone: 'bad' },
  throttled: { label: 'Throttled', tone: 'warn' },
  paused: { label: 'Paused', tone: 'plain' },
  unsaved: { label: 'Unsaved', tone: 'plain' },
} as const satisfies Record<SourceState | 'unsaved', { label: string; tone: string }>
