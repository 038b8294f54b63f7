import { DAY_MS } from '../../../shared/duration'
import { isOtherLayout } from '../../extract/listing-sight'
import type { Vigil } from '../../store/repairs'

/** What one scan has seen. */
export interface Sighting {
  rules: string
  /** The codes of its problems that new rules might mend. */
  faults: string[]
  /** Empty if the start page was not downloaded. */
  look: number[]
  /** The newest stored article's page, where the path reached only older ones, as it does in a "most read" box. */
  skipped?: string
  startedMs: number
}

const FIRST_WAIT_MS = 30 * 60 * 1000
const LONGEST_WAIT_MS = 7 * DAY_MS

/** The first attempt may meet a site halfway through its move, so the second follows at the next scan. */
export const waitAfterMs = (attempts: number): number =>
  attempts < 2 ? 0 : Math.min(FIRST_WAIT_MS * 2 ** (attempts - 2), LONGEST_WAIT_MS)

export const newVigil = (rules: string): Vigil => ({ rules, bornWith: [], look: [], trouble: null })

/** A source's vigil after a scan. A new symptom makes an attempt due at once; there are only so many of them. */
export function vigilAfter(old: Vigil | undefined, { rules, faults, look: seen, skipped, startedMs }: Sighting): Vigil {
  const look = seen.length > 0 ? seen : (old?.look ?? [])
  if (old?.rules !== rules) return { rules, bornWith: faults, look, trouble: null }
  const bornWith = old.bornWith.filter((code) => faults.includes(code))
  const lookBefore = old.trouble?.lookBefore ?? old.look
  const symptoms = [
    ...faults.filter((code) => !bornWith.includes(code)),
    ...(lookBefore.length > 0 && isOtherLayout(lookBefore, look) ? ['new-look'] : []),
    ...(skipped && skipped !== old.excused ? ['skips-newest'] : []),
  ]
  if (symptoms.length === 0) return { ...old, bornWith, look, trouble: null, earlierAttempts: undefined }

  const attempts = old.earlierAttempts ?? 0
  const trouble = old.trouble ?? {
    sinceMs: startedMs,
    lookBefore,
    symptoms,
    attempts,
    nextAttemptMs: startedMs + waitAfterMs(attempts),
  }
  const all = [...new Set([...trouble.symptoms, ...symptoms])]
  const nextAttemptMs = all.length > trouble.symptoms.length ? 0 : trouble.nextAttemptMs
  return { ...old, bornWith, look, trouble: { ...trouble, skipped, symptoms: all, nextAttemptMs } }
}
