import { durationMs } from '../../../shared/duration'
import { LIMITS } from '../../../shared/limits'
import { ProblemError, problemOf } from '../../../shared/problem'
import { movesThroughList } from '../../../shared/source/script'
import type { ScriptStep } from '../../../shared/source/types'
import { PageFailure } from '../failures'
import type { Download, Rendering } from '../types'
import { act, awaitElement } from './actions'
import { Gatherer } from './gatherer'
import type { LivePage } from './live-page'
import { failedStep, stepFault } from './problems'
import { type Repeating, repeat } from './repeat'
import { screenshotOf } from './screenshot'
import { awaitContent, settle } from './settle'

const onlyLooks = (step: ScriptStep) => step.do === 'wait' || step.do === 'extract'

async function carryOut(page: LivePage, step: ScriptStep, number: number, repeating: Repeating): Promise<void> {
  const { gatherer } = repeating
  if (gatherer.hasFailed && onlyLooks(step)) return
  if (step.do === 'extract') {
    const isThere = await awaitContent(page, step.element ?? gatherer.selector)
    if (!isThere && !step.optional && gatherer.count === 0)
      throw new ProblemError(stepFault('Nothing on the page matches it.'))
    return
  }
  if (!(await awaitElement(page, step))) return
  if (movesThroughList(step)) {
    const cut = await repeat(page, step, repeating)
    if (cut) gatherer.noteCut(cut.cause === 'failed' ? { ...cut, problem: failedStep(cut.problem, step, number) } : cut)
    return
  }
  if (step.do === 'wait') await page.pause(durationMs(step.time ?? 0) ?? 0)
  else await act(page, step)
  await settle(page)
}

/** Does one step. A failure names it, and comes with a picture of the page. */
export async function perform(page: LivePage, step: ScriptStep, number: number, repeating?: Repeating): Promise<void> {
  try {
    await carryOut(
      page,
      step,
      number,
      repeating ?? { gatherer: new Gatherer(page), untilMs: performance.now() + LIMITS.scriptMs },
    )
  } catch (error) {
    const problem = failedStep(problemOf(error), step, number)
    const { scrubber } = page.courier
    const url = scrubber.text(page.relay.document.trip.shown(page.relay.document.stop.url))
    throw new PageFailure({ ...problem, message: scrubber.text(problem.message), url }, await screenshotOf(page))
  }
}

/** Runs a script on a page that has begun to load, and gives the document that it leaves. */
export async function runScript(page: LivePage, { script = [], waitFor, rows, known }: Rendering): Promise<Download> {
  const untilMs = performance.now() + LIMITS.scriptMs
  const lastRepeat = script.findLastIndex(movesThroughList)
  const extracts: Download[] = []
  let gatherer = new Gatherer(page, rows)
  let isTaken = false
  // What a list has dropped goes to the extract that follows it, and not to the next list.
  const beginList = () => {
    gatherer = new Gatherer(page, rows)
    isTaken = false
  }
  if (script.length > 0) await settle(page)
  for (const [at, step] of script.entries()) {
    if (isTaken && !onlyLooks(step)) beginList()
    // The first rows may come late, and would pass for the first round's.
    if (step.do === 'scroll' && rows !== undefined && gatherer.count === 0) await awaitContent(page, rows)
    await perform(page, step, at + 1, { gatherer, untilMs, known: at === lastRepeat ? known : undefined })
    if (!onlyLooks(step) && !movesThroughList(step) && (await gatherer.isReplaced())) beginList()
    if (step.do !== 'extract') continue
    extracts.push(await gatherer.take())
    isTaken = true
  }
  if (gatherer.count === 0 && (script.length === 0 || waitFor !== undefined)) await awaitContent(page, waitFor)
  return { ...(await gatherer.take()), ...(extracts.length > 0 && { extracts }) }
}
