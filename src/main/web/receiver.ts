import { addAbortListener } from 'node:events'
import { LIMITS } from '../../shared/limits'
import { type Problem, ProblemError } from '../../shared/problem'
import { noReply } from './failures'

const CHECK = 'Check the address, and that the receiver is running.'

const silent = ({ host }: URL): Problem => ({
  code: 'timed-out',
  message: `${host} did not take the alert within ${LIMITS.deliveryMs / 1000} s.`,
  fix: CHECK,
})

/** Gives a webhook or a mail server a bounded time. Throws a `ProblemError`, or the reason of `outer`. */
export async function reaching(
  receiver: URL,
  outer: AbortSignal,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  outer.throwIfAborted()
  const ending = new AbortController()
  const listener = addAbortListener(outer, () => ending.abort(outer.reason))
  const timer = setTimeout(() => ending.abort(new ProblemError(silent(receiver))), LIMITS.deliveryMs)
  try {
    await work(ending.signal)
  } catch (error) {
    ending.signal.throwIfAborted()
    if (error instanceof ProblemError) throw error
    const problem = noReply(receiver, error, false)
    throw new ProblemError(problem.code === 'unreachable' ? { ...problem, fix: CHECK } : problem)
  } finally {
    clearTimeout(timer)
    listener[Symbol.dispose]()
  }
}
