import type { Alerting } from '../../../../shared/archive'
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../../shared/duration'
import type { UntoldChange } from '../../../store/archive/breakages'
import type { Store } from '../../../store/store'
import type { Engine } from '../../engine'
import { type Health, isOutage } from '../../health'
import { digestDueMs } from './digest'
import { enqueue, type Gathering } from './outbox'

/** A break and its mending are told at once. Any more in the same week must last first. */
const FLAPPING = { alerts: 2, withinMs: 7 * DAY_MS, leastScans: 2, leastMs: HOUR_MS }
/** So many sources down together point to the network, and are told together. */
const CROWD = { sources: 5, mostMs: 90 * MINUTE_MS }
const QUIET_MS = 30_000
const LEAST_GAP_MS = 10 * MINUTE_MS

export const breakageAlerting = (store: Store): Alerting & { digestSinceMs: number } =>
  store.settings.get('breakageAlerts') ?? { channels: [{ kind: 'desktop' }], digest: null, digestSinceMs: 0 }

/** Notes how a scan ended. A source that had no items before it has not broken: it has yet to work. */
export function noteHealth({ store, now }: Engine, key: number, health: Health, hadItems: boolean): void {
  const { state, problems, isWaitingOut } = health
  if (isWaitingOut) store.breakages.noteDoubt(key)
  else if (state === 'ok') store.breakages.noteSound(key, now())
  else if ((state === 'broken' || state === 'degraded') && hadItems) {
    const [first] = problems
    // The rest, such as the path of a screenshot, must not leave this machine.
    const problem = first ? { code: first.code, message: first.message, fix: first.fix } : null
    store.breakages.noteFault(key, state, problem, !!first && isOutage(first), now())
  }
}

const recentAlerts = ({ toldMs, toldCount }: UntoldChange, nowMs: number) =>
  nowMs - toldMs < FLAPPING.withinMs ? toldCount : 0

const hasLasted = (change: UntoldChange, nowMs: number) =>
  recentAlerts(change, nowMs) < FLAPPING.alerts ||
  (change.scans >= FLAPPING.leastScans && nowMs - change.sinceMs >= FLAPPING.leastMs)

/** Whether more sources are about to go the way of these, each at its own next scan. */
function awaitsCrowd({ breakages }: Store, changes: UntoldChange[], firstMs: number): boolean {
  if (!changes.every((change) => change.isOutage)) return false
  const isMending = changes.every(({ state }) => state === 'ok')
  const undecided = isMending ? breakages.countUntried(firstMs) : breakages.countInDoubt()
  return undecided > 0 && undecided + changes.length >= CROWD.sources
}

function isDue(store: Store, changes: UntoldChange[], nowMs: number, gathering?: Gathering): boolean {
  const { digest, digestSinceMs } = breakageAlerting(store)
  const firstMs = changes.reduce((least, { sinceMs }) => Math.min(least, sinceMs), nowMs)
  const lastToldMs = store.breakages.lastToldMs()
  // A degraded source that breaks has had its fault since before the last alert.
  const waitingMs = Math.max(firstMs, lastToldMs)
  if (digest !== null) return nowMs >= digestDueMs(digest, digestSinceMs, waitingMs)
  if (nowMs - waitingMs < CROWD.mostMs && awaitsCrowd(store, changes, firstMs)) return false
  if (!gathering || nowMs - waitingMs >= LEAST_GAP_MS) return true
  // The sources of one site break one after another.
  if (nowMs - lastToldMs < LEAST_GAP_MS && changes.every(({ toldMs }) => toldMs !== lastToldMs)) return false
  return changes.every(({ sinceMs }) => nowMs - sinceMs >= QUIET_MS) || !gathering.isScanning()
}

/** Makes one message of the sources that have broken or mended, once it is time. */
export function composeBreakage({ store, now }: Engine, gathering?: Gathering): void {
  const dueChanges = () => {
    const changes = store.breakages.untold().filter((change) => hasLasted(change, now()))
    return changes.length > 0 && isDue(store, changes, now(), gathering) ? changes : []
  }
  if (dueChanges().length === 0) return
  store.transaction(() => {
    // Asked again, as another process may have been first.
    const [changes, nowMs] = [dueChanges(), now()]
    if (changes.length === 0) return
    for (const change of changes) store.breakages.markTold(change.key, recentAlerts(change, nowMs) + 1, nowMs)
    const sources = changes.map(({ id, title, state, problem }) => ({ id, title, state, problem }))
    enqueue(store, breakageAlerting(store).channels, { kind: 'breakage', sources }, nowMs)
  })
}
