import type { GroupKind } from '../../shared/site-map'

/** A kind's shape around the origin. The three look equally large at one radius. */
export function Shape({ kind, radius, className }: { kind: GroupKind; radius: number; className: string }) {
  if (kind === 'article') return <circle className={className} r={radius} />
  const half = radius * (kind === 'listing' ? 0.92 : 0.8)
  const box = { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: half * 0.3 }
  return <rect className={className} {...box} transform={kind === 'other' ? 'rotate(45)' : undefined} />
}

export function KindMark({ kind, isUnread }: { kind: GroupKind; isUnread?: boolean }) {
  return (
    <svg className="kind-mark" viewBox="-7 -7 14 14" data-kind={kind} data-unread={isUnread} aria-hidden="true">
      <Shape kind={kind} radius={5.5} className="shape" />
    </svg>
  )
}
