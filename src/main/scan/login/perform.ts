import { setTimeout as sleep } from 'node:timers/promises'
import { type Problem, ProblemError, problemOf } from '../../../shared/problem'
import type { Login, Rule } from '../../../shared/source/types'
import { badStatus, screenshotOf } from '../../web/failures'
import { expandSecrets } from '../../web/secrets'
import type { Download, StoredCookie, Tab, Web, WebRequest } from '../../web/types'
import { bytesOf } from '../download'
import type { Pool } from '../pool'

/** One run of a login's script, as plain data. */
export interface LoginJob {
  request: WebRequest
  login: Login
  encoding: string | undefined
}

/** `landing` is the page that it ended on, if that shows `loggedIn`. */
export type LoginOutcome =
  { landing: string | undefined; cookies: StoredCookie[] } | { problem: Problem; screenshot: Uint8Array | undefined }

/** A site may pass through a page that says "please wait". */
const PAUSES_MS = [0, 250, 500, 1000, 2000]

export const hasMark = async (pool: Pool, download: Download, rule: Rule, encoding?: string): Promise<boolean> =>
  download.nature === 'text' && pool.run('loggedIn', { bytes: bytesOf(download), encoding, rule })

/** Runs the script from the request's page. Touches no database. */
export async function performLogin(
  { request, login: { script = [], loggedIn }, encoding }: LoginJob,
  { web, pool }: { web: Pick<Web, 'openTab'>; pool: Pool },
  beforeTyping: () => unknown,
  signal?: AbortSignal,
): Promise<LoginOutcome> {
  async function landingOf(tab: Tab): Promise<string | undefined> {
    for (const pauseMs of PAUSES_MS) {
      await sleep(pauseMs, undefined, { signal })
      const page = await tab.snapshot()
      if (await hasMark(pool, page, loggedIn, encoding)) return page.url
      if (page.status >= 500) throw new ProblemError(badStatus(page.status))
    }
    return undefined
  }

  let tab: Tab | undefined
  try {
    // A missing secret is told before a browser starts.
    for (const { text = '' } of script) expandSecrets(text, request.access.secrets)
    tab = await web.openTab(request, signal)
    // The site may remember the account, and then shows no form.
    const steps = (await hasMark(pool, await tab.snapshot(), loggedIn, encoding)) ? [] : script
    const firstTyping = steps.findIndex((step) => step.do === 'type')
    for (const [at, step] of steps.entries()) {
      if (at === firstTyping) await beforeTyping()
      await tab.perform(step, at + 1)
    }
    return { landing: await landingOf(tab), cookies: await tab.cookies() }
  } catch (error) {
    signal?.throwIfAborted()
    return { problem: problemOf(error), screenshot: screenshotOf(error) }
  } finally {
    await tab?.close()
  }
}
