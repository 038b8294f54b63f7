import { Hono } from 'hono'
import type { Logger } from 'pino'
import type { Engine } from '../scan/engine'
import type { Coordinator } from '../scan/queue/coordinator'
import type { Scanner } from '../scan/scanner'

/** Anyone may ask, and asking writes to the disk. */
const ANSWER_LASTS_MS = 5000
const LONGEST_IDLE_WAIT_MS = 60_000

/** How long the source that has been due for longest has waited; 0 while the schedule is paused. */
export function scheduleLagMs({ store, now }: Engine, scanner: Scanner): number {
  const dueMs = scanner.isPaused ? null : store.overview.firstDueMs()
  return dueMs === null ? 0 : Math.max(0, now() - dueMs)
}

/** Needs no token, so it says only whether each part works. The reason goes to the log. */
export function healthRoute(engine: Engine, scanner: Scanner, log: Logger, coordinator?: Coordinator): Hono {
  const { store, now } = engine
  const checks = {
    database: () => store.settings.set('lastHealthCheckMs', now()),
    schedule() {
      if (scheduleLagMs(engine, scanner) > LONGEST_IDLE_WAIT_MS && scanner.progress().length === 0)
        throw new Error('Sources are overdue, and none is being scanned.')
      const obstacle = coordinator?.status().obstacle
      if (obstacle) throw new Error(obstacle.message)
    },
  }
  function outcomeOf(check: keyof typeof checks): 'pass' | 'fail' {
    try {
      checks[check]()
      return 'pass'
    } catch (err) {
      log.error({ check, err }, 'health check failed')
      return 'fail'
    }
  }

  let last: { timeMs: number; outcomes: Record<keyof typeof checks, 'pass' | 'fail'> } | undefined
  return new Hono().get('/', (context) => {
    if (!last || Math.abs(now() - last.timeMs) >= ANSWER_LASTS_MS)
      last = { timeMs: now(), outcomes: { database: outcomeOf('database'), schedule: outcomeOf('schedule') } }
    const isWell = !Object.values(last.outcomes).includes('fail')
    context.header('cache-control', 'no-store')
    return context.json({ status: isWell ? 'pass' : 'fail', ...last.outcomes }, isWell ? 200 : 503)
  })
}
