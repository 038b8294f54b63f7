import { setTimeout as sleep } from 'node:timers/promises'

interface ConnectionOptions {
  find(): Promise<{ url: string } | null>
  start(): Promise<{ url: string; close(): Promise<void> }>
  /** Called with the workbench's address: at first, and whenever it changes. */
  onAddress(url: string): void
  pollMs: number
  signal: AbortSignal
}

/**
 * Keeps the app supplied with a server: another process's while there is one on the data folder, else its own.
 * Settles once `signal` has aborted and its own server has closed.
 */
export async function keepConnected({ find, start, onAddress, pollMs, signal }: ConnectionOptions): Promise<void> {
  const aborted = new Promise((resolve) => signal.addEventListener('abort', resolve, { once: true }))
  let borrowedUrl: string | undefined
  for (let other = await find(); other && !signal.aborted; other = await find()) {
    if (other.url !== borrowedUrl) onAddress(other.url)
    borrowedUrl = other.url
    await sleep(pollMs, null, { signal }).catch(() => aborted)
  }
  if (signal.aborted) return

  const own = await start()
  try {
    if (!signal.aborted) onAddress(own.url)
    await aborted
  } finally {
    await own.close()
  }
}
