import { setTimeout as sleep } from 'node:timers/promises'
import { HOUR_MS } from '../../../shared/duration'
import { type Problem, ProblemError, problemOf } from '../../../shared/problem'
import type { Login } from '../../../shared/source/types'
import { digest } from '../../extract/digest'
import type { LoginHold } from '../../store/logins'
import { mergeCookies } from '../../web/cookies'
import { badStatus, PageFailure, screenshotOf } from '../../web/failures'
import { expandSecrets } from '../../web/secrets'
import type { Download, Tab, WebRequest } from '../../web/types'
import type { Engine } from '../engine'
import { isOutage } from '../health/codes'
import type { Keyring } from './keyring'
import { heldBack, INTERRUPTED, scriptFailed } from './problems'

/** What wants a page: the operator's own Scan or Browse, the schedule, or the workbench as rules are typed. */
export type Occasion = 'by-hand' | 'schedule' | 'editing'

export interface Attempt {
  engine: Engine
  keyring: Keyring
  login: Login
  showsMark(download: Download): Promise<boolean>
}

/** After the first, the second and any later failure in a row. */
const WAITS_MS = [1, 6, 24].map((hours) => hours * HOUR_MS)
/** Sites commonly lock an account at the third or the fifth. */
const FAILURES_BY_HAND = 2
/** A site may pass through a page that says "please wait". */
const PAUSES_MS = [0, 250, 500, 1000, 2000]

export function isHeld(hold: LoginHold, login: Login, occasion: Occasion, nowMs: number): boolean {
  if (hold.untilMs <= nowMs) return false
  // Every pause in typing makes another login.
  if (occasion === 'editing') return true
  return hold.rules === digest(login) && (occasion === 'schedule' || hold.failures >= FAILURES_BY_HAND)
}

/** Puts the next attempt off, and returns the problem that says so. */
export function holdBack({ engine, keyring, login }: Attempt, failures: number, cause: Problem): Problem {
  const untilMs = engine.now() + Math.max(...WAITS_MS.slice(0, failures))
  const problem = heldBack(cause, untilMs)
  keyring.setHold({ rules: digest(login), failures, untilMs, problem })
  return problem
}

/** These keep their own codes, by which the schedule and the source's health know them. */
const isPassing = (problem: Problem) =>
  isOutage(problem) || ['throttled', 'secret-missing', 'no-browser'].includes(problem.code)

async function landingOf(tab: Tab, attempt: Attempt, signal?: AbortSignal): Promise<string | undefined> {
  for (const pauseMs of PAUSES_MS) {
    await sleep(pauseMs, undefined, { signal })
    const page = await tab.snapshot()
    if (await attempt.showsMark(page)) return page.url
    if (page.status >= 500) throw new ProblemError(badStatus(page.status))
  }
  return undefined
}

/**
 * Runs the script from `request`'s page and keeps the cookies. Gives the page that it ended on, if that shows
 * `loggedIn`. `failures` counts this attempt among those in a row, should it fail.
 */
export async function runLogin(
  attempt: Attempt,
  request: WebRequest,
  failures: number,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const { engine, keyring, login } = attempt
  const { script = [] } = login
  let hasTyped = false
  let tab: Tab | undefined
  try {
    // A missing secret is told before a browser starts.
    for (const { text = '' } of script) expandSecrets(text, request.access.secrets)
    tab = await engine.web.openTab(request, signal)
    // The site may remember the account, and then shows no form.
    const steps = (await attempt.showsMark(await tab.snapshot())) ? [] : script
    for (const [at, step] of steps.entries()) {
      // Counted first, so that an attempt that is killed is backed off too.
      if (step.do === 'type' && !hasTyped) holdBack(attempt, failures, INTERRUPTED)
      hasTyped ||= step.do === 'type'
      await tab.perform(step, at + 1)
    }
    const landing = await landingOf(tab, attempt, signal)
    keyring.renew(mergeCookies(request.cookies, await tab.cookies()))
    return landing
  } catch (error) {
    signal?.throwIfAborted()
    const cause = problemOf(error)
    const problem = isPassing(cause) ? cause : scriptFailed(cause, hasTyped)
    throw new PageFailure(hasTyped ? holdBack(attempt, failures, problem) : problem, screenshotOf(error))
  } finally {
    await tab?.close()
  }
}
