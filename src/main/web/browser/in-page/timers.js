/** Watches a page's short timers, to tell those that may yet bring something from those that tick for ever. */
export function watchTimers() {
  const LONGEST_MS = 3000
  const PATIENCE_MS = 1000
  const FRAME_MS = 16
  /** @type {Map<number, { kind: string, sinceMs: number }>} */
  const running = new Map()
  /** How long each kind has been waited for since the page last grew. @type {Map<string, number>} */
  const waitedMs = new Map()
  const endless = new Set()
  const later = window.setTimeout.bind(window)
  const now = performance.now.bind(performance)

  /** @param {number} id @param {boolean} isOver */
  function note(id, isOver) {
    const timer = running.get(id)
    if (!timer) return
    waitedMs.set(timer.kind, (waitedMs.get(timer.kind) ?? 0) + Math.max(now() - timer.sinceMs, FRAME_MS))
    timer.sinceMs = now()
    if (isOver) running.delete(id)
  }

  for (const name of /** @type {const} */ (['setTimeout', 'setInterval'])) {
    window[name] = new Proxy(window[name], {
      apply(start, _, [handler, delayMs = 0, ...rest]) {
        if (typeof handler !== 'function' || delayMs > LONGEST_MS) return start(handler, delayMs, ...rest)
        const id = start(() => {
          note(id, name === 'setTimeout')
          handler.apply(window, rest)
        }, delayMs)
        // By the order of the delay, as those who poll often vary it.
        const kind = `${Math.round(Math.log2(delayMs))} ${String(handler).slice(0, 100)}`
        running.set(id, { kind, sinceMs: now() })
        return id
      },
    })
  }
  for (const name of /** @type {const} */ (['clearTimeout', 'clearInterval'])) {
    window[name] = new Proxy(window[name], {
      apply(clear, _, [id]) {
        note(id, true)
        clear(id)
      },
    })
  }

  /** @param {{ kind: string }} timer */
  const isSpent = ({ kind }) => (waitedMs.get(kind) ?? 0) >= PATIENCE_MS
  return {
    later,
    areAwaited: () => [...running.values()].some((timer) => !endless.has(timer.kind) && !isSpent(timer)),
    noteGrowth: () => waitedMs.clear(),
    beginAction() {
      for (const timer of running.values()) if (isSpent(timer)) endless.add(timer.kind)
      waitedMs.clear()
    },
  }
}
