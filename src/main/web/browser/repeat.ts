import { DEFAULTS } from '../../../shared/limits'
import type { ScriptStep } from '../../../shared/source/types'
import type { Cut, KnownRows } from '../types'
import { act, awaitElement } from './actions'
import type { Gatherer } from './gatherer'
import type { LivePage } from './live-page'
import { unfinished } from './problems'
import { SHORT_GRACE_MS, settle } from './settle'

export interface Repeating {
  gatherer: Gatherer
  /** By `performance.now()`. */
  untilMs: number
  known?: KnownRows
}

/** A list may make room for all of its rows at once, and one round is not to read them all. */
const SCREENS_PER_ROUND = 25
const SCROLL_QUIET_MS = 30

/** Scrolls to where the list now ends, looking at every screenful. Tells whether it got there. */
async function sweep(page: LivePage, selector: string | undefined, { gatherer, untilMs }: Repeating): Promise<boolean> {
  await page.ask('beginScroll', selector ?? gatherer.selector)
  let countBefore = gatherer.count
  for (let screens = 0; screens < SCREENS_PER_ROUND && performance.now() < untilMs && !gatherer.isFull; screens++) {
    const { trouble } = page.relay
    await page.beginAction()
    page.relay.trouble = trouble
    if (!(await page.ask('scroll', gatherer.count > countBefore))) return true
    countBefore = gatherer.count
    await settle(page, { quietMs: SCROLL_QUIET_MS })
    await gatherer.look()
  }
  return false
}

/** Does a click or a scroll until nothing new appears. Returns why it ended before that, if it did. */
export async function repeat(page: LivePage, step: ScriptStep, repeating: Repeating): Promise<Cut | undefined> {
  const { gatherer, untilMs, known } = repeating
  const { relay } = page
  const rounds = step.repeat === true ? DEFAULTS.repeats : step.repeat || 1
  const isClick = step.do === 'click'
  const failure = (): Cut | undefined => relay.trouble && { cause: 'failed', problem: relay.trouble }
  await gatherer.begin()
  // Reaching for the button would jump over the rows that are not drawn yet.
  if (isClick) await sweep(page, undefined, repeating)

  for (let round = 0; round < rounds; round++) {
    const countBefore = gatherer.count
    const isMet = async () => {
      await gatherer.look()
      return gatherer.count > countBefore
    }
    relay.trouble = undefined
    if (isClick) await act(page, step)
    const isAtEnd = isClick || (await sweep(page, step.element, repeating))
    const settled = await settle(page, { isMet: () => !isAtEnd || isMet(), graceMs: SHORT_GRACE_MS })
    await gatherer.look()
    if (settled === 'loading') return { cause: 'failed', problem: unfinished(page.timeoutMs) }
    if (settled === 'unmet') return failure()
    if (isClick) await sweep(page, undefined, repeating)
    if (isClick && !(await awaitElement(page, step, true))) return failure()
    if (known && gatherer.hasReached(known)) return { cause: 'known' }
    if (performance.now() >= untilMs || gatherer.isFull) break
  }
  return { cause: 'bound' }
}
