import { DEFAULTS } from '../../../shared/limits'
import { type Problem, problemOf } from '../../../shared/problem'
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
    // The next move would take a request that is still under way for polling.
    await settle(page, { isMet: () => !page.traffic.isBusy, quietMs: SCROLL_QUIET_MS })
    await gatherer.look()
  }
  return false
}

const cutBy = (problem: Problem | undefined): Cut | undefined => problem && { cause: 'failed', problem }

async function runRounds(page: LivePage, step: ScriptStep, repeating: Repeating): Promise<Cut | undefined> {
  const { gatherer, untilMs, known } = repeating
  const { relay } = page
  const rounds = step.repeat === true ? DEFAULTS.repeats : step.repeat || 1
  const isClick = step.do === 'click'
  // Reaching for the button would jump over the rows that are not drawn yet.
  if (isClick) await sweep(page, undefined, repeating)

  for (let round = 0; round < rounds; round++) {
    const countBefore = gatherer.count
    // A list asks for more while there are still rows to scroll through, and need not ask again.
    const earlierOutage = isClick ? undefined : relay.outage
    relay.trouble = undefined
    if (isClick) await act(page, step)
    const isAtEnd = isClick || (await sweep(page, step.element, repeating))
    const isMet = () => !isAtEnd || gatherer.count > countBefore || gatherer.hasNews()
    const settled = await settle(page, { isMet, graceMs: SHORT_GRACE_MS })
    if (settled === 'loading') return cutBy(unfinished(page.timeoutMs))
    await gatherer.look()
    if (settled === 'unmet') return cutBy(relay.trouble ?? earlierOutage)
    if (isClick) await sweep(page, undefined, repeating)
    if (isClick && !(await awaitElement(page, step, true))) return cutBy(relay.outage)
    if (known && gatherer.hasReached(known)) return { cause: 'known' }
    if (performance.now() >= untilMs || gatherer.isFull) break
  }
  return { cause: 'bound' }
}

/** Does a click or a scroll until nothing new appears. Returns why it ended before that, if it did. */
export async function repeat(page: LivePage, step: ScriptStep, repeating: Repeating): Promise<Cut | undefined> {
  await repeating.gatherer.begin()
  try {
    return await runRounds(page, step, repeating)
  } catch (error) {
    // A link to the next page may lead nowhere, which takes nothing from the pages before it.
    const { failure } = page.relay
    if (problemOf(error).code === failure?.code && repeating.gatherer.count > 0) return cutBy(failure)
    throw error
  }
}
