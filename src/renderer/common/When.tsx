import { formatMoment, formatRelative } from './format'

export function When({ iso, nowMs }: { iso: string; nowMs: number }) {
  return (
    <time dateTime={iso} title={formatMoment(iso)}>
      {formatRelative(iso, nowMs)}
    </time>
  )
}
