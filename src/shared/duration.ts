export const MINUTE_MS = 60_000
export const HOUR_MS = 60 * MINUTE_MS
export const DAY_MS = 24 * HOUR_MS

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS, w: 7 * DAY_MS }
const PART =
  /(\d+(?:\.\d+)?)\s*(ms|milliseconds?|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)(?![a-z])\s*/gy

/** Reads `250ms`, `30m`, `1h 30m` or `2 days`. A bare number is milliseconds. */
export function durationMs(value: string | number): number | null {
  if (typeof value === 'number') return value
  const text = value.trim().toLowerCase()
  if (/^\d+$/.test(text)) return Number(text)
  const parts = [...text.matchAll(PART)]
  if (parts.length === 0 || parts.map(([part]) => part).join('') !== text) return null
  const unitMs = (unit: string) => UNIT_MS[/^(ms|milli)/.test(unit) ? 'ms' : unit.charAt(0)] ?? 0
  return parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * unitMs(unit), 0)
}
