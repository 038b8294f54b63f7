import { setTimeout as sleep } from 'node:timers/promises'

const POLL_MS = 2000
/** A timer may fire a little before its time. */
const EARLY_MS = 5
const RETRY_MS = 60_000

/** The archive's and the alerts' polls wake together, since waking costs an idle server more than what it then asks. */
export const untilNextPollMs = (): number => POLL_MS - ((performance.now() + EARLY_MS) % POLL_MS) + EARLY_MS

/** Does `work` again and again, with a longer pause after a failure, until the function that it returns is called. */
export function startPolling(
  work: (signal: AbortSignal) => Promise<unknown>,
  onFailure: (error: unknown) => void,
): () => Promise<void> {
  const stop = new AbortController()
  const { signal } = stop
  async function run(): Promise<void> {
    while (!signal.aborted) {
      let pauseMs: number | undefined
      await work(signal).catch((error) => {
        pauseMs = RETRY_MS
        onFailure(error)
      })
      await sleep(pauseMs ?? untilNextPollMs(), undefined, { signal }).catch(() => {})
    }
  }
  const running = run()
  return () => {
    stop.abort()
    return running
  }
}
