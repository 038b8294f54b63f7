import type { Web } from '../../web/types'
import { performLogin } from '../login/perform'
import type { Pool } from '../pool'
import { visit } from '../visit'
import type { Errands } from './protocol'

interface Tools {
  web: Pick<Web, 'fetch' | 'openTab'>
  pool: Pool
}

type Runners = {
  [Name in keyof Errands]: (
    input: Errands[Name]['input'],
    tools: Tools,
    signal: AbortSignal,
    callBack: () => unknown,
  ) => Promise<Errands[Name]['output']>
}

/** The very functions that a scan with no queue calls. */
export const ERRANDS: Runners = {
  visit: (job, { web, pool }, signal) => visit(job, web, pool, signal),
  fetch: (request, { web }, signal) => web.fetch(request, signal),
  logIn: (job, tools, signal, callBack) => performLogin(job, tools, callBack, signal),
}
