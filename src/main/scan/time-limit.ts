import { createContext, Script } from 'node:vm'
import { codeOf, type Problem, ProblemError } from '../../shared/problem'

/** Work that had less than this share of a processor was held up, by other programs or by the machine's sleep. */
const FAIR_SHARE = 0.5

const sandbox = createContext({})
const callWork = new Script('work()')
let limitInForceMs = Number.POSITIVE_INFINITY

/**
 * Null if the work was stopped. A regular expression cannot be stopped from inside, but a script's timeout stops
 * whatever it calls.
 */
export function tryWithin<T>(limitMs: number, work: () => T): { value: T } | null {
  const outerLimitMs = limitInForceMs
  sandbox.work = work
  limitInForceMs = Math.min(limitMs, outerLimitMs)
  try {
    return { value: callWork.runInContext(sandbox, { timeout: limitMs }) }
  } catch (error) {
    if (codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return null
    throw error
  } finally {
    sandbox.work = undefined
    limitInForceMs = outerLimitMs
  }
}

function processCpuMs(): number {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

/** Throws the problem if the work takes too long. The limit is clock time, so work that was held up is tried again. */
export function within<T>(limitMs: number, work: () => T, problem: Problem): T {
  // Each timeout starts a thread, and this one could never fire.
  if (limitInForceMs <= limitMs) return work()
  const startCpuMs = processCpuMs()
  let done = tryWithin(limitMs, work)
  if (!done && processCpuMs() - startCpuMs < FAIR_SHARE * limitMs) done = tryWithin(1.5 * limitMs, work)
  if (!done) throw new ProblemError(problem)
  return done.value
}
