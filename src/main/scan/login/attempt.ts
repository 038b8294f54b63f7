import { HOUR_MS } from '../../../shared/duration'
import type { Problem } from '../../../shared/problem'
import type { Login, Source } from '../../../shared/source/types'
import { digest } from '../../extract/digest'
import type { LoginHold } from '../../store/logins'
import { mergeCookies } from '../../web/cookies'
import { PageFailure } from '../../web/failures'
import type { WebRequest } from '../../web/types'
import type { Engine } from '../engine'
import { isOutage } from '../health/codes'
import type { Keyring } from './keyring'
import { performLogin } from './perform'
import { heldBack, INTERRUPTED, scriptFailed } from './problems'

/** What wants a page: the operator's own Scan or Browse, the schedule, or the workbench as rules are typed. */
export type Occasion = 'by-hand' | 'schedule' | 'editing'

export interface Attempt {
  engine: Engine
  keyring: Keyring
  login: Login
  source: Source
}

/** After the first, the second and any later failure in a row. */
const WAITS_MS = [1, 6, 24].map((hours) => hours * HOUR_MS)
/** Sites commonly lock an account at the third or the fifth. */
const FAILURES_BY_HAND = 2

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
  const { engine, keyring, login, source } = attempt
  const job = { request, login, encoding: source.encoding }
  let hasTyped = false
  function beforeTyping(): void {
    // Counted first, so that an attempt that is killed is backed off too.
    holdBack(attempt, failures, INTERRUPTED)
    hasTyped = true
  }
  const outcome = await (engine.remote?.logIn(job, beforeTyping, signal) ??
    performLogin(job, engine, beforeTyping, signal))
  if ('landing' in outcome) {
    keyring.renew(mergeCookies(request.cookies, outcome.cookies))
    return outcome.landing
  }
  const problem = isPassing(outcome.problem) ? outcome.problem : scriptFailed(outcome.problem, hasTyped)
  throw new PageFailure(hasTyped ? holdBack(attempt, failures, problem) : problem, outcome.screenshot)
}
