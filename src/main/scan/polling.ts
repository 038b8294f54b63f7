import { setTimeout as sleep } from 'node:timers/promises'

const POLL_MS = 2000
const RETRY_MS = 60_000

/** Does `work` again and again, with a longer pause after a failure, until the function that it returns is called. */
export function startPolling(
  work: (signal: AbortSignal) => Promise<unknown>,
  onFailure: (error: unknown) => void,
): () => Promise<void> {
  const stop = new AbortController()
  const { signal } = stop
  async function run(): Promise<void> {
    while (!signal.aborted) {
      let pauseMs = POLL_MS
      await work(signal).catch((error) => {
        pauseMs = RETRY_MS
        onFailure(error)
      })
      await sleep(pauseMs, undefined, { signal }).catch(() => {})
    }
  }
  const running = run()
  return () => {
    stop.abort()
    return running
  }
}
