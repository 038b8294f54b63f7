import { addAbortListener, once } from 'node:events'
import type { Manners } from '../../web/manners'
import { type Handlers, Lost, type Peer } from './peer'

/** Made once, as an error costs a stack trace. */
const OVER = new Lost()

/** A worker's manners: it asks the coordinator before every request, be it a redirect or a rendered page's. */
export const borrowManners = (coordinator: Peer): Manners => ({
  pacer: {
    async run(turn, signal, work) {
      signal.throwIfAborted()
      const over = new AbortController()
      const listener = addAbortListener(signal, () => over.abort(signal.reason))
      try {
        await new Promise<void>((start, refuse) => coordinator.ask('turn', turn, over.signal, start).catch(refuse))
        return await work()
      } finally {
        listener[Symbol.dispose]()
        over.abort(OVER)
      }
    },
    hold: (site, waitMs) => coordinator.ask('hold', { site, waitMs }),
    close() {},
  },
  robots: {
    admit: (url, { route, load }, signal) => coordinator.ask('robots', { url: url.href, route }, signal, load),
  },
})

/** The coordinator's side. Its own requests wait in the same lines. */
export const lendManners = ({ pacer, robots }: Manners): Handlers<'turn' | 'hold' | 'robots'> => ({
  turn: (turn, { signal, callBack }) =>
    pacer.run(turn, signal, async () => void (signal.aborted || (await once(signal, 'abort'))), callBack),
  hold: async ({ site, waitMs }) => pacer.hold(site, waitMs),
  async robots({ url, route }, { signal, callBack }) {
    for (;;) {
      try {
        return await robots.admit(new URL(url), { route: `worker ${route}`, load: callBack }, signal)
      } catch (error) {
        // The download was shared, and the worker that made it is lost.
        if (signal.aborted || !(error instanceof Lost)) throw error
      }
    }
  },
})
