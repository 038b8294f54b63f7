import { IconCopy, IconEyeOff } from '@tabler/icons-react'
import type { Hit } from '../../../shared/archive'
import { counted } from '../../../shared/counted'
import { DAY_MS } from '../../../shared/duration'
import { formatMoment } from '../../common/format'
import { When } from '../../common/When'
import { MarkedText } from '../MarkedText'
import { formatStart } from '../search/dates'

export const HIT_HEIGHT_PX = 84

/** Beyond this, a date says more than a number of days. */
const RECENT_MS = 2 * DAY_MS

export function Time({ iso, nowMs }: { iso: string; nowMs: number }) {
  if (Math.abs(nowMs - Date.parse(iso)) < RECENT_MS) return <When iso={iso} nowMs={nowMs} />
  return (
    <time dateTime={iso} title={formatMoment(iso)}>
      {formatStart(iso, 'day')}
    </time>
  )
}

export function HitRow({ hit, nowMs }: { hit: Hit; nowMs: number }) {
  const { title, snippet, sourceTitle, copies, copyOf, hiddenReason, language } = hit
  return (
    <div className="grow hit">
      <div className="muted hit-facts">
        <bdi className="clip">{sourceTitle}</bdi>
        {copies > 0 && (
          <span className="pill" data-tone="plain" title={`${counted(copies + 1, 'item')} have this text`}>
            <IconCopy size={11} />
            {copyOf ? 'Copy' : counted(copies, 'copy', 'copies')}
          </span>
        )}
        <Time iso={hit.published ?? hit.firstSeen} nowMs={nowMs} />
      </div>
      <div className="hit-text" style={{ WebkitLineClamp: hiddenReason ? 2 : 3 }} lang={language ?? undefined}>
        {title && (
          <div className="hit-title" dir="auto">
            <MarkedText of={title} />
          </div>
        )}
        {snippet && (
          <div className="hit-snippet" dir="auto">
            <MarkedText of={snippet} />
          </div>
        )}
      </div>
      {hiddenReason && (
        <div className="hit-reason">
          <IconEyeOff size={13} />
          <span className="clip">{hiddenReason}</span>
        </div>
      )}
    </div>
  )
}
