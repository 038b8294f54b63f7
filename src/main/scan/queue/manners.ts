import { once } from 'node:events'
import { LRUCache } from 'lru-cache'
import { untilAborted } from '../../web/abort'
import type { Manners } from '../../web/manners'
import { parseRobots, type RobotsLoader, type RobotsRules } from '../../web/robots'
import { BorrowedPacer } from './borrowed-pacer'
import { type Handlers, Lost, type Peer } from './peer'

const KEPT_ROBOTS = { max: 256, ttl: 60_000 }

/** A worker's manners: every request, be it a redirect or a rendered page's, needs the coordinator's leave. */
export function borrowManners(coordinator: Peer): Manners {
  const robots = new LRUCache<string, RobotsRules, RobotsLoader>({
    ...KEPT_ROBOTS,
    ignoreFetchAbort: true,
    fetchMethod: async (key, _, { context: { route, load } }) => {
      const [origin = ''] = key.split(' ')
      return parseRobots(origin, await coordinator.ask('robots', { origin, route }, undefined, load))
    },
  })
  return {
    pacer: new BorrowedPacer(coordinator),
    robots: {
      rulesOf: (origin, context, signal) =>
        untilAborted(robots.forceFetch(`${origin} ${context.route}`, { context }), signal),
    },
  }
}

/** The coordinator's side. Its own requests wait in the same lines. */
export const lendManners = ({ pacer, robots }: Manners): Handlers<'turn' | 'hold' | 'robots'> => ({
  turn: (turn, { signal, callBack }) =>
    pacer.run(turn, signal, async () => void (signal.aborted || (await once(signal, 'abort'))), callBack),
  hold: async ({ site, waitMs }) => pacer.hold(site, waitMs),
  async robots({ origin, route }, { signal, callBack }) {
    for (;;) {
      try {
        return (await robots.rulesOf(origin, { route: `worker ${route}`, load: callBack }, signal)).text
      } catch (error) {
        // The download was shared, and the worker that made it is lost.
        if (signal.aborted || !(error instanceof Lost)) throw error
      }
    }
  },
})
