import { counted } from '../../../shared/counted'
import { DAY_MS } from '../../../shared/duration'
import type { Problem } from '../../../shared/problem'
import type { Norm } from '../../store/norms'
import type { Sample } from './samples'
import type { Voice } from './voice'

const MOST_DAYS = 20
const FEWEST_DAYS = 6
const TIMES_LONGEST_PAUSE = 3
/** Longer than a weekend with a holiday. */
const SHORTEST_SILENCE_DAYS = 5

export function learnHabit(norm: Norm, samples: Sample[], nowMs: number): void {
  if (samples.length === 0) return
  const days = samples.map(({ publishedMs = nowMs }) => Math.floor(Math.min(publishedMs, nowMs) / DAY_MS))
  norm.days = [...new Set([...norm.days, ...days])].sort((a, b) => a - b).slice(-MOST_DAYS)
  norm.lastNewsMs = nowMs
}

/** A note on a site whose rules work, and which has been silent far beyond its habit. */
export function quietNote({ days, lastNewsMs }: Norm, nowMs: number, { since }: Voice): Problem[] {
  if (lastNewsMs === undefined || days.length < FEWEST_DAYS) return []
  const longest = Math.max(...days.map((day, at) => day - (days[at - 1] ?? day)))
  if ((nowMs - lastNewsMs) / DAY_MS < Math.max(TIMES_LONGEST_PAUSE * longest, SHORTEST_SILENCE_DAYS)) return []
  return [
    {
      code: 'quiet',
      message: `Nothing new has appeared ${since(lastNewsMs)}; the longest pause before was ${counted(longest, 'day')}.`,
      fix: 'The rules still fit, and the listing shows nothing that they miss. See whether the site now publishes elsewhere.',
    },
  ]
}
