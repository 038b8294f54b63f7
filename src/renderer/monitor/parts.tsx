import {
  IconAlertTriangle,
  IconCircleCheck,
  IconCircleDashed,
  IconCircleX,
  IconHourglass,
  IconPlayerPause,
  IconSparkles,
  IconTool,
} from '@tabler/icons-react'
import type { ComponentProps } from 'react'
import { STATES } from '../workbench/sources/states'

export const BADGES = {
  new: { ...STATES.new, Glyph: IconCircleDashed },
  ok: { ...STATES.ok, Glyph: IconCircleCheck },
  degraded: { ...STATES.degraded, Glyph: IconAlertTriangle },
  broken: { ...STATES.broken, Glyph: IconCircleX },
  throttled: { ...STATES.throttled, Glyph: IconHourglass },
  paused: { ...STATES.paused, Glyph: IconPlayerPause },
  proposed: { label: 'Proposal', tone: 'note', Glyph: IconTool },
  applied: { label: 'Repaired', tone: 'good', Glyph: IconSparkles },
}

/** A state as a word and a shape, so that its colour is never needed. */
export function Badge({ of }: { of: keyof typeof BADGES }) {
  const { label, tone, Glyph } = BADGES[of]
  return (
    <span className="pill state-badge" data-tone={tone} data-state={of}>
      <Glyph size={13} />
      {label}
    </span>
  )
}

export function Cell(props: ComponentProps<'div'>) {
  // biome-ignore lint/a11y/useSemanticElements lint/a11y/useFocusableInteractive: a row of a virtual list is not in a table, and the list holds the focus
  return <div role="gridcell" {...props} />
}
