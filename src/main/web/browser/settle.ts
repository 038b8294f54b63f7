import { ProblemError } from '../../../shared/problem'
import { isHtml } from '../media'
import type { Look } from './in-page/helper'
import type { LivePage } from './live-page'
import { unfinished } from './problems'

export interface Expectation {
  /** What each look is to tell of. */
  selector?: string
  isMet?(look: Look): boolean | Promise<boolean>
  /** How long a page with nothing under way is given to meet it. */
  graceMs?: number | ((look: Look) => number)
  quietMs?: number
}

/** `loading`: the time ran out while the page was waiting for an answer. */
export type Settled = 'met' | 'unmet' | 'loading'

const LOOK_EVERY_MS = 40
const QUIET_MS = 120
/** A live page never comes to rest. */
const RESTLESS_MS = 10_000
const MOST_PACED_MS = 5 * 60_000
const SELECTOR_GRACE_MS = 5000
export const SHORT_GRACE_MS = 1000

/**
 * Waits until a page meets an expectation and is at rest: no request or short timer is under way that may change it,
 * and it has stopped changing. Time that its requests spend waiting for their turn is not held against it.
 */
export async function settle(page: LivePage, expectation: Expectation = {}): Promise<Settled> {
  const { selector, isMet = () => true, graceMs = 0, quietMs = QUIET_MS } = expectation
  const { relay, traffic, courier } = page
  const startMs = performance.now()
  let [workedMs, changedMs] = [startMs, startMs]
  let [excusedMs, pacedMs, wasLoading] = [0, courier.pacedMs, true]
  let metAtMs: number | undefined
  let signature: number | undefined
  for (;;) {
    const look = await page.ask('look', selector)
    if (relay.failure) throw new ProblemError(relay.failure)
    const isShown = look.isParsed && !relay.isNavigating
    const isLoading = !isShown || traffic.isBusy
    const nowMs = performance.now()
    if (isLoading || wasLoading) excusedMs += courier.pacedMs - pacedMs
    if (isLoading || look.hasTimers) workedMs = nowMs
    if (look.signature !== (signature ?? look.signature)) changedMs = nowMs
    ;[pacedMs, wasLoading, signature] = [courier.pacedMs, isLoading, look.signature]
    const spentMs = nowMs - startMs - Math.min(excusedMs, MOST_PACED_MS)

    if (isShown && (await isMet(look))) {
      metAtMs ??= spentMs
      if (nowMs - Math.max(workedMs, changedMs) >= quietMs || spentMs - metAtMs >= RESTLESS_MS) return 'met'
    } else if (spentMs >= page.timeoutMs) {
      if (!isShown) throw new ProblemError(unfinished(page.timeoutMs))
      return isLoading ? 'loading' : 'unmet'
    } else if (!isLoading && nowMs - workedMs >= (typeof graceMs === 'number' ? graceMs : graceMs(look))) return 'unmet'
    await page.pause(LOOK_EVERY_MS)
  }
}

/** Waits for a page to fill what `selector` matches, or with none to show some text. Tells whether it matches at all. */
export async function awaitContent(page: LivePage, selector?: string): Promise<boolean> {
  let [isThere, isSure] = [false, false]
  const settled = await settle(page, {
    selector,
    isMet({ shows, isBySelector }) {
      isThere = shows !== 'nothing'
      isSure = isBySelector
      return shows === 'content' || !isHtml(page.relay.document.stop.answer)
    },
    graceMs: ({ isBySelector }) => (isBySelector ? SELECTOR_GRACE_MS : SHORT_GRACE_MS),
  })
  // With no selector, a frame of menus would pass for the page whose data failed to come.
  const { outage, trouble } = page.relay
  if (outage && !isSure) throw new ProblemError(outage)
  if (settled !== 'met' && trouble) throw new ProblemError(trouble)
  if (settled === 'loading') throw new ProblemError(unfinished(page.timeoutMs))
  return isThere
}
