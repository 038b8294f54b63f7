import type { Context } from 'hono'
import { stream } from 'hono/streaming'
import { type Problem, problemOf } from '../../shared/problem'

/** Answers with a JSON line for each event that `work` sends. `signal` aborts when the caller goes away. */
export function streamEvents<Event>(
  context: Context,
  work: (send: (event: Event) => Promise<unknown>, signal: AbortSignal) => Promise<void>,
  failure: (problem: Problem) => Event,
): Response {
  context.header('content-type', 'application/x-ndjson')
  return stream(context, async (output) => {
    const cancel = new AbortController()
    output.onAbort(() => cancel.abort())
    const send = (event: Event) => output.writeln(JSON.stringify(event))
    await work(send, cancel.signal).catch((error) => send(failure(problemOf(error))))
  })
}
