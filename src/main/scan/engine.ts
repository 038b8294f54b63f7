import { join } from 'node:path'
import { version } from '../../../package.json'
import { readCertificates } from '../store/folder'
import { Screenshots } from '../store/screenshots'
import type { Store } from '../store/store'
import type { Web } from '../web/types'
import { createWeb } from '../web/web'
import type { LoginJob, LoginOutcome } from './login/perform'
import { createPool, type Pool } from './pool'
import type { Job, Visit } from './visit'

/** Does a scan's work on other machines. */
export interface Remote extends Pick<Web, 'fetch'> {
  visit(job: Job, signal: AbortSignal): Promise<Visit>
  logIn(job: LoginJob, beforeTyping: () => unknown, signal?: AbortSignal): Promise<LoginOutcome>
}

/** The database, the network, the workers and the clock: what every scan and every Browse runs on. */
export interface Engine {
  store: Store
  web: Web
  pool: Pool
  screenshots: Screenshots
  now(): number
  /** `web` makes its requests with one source's login. */
  hasLogin?: true
  remote?: Remote
}

export const withRemote = (engine: Engine, remote: Remote | undefined): Engine =>
  remote ? { ...engine, remote, web: { ...engine.web, fetch: remote.fetch } } : engine

export function createEngine(store: Store, { dataFolder, delayMs }: { dataFolder: string; delayMs?: number }): Engine {
  const web = createWeb({
    state: store.web,
    version,
    leastGapMs: delayMs,
    extraCa: readCertificates(dataFolder),
    browserPath: () => store.settings.get('browserPath'),
  })
  return {
    store,
    web,
    pool: createPool(),
    screenshots: new Screenshots(join(dataFolder, 'screenshots')),
    now: Date.now,
  }
}

export async function closeEngine({ store, web, pool }: Engine): Promise<void> {
  await Promise.all([web.close(), pool.close()])
  store.close()
}
