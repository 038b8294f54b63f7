import type { Logger } from 'pino'

/** Not `once`: under npm one Ctrl+C arrives twice, and the second must not cut the shutdown short. */
export function closeOnSignal(running: { close(): Promise<void> }, log: Logger): void {
  let closing: Promise<void> | undefined
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => {
      if (!closing) log.info({ signal }, 'stopping')
      closing ??= running.close()
    })
  }
}
