import type { Doubt, Example, Watch } from '../../store/norms'

/** One item or link: an example if it has the symptom. */
export type Observation = Example | undefined

/** The rate that a break is taken to bring, and the least that is assumed without one. */
const BROKEN_RATE = 0.8
const LEAST_RATE = 0.02
/** A symptom that is this common tells nothing. */
const TELLING_RATE = 0.5
/** Where odd items occur at all they come in runs, as three galleries of one match do. */
const RUN_RATE = 0.25
const RARE_RATE = 0.15
/** In log odds: three items in a row with a symptom that a long history has never shown. */
const ALARM = 10.5
const PATIENCE = 5
const MOST_PATIENCE = 4
const MEMORY = 200

export const newWatch = (): Watch => ({ seen: 0, hits: 0 })
export const isRaised = (watch: Watch | undefined): boolean => !!watch?.doubt?.isRaised
export const isRare = (watch: Watch): boolean => rateOf(watch) < RARE_RATE
export const hitsIn = (batch: Observation[]): number => batch.filter(Boolean).length

const rateOf = ({ seen, hits }: Watch) => Math.max((hits + 0.25) / (seen + 1), LEAST_RATE)
const thresholdOf = ({ passed = 0 }: Watch) => ALARM + PATIENCE * Math.min(passed, MOST_PATIENCE)

function learn(watch: Watch, seen: number, hits: number): void {
  const kept = Math.min(1, MEMORY / (watch.seen + seen))
  watch.seen = (watch.seen + seen) * kept
  watch.hits = (watch.hits + hits) * kept
}

const newDoubt = (example: Example, sinceMs: number): Doubt => ({
  score: 0,
  seen: 0,
  hits: 0,
  cleanRun: 0,
  sinceMs,
  example,
})

/** A break that touched every item is over as soon as it does not; a partial one has to lose its evidence. */
function isOver({ score, seen, hits, cleanRun, isRaised }: Doubt): boolean {
  const wasTotal = !!isRaised && hits > 0 && hits >= 0.9 * (seen - cleanRun)
  return score <= 0 || (wasTotal && cleanRun >= Math.min(2, hits))
}

function observeOne(watch: Watch, example: Observation, nowMs: number): void {
  const rate = rateOf(watch)
  if (!watch.doubt && (!example || rate > TELLING_RATE)) {
    learn(watch, 1, example ? 1 : 0)
    return
  }
  const doubt = watch.doubt ?? (example && newDoubt(example, nowMs))
  if (!doubt) return
  const isInRun = !!watch.doubt && doubt.cleanRun === 0 && watch.hits >= 0.5
  const usual = Math.min(Math.max(rate, isInRun ? RUN_RATE : 0), TELLING_RATE)
  const evidence = Math.log(example ? BROKEN_RATE / usual : (1 - BROKEN_RATE) / (1 - usual))
  watch.doubt = {
    ...doubt,
    score: Math.min(doubt.score + evidence, thresholdOf(watch)),
    seen: doubt.seen + 1,
    hits: doubt.hits + (example ? 1 : 0),
    cleanRun: example ? 0 : doubt.cleanRun + 1,
    example: example ?? doubt.example,
  }
  if (!isOver(watch.doubt)) return
  // A broken period never becomes part of the normal.
  if (doubt.isRaised) watch.passed = (watch.passed ?? 0) + (doubt.isProven ? 0 : 1)
  else learn(watch, watch.doubt.seen, watch.doubt.hits)
  watch.doubt = undefined
}

/** Page's cumulative sum, fed one scan's observations, the oldest first. The very first are simply the normal. */
export function observe(watch: Watch, batch: Observation[], nowMs: number): void {
  if (watch.seen === 0 && !watch.doubt) learn(watch, batch.length, hitsIn(batch))
  else for (const observation of batch) observeOne(watch, observation, nowMs)
  if (watch.doubt && watch.doubt.score >= thresholdOf(watch) - 0.01) watch.doubt.isRaised = true
}

/** Raises the alarm on evidence from elsewhere. `batch` is what was seen, if `observe` has not had it. */
export function raise(watch: Watch, example: Example, nowMs: number, batch: Observation[] = []): Doubt {
  const doubt = watch.doubt ?? newDoubt(example, nowMs)
  const [seen, hits] = [doubt.seen + batch.length, doubt.hits + hitsIn(batch)]
  watch.doubt = { ...doubt, seen, hits, example, cleanRun: 0, score: thresholdOf(watch), isRaised: true }
  return watch.doubt
}

/** As `observe`. On a site whose layout has just changed, a rare symptom needs no second opinion. */
export function observeAfter(isRelaid: boolean, watch: Watch, batch: Observation[], nowMs: number): void {
  const example = batch.findLast(Boolean)
  const isTelling = watch.seen > 0 && isRare(watch) && hitsIn(batch) >= 3 * rateOf(watch) * batch.length
  if (isRelaid && example && isTelling) raise(watch, example, nowMs, batch)
  else observe(watch, batch, nowMs)
}
