import { Hono } from 'hono'
import { bearerAuth } from 'hono/bearer-auth'
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client'
import { STATE_ORDER } from '../../shared/monitor'
import type { Engine } from '../scan/engine'
import type { Coordinator } from '../scan/queue/coordinator'
import type { ScanResult } from '../scan/scan-source'
import type { Scanner } from '../scan/scanner'
import { scheduleLagMs } from './health-route'
import { isSameSecret } from './same-secret'

const SCAN_STATES = STATE_ORDER.filter((state) => state !== 'new' && state !== 'paused')
const CALL_BUCKETS_S = [0.005, 0.025, 0.1, 0.5, 2.5, 10]

/** Prometheus metrics. No label names a source or a site, so their number does not grow with the sources'. */
export function createMetrics(engine: Engine, coordinator?: Coordinator) {
  const { store } = engine
  const registry = new Registry()
  const about = <Label extends string = never>(name: string, help: string, ...labelNames: Label[]) => ({
    name: `feedwright_${name}`,
    help,
    labelNames,
    registers: [registry],
  })

  const scans = new Counter(about('scans_total', 'Finished scans, by the state that they ended in.', 'state'))
  const pages = new Counter(about('pages_read_total', 'Pages that scans read.'))
  const added = new Counter(about('items_added_total', 'Items that scans added.'))
  const calls = new Histogram({
    ...about('api_call_seconds', 'Time to answer the workbench.'),
    buckets: CALL_BUCKETS_S,
  })
  const sources = new Gauge(about('sources', 'Sources, by state.', 'state'))
  const items = new Gauge(about('items', 'Items in the sources’ feeds.'))
  const repairs = new Gauge(about('repairs', 'Repairs that wait for the operator.', 'status'))
  const underWay = new Gauge(about('scans_in_progress', 'Scans that run, or wait for their turn.', 'stage'))
  const paused = new Gauge(about('schedule_paused', '1 while the whole schedule is paused.'))
  const lag = new Gauge(about('schedule_lag_seconds', 'How long the most overdue source has been due.'))
  const workers = coordinator && new Gauge(about('workers', 'Workers that may take pages.', 'browser'))
  const queued = coordinator && new Gauge(about('queue_pages', 'Pages that no worker has taken.', 'browser'))
  for (const state of SCAN_STATES) scans.inc({ state }, 0)

  function readGauges(scanner: Scanner): void {
    const totals = store.overview.totalsByState()
    for (const state of STATE_ORDER) sources.set({ state }, totals.find((each) => each.state === state)?.sources ?? 0)
    items.set(totals.reduce((sum, each) => sum + each.items, 0))
    const notices = [...store.repairs.notices().values()]
    for (const status of ['proposed', 'applied'])
      repairs.set({ status }, notices.filter((each) => each.status === status).length)
    for (const stage of ['running', 'waiting'])
      underWay.set({ stage }, scanner.progress().filter((each) => each.stage === stage).length)
    paused.set(Number(scanner.isPaused))
    lag.set(scheduleLagMs(engine, scanner) / 1000)
    const queue = coordinator?.status()
    if (!queue) return
    for (const browser of [true, false]) {
      const able = queue.workers.filter(({ refusal, hasBrowser }) => !refusal && hasBrowser === browser)
      workers?.set({ browser: String(browser) }, able.length)
      queued?.set({ browser: String(browser) }, browser ? queue.waitingRendered : queue.waiting - queue.waitingRendered)
    }
  }

  function isKey(token: string): boolean {
    const key = store.settings.get('metricsKey')
    return key !== undefined && isSameSecret(token, key)
  }

  return {
    countScan(result: ScanResult): void {
      scans.inc({ state: result.state })
      pages.inc(result.pagesRead)
      added.inc(result.added)
    },

    /** Returns what to call at the end. */
    timeCall: () => calls.startTimer(),

    route: (scanner: Scanner): Hono =>
      new Hono().get('/', bearerAuth({ verifyToken: isKey }), async (context) => {
        // The process's own metrics run a timer, which an app that nobody measures should not pay for.
        if (!registry.getSingleMetric('process_cpu_seconds_total')) collectDefaultMetrics({ register: registry })
        readGauges(scanner)
        return context.body(await registry.metrics(), 200, { 'content-type': registry.contentType })
      }),
  }
}

export type Metrics = ReturnType<typeof createMetrics>
