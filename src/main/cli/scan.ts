import { placedMessage, problemOf } from '../../shared/problem'
import { deliverNow, SCAN_LOCK } from '../scan/archive/alerts/alerter'
import { takeIn } from '../scan/archive/intake'
import { type Engine, withRemote } from '../scan/engine'
import { coordinate } from '../scan/queue'
import { readQueueAddress } from '../scan/queue/address'
import { purgeIfDue } from '../scan/retention'
import type { ScanResult } from '../scan/scan-source'
import { Scanner } from '../scan/scanner'
import { findSource } from '../scan/sources/catalogue'
import { type Globals, withEngine } from './data'
import { type Listing, progressBar, report, reportProblem, reportUndelivered, say } from './output'

type Options = Globals & Listing & { refresh?: boolean; queue?: string }

/** Where no server runs, each scan analyses this many of the items that an upgrade or a new analysis left waiting. */
const BACKLOG_ITEMS = 5000

const resultLine = ({ id, state, added, pagesRead }: ScanResult): string =>
  `${id}: ${state}, ${added} new, pages read: ${pagesRead}`

async function scan(engine: Engine, ids: string[], options: Options): Promise<void> {
  const sources = ids.length > 0 ? ids.map((id) => findSource(engine.store, id)) : engine.store.sources.unpaused()
  if (sources.length === 0) report('There is no source to scan. Add one with “feedwright add FILE”.')
  const results: ScanResult[] = []
  const scanner = new Scanner(engine, (result) => {
    results.push(result)
    bar.clear()
    say(options.format === 'jsonl' ? JSON.stringify(result) : resultLine(result))
    for (const problem of result.problems) reportProblem({ ...problem, message: placedMessage(problem) }, result.id)
  })
  const bar = progressBar(() => {
    const running = scanner.progress()
    const partial = running.reduce((sum, { pagesRead, pagesLeft }) => sum + pagesRead / (pagesRead + pagesLeft + 1), 0)
    const added = [...results, ...running].reduce((sum, each) => sum + each.added, 0)
    return {
      share: (results.length + partial) / sources.length,
      text: `${results.length}/${sources.length} sources, ${added} new`,
    }
  })

  let isInterrupted = false
  const interrupt = () => {
    isInterrupted = true
    void scanner.close()
  }
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt)
  const waiting = (id: string) => () => report(`${id}: waiting for another scan of it to end`)
  const lock = engine.store.tryLock(SCAN_LOCK)
  await Promise.all(
    sources.map((source) => scanner.scan(source, { refresh: options.refresh, onLeaseWait: waiting(source.id) })),
  )
  lock?.release()
  bar.stop()
  if (isInterrupted) report('Stopped. What was found is stored, and the next scan reads the rest.')
  const isDiskFull = results.some(({ problems }) => problems.some(({ code }) => code === 'disk-full'))
  // One source never fails a scan.
  const hasFailed =
    isDiskFull || (results.length > 0 && results.every(({ state, isWaitingOut }) => state === 'broken' || isWaitingOut))
  if (isInterrupted || hasFailed) process.exitCode = 1
  if (isInterrupted) return
  process.off('SIGINT', interrupt).off('SIGTERM', interrupt)
  // A disk that is full could not note that an alert was sent.
  if (!isDiskFull)
    await deliverNow(engine, reportUndelivered).catch((error) => reportUndelivered(problemOf(error), null))
  await purgeIfDue(engine)
  if (!isDiskFull) await takeIn(engine, { goesOn: (count) => count < BACKLOG_ITEMS })
}

export function run(ids: string[], options: Options): Promise<void> {
  const queue = options.queue === undefined ? undefined : readQueueAddress(options.queue)
  return withEngine(options, async (engine) => {
    const coordinator = await coordinate(engine, queue, reportProblem)
    await scan(withRemote(engine, coordinator), ids, options).finally(() => coordinator?.close())
  })
}
