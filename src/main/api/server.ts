import { randomBytes } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { type Logger, pino } from 'pino'
import type { Notice } from '../../shared/archive'
import { type Problem, ProblemError, problemOf } from '../../shared/problem'
import { Alerter } from '../scan/archive/alerts/alerter'
import { startCurating } from '../scan/archive/curation/background'
import { startIntake } from '../scan/archive/intake'
import { Searcher } from '../scan/archive/searcher'
import { Inspector } from '../scan/discover/inspector'
import { Recorder } from '../scan/discover/recorder'
import { closeEngine, createEngine, withRemote } from '../scan/engine'
import { levelOf } from '../scan/journal'
import { coordinate } from '../scan/queue'
import type { QueueAddress } from '../scan/queue/address'
import { startPurging } from '../scan/retention'
import { Scanner } from '../scan/scanner'
import { prepareDataFolder } from '../store/folder'
import { tryLock, waitForLock } from '../store/locks'
import { Store } from '../store/store'
import { createApp } from './app'
import { startDemo } from './demo'
import { type Exposure, hostInUrl } from './exposure'
import { listen, listenerOf } from './listen'
import { createMetrics } from './metrics'
import { createPreviews } from './preview'
import { createDownloads } from './search-downloads'
import type { Desktop } from './settings-calls'

export interface ServerOptions extends Partial<Exposure> {
  dataFolder: string
  port?: number
  delayMs?: number
  /** Where scans hand their pages to workers. */
  queue?: QueueAddress
  log?: Logger
  /** Shows a desktop alert. Without it, an open window does. */
  notify?: (notice: Notice) => void
  desktop?: Desktop
}

export interface RunningServer {
  /** With the token in its fragment. */
  url: string
  problems: Problem[]
  close(): Promise<void>
}

const LOCK = 'server'
const PATIENCE_MS = 5000
// Built beside this module's folder.
const UI_FOLDER = fileURLToPath(new URL(/* @vite-ignore */ '../renderer', import.meta.url))

/** Starts the workbench, the schedule and the feeds of a data folder. Only one process can. */
export async function startServer({
  dataFolder,
  host = '127.0.0.1',
  publicOrigin,
  token: lastingToken,
  port,
  delayMs,
  queue,
  log = pino({ enabled: false }),
  notify,
  desktop,
}: ServerOptions): Promise<RunningServer> {
  const undo: (() => unknown)[] = []
  async function close(): Promise<void> {
    for (const step of undo.splice(0).reverse()) await step()
  }

  try {
    prepareDataFolder(dataFolder)
    const lock = await waitForLock(dataFolder, LOCK, AbortSignal.timeout(PATIENCE_MS)).catch(() => {
      throw new ProblemError({
        code: 'already-running',
        message: `Feedwright is already running on ${dataFolder}.`,
        fix: 'Use that one, or stop it first.',
      })
    })
    undo.push(() => lock.release())
    const engine = createEngine(await Store.open(dataFolder), { dataFolder, delayMs })
    undo.push(() => closeEngine(engine))
    const coordinator = await coordinate(engine, queue, ({ message, ...problem }) => log.warn(problem, message))
    undo.push(() => coordinator?.close())
    const demo = await startDemo(engine)
    undo.push(() => demo?.close())
    const metrics = createMetrics(engine, coordinator)
    const scanner = new Scanner(withRemote(engine, coordinator), (result) => {
      const { id: source, state, added, pagesRead } = result
      const problems = result.problems.map(({ code, message, url }) => ({ code, message, url }))
      metrics.countScan(result)
      log[levelOf(state)]({ source, state, added, pagesRead, ...(problems.length > 0 && { problems }) }, 'scanned')
    })
    undo.push(() => scanner.close())
    const searcher = new Searcher(dataFolder)
    undo.push(() => searcher.close())
    const alerter = new Alerter(engine, {
      notify,
      isScanning: () => scanner.isBusy,
      onFailure: (problem, receiver) => log.warn({ receiver, problem }, 'alert failed'),
    })
    undo.push(() => alerter.close())

    const inspector = new Inspector(engine)
    const recorder = new Recorder(engine, inspector)
    undo.push(() => recorder.stop())

    // This one is stored, for the desktop app and a second `serve` to find. The operator's own never is.
    const token = randomBytes(24).toString('base64url')
    const problems: Problem[] = []
    const services = {
      engine,
      scanner,
      coordinator,
      alerter,
      inspector,
      recorder,
      previews: createPreviews(),
      searcher,
      downloads: createDownloads(searcher, engine.now),
      demo,
      log,
      metrics,
      dataFolder,
      delayMs,
      desktop,
      problems,
    }
    const app = createApp(services, {
      tokens: [token, lastingToken ?? []].flat(),
      host,
      publicOrigin,
      uiFolder: UI_FOLDER,
    })
    const listening = await listen(listenerOf(app, publicOrigin), host, port, engine.store.settings)
    undo.push(() => listening.server.close().closeAllConnections())
    problems.push(...listening.problems)

    const name = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : hostInUrl(host)
    const url = `http://${name}:${listening.port}/#token=${token}`
    engine.store.settings.set('serverUrl', url)
    engine.store.settings.set('publicOrigin', publicOrigin ?? null)
    scanner.startSchedule()
    alerter.start()
    undo.push(startPurging(engine, (error) => log.warn({ problem: problemOf(error) }, 'purge failed')))
    undo.push(startCurating(engine, (error) => log.warn({ problem: problemOf(error) }, 'curation failed')))
    undo.push(startIntake(engine, (error) => log.warn({ problem: problemOf(error) }, 'analysis failed')))
    return { url, problems, close }
  } catch (error) {
    await close()
    throw error
  }
}

async function answers(url: string): Promise<boolean> {
  const { origin, hash } = new URL(url)
  const headers = { authorization: `Bearer ${hash.slice('#token='.length)}` }
  const reply = await fetch(`${origin}/api/about`, {
    method: 'POST',
    headers,
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null)
  return reply?.ok ?? false
}

/** The server that another process runs on the data folder, if there is one. */
export async function findRunningServer(dataFolder: string): Promise<{ url: string } | null> {
  prepareDataFolder(dataFolder)
  for (const untilMs = Date.now() + PATIENCE_MS; ; await sleep(100)) {
    const lock = tryLock(dataFolder, LOCK)
    lock?.release()
    if (lock) return null
    const store = await Store.open(dataFolder)
    const url = store.settings.get('serverUrl')
    store.close()
    // One that is just starting has not yet put its address in place of the last one's.
    if (url && (await answers(url))) return { url }
    if (Date.now() > untilMs) return url ? { url } : null
  }
}
