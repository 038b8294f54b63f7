import { randomUUID } from 'node:crypto'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { z } from 'zod'
import type { SourceSummary } from '../../shared/api'
import { DEMO_DESIGNS, type MonitorApi, type Remedy } from '../../shared/monitor'
import { ProblemError } from '../../shared/problem'
import { isOutage, suggestsRedesign } from '../scan/health'
import { pauseSources } from '../scan/journal'
import { findSource, removeSource } from '../scan/sources/catalogue'
import { dateOfDay, dayNumberOf } from '../store/overview'
import { BY_ID, type Calls, call, command } from './call'
import type { Services } from './services'

const DAYS_SHOWN = 30
const BY_IDS = z.object({ ids: z.string().array() })
const SINCE = z.object({ since: z.string().optional() })

function remedyOf({ problems, items }: SourceSummary): Remedy {
  const [first] = problems
  // What could not be stored, as on a full disk, is worth another try too.
  if (first && (isOutage(first) || first.code === 'unexpected')) return 'scan'
  // A repair learns from stored items.
  return items > 0 && suggestsRedesign(problems) ? 'repair' : 'edit'
}

export function monitorCalls({ engine, scanner, coordinator, alerter, demo }: Services): Calls<keyof MonitorApi> {
  const { store, now } = engine
  const launch = randomUUID()

  /** A stamp of another launch or another day says nothing of what its window has. */
  function changesSince(since = '') {
    const era = `${launch}/${dayNumberOf(now())}/`
    const stamp = era + store.overview.lastChange()
    return {
      stamp,
      changed: since.startsWith(era) ? store.overview.changedAfter(Number(since.slice(era.length))) : null,
    }
  }

  return {
    pulse: call(SINCE, ({ since }) => ({
      ...changesSince(since),
      isPaused: scanner.isPaused,
      scans: scanner.progress(),
      failure: scanner.failure,
      failingAlerts: store.outbox.countFailing(),
      hasNotices: !alerter.hasNotifier && store.outbox.hasWaiting({ kind: 'desktop' }),
      queue: coordinator?.status() ?? null,
    })),

    getMonitor: call(SINCE, ({ since }) => {
      const { stamp, changed } = changesSince(since)
      const firstDay = dayNumberOf(now()) - DAYS_SHOWN + 1
      return {
        stamp,
        isWhole: changed === null,
        days: Array.from({ length: DAYS_SHOWN }, (_, at) => dateOfDay(firstDay + at)),
        sources: store.overview.rows(firstDay, DAYS_SHOWN, changed).map((row) => ({ ...row, remedy: remedyOf(row) })),
        demo: demo && { origin: demo.origin, design: store.settings.get('demoDesign') ?? 'classic' },
      }
    }),
    listLog: call(BY_ID, ({ id }) => store.log.of(findSource(store, id).key)),

    pauseSchedule: command(z.object({ paused: z.boolean() }), ({ paused }) => {
      scanner.setPaused(paused)
      scanner.scanDue()
    }),
    pauseSources: command(BY_IDS.extend({ paused: z.boolean() }), ({ ids, paused }) =>
      pauseSources(
        engine,
        ids.map((id) => findSource(store, id)),
        paused,
      ),
    ),
    removeSources: command(BY_IDS.extend({ purge: z.boolean() }), async ({ ids, purge }) => {
      // All must exist before any is touched, and the API answers between them.
      for (const id of new Set(ids.map((each) => findSource(store, each).id))) {
        removeSource(store, id, purge)
        await nextTurn()
      }
    }),

    setDemoDesign: command(z.object({ design: z.enum(DEMO_DESIGNS) }), ({ design }) => {
      if (!demo) {
        const fix = 'It runs only while a source reads it. Start Feedwright on an empty data folder to get it back.'
        throw new ProblemError({ code: 'no-demo', message: 'The demo site is not running.', fix }, 'not-found')
      }
      demo.setDesign(design)
      store.settings.set('demoDesign', design)
    }),
  }
}
