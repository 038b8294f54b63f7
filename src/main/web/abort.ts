import { addAbortListener } from 'node:events'

/** Stops waiting for work that cannot itself be stopped, such as a DNS lookup or a shared download. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason))
    work.then(resolve, reject).finally(() => listener[Symbol.dispose]())
  })
}
