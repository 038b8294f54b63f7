import { randomUUID } from 'node:crypto'
import { addAbortListener } from 'node:events'
import { ProblemError, problemOf } from '../../../shared/problem'
import { CLOSED } from '../failures'
import { type Services, statusProblem } from '../follow'
import { userAgentOf } from '../headers'
import { isHtml } from '../media'
import type { Reply, Tab } from '../types'
import { createCodeCache } from './courier'
import type { Launching } from './launch'
import { type Landing, LivePage } from './live-page'
import { CRASHED } from './problems'
import { perform, runScript } from './script'
import { Tabs } from './tabs'

/** Renders pages that have been downloaded. It is loaded, like all of this folder, only when a source needs it. */
export class Renderer {
  readonly #services: Services
  readonly #tabs: Tabs
  readonly #code = createCodeCache()
  #isClosed = false

  constructor(services: Services, launching: Launching) {
    this.#services = services
    this.#tabs = new Tabs(launching)
  }

  /** The crash may have been another page's doing, so it is tried once more. */
  async render(landing: Landing, signal: AbortSignal): Promise<Reply> {
    try {
      return await this.#renderOnce(landing, signal)
    } catch (error) {
      if (this.#isClosed) throw new ProblemError(CLOSED)
      if (problemOf(error).code !== CRASHED.code) throw error
      return this.#renderOnce(landing, signal)
    }
  }

  async openTab(landing: Landing, signal: AbortSignal): Promise<Tab> {
    const { stop, request } = landing
    if (stop.heldUntilMs !== null) throw new ProblemError(statusProblem(stop))
    if (!isHtml(stop.answer)) {
      const message = `A browser has nothing to act on there: the reply is ${stop.answer.mediaType || 'of no type'}.`
      const notAPage = { code: 'not-a-page', message, fix: 'Use the address of an HTML page.' }
      throw new ProblemError(stop.answer.status >= 300 ? statusProblem(stop) : notAPage)
    }
    const { page, release } = await this.#borrow(landing, true, signal)
    let closing: Promise<void> | undefined
    const close = () => {
      listener[Symbol.dispose]()
      closing ??= release(false)
      return closing
    }
    const listener = addAbortListener(page.signal, () => void close())
    try {
      await page.load()
      await runScript(page, request)
    } catch (error) {
      await close()
      throw error
    }
    return {
      async perform(step, number, secrets) {
        if (secrets) page.courier.addSecrets(secrets)
        // Whatever went wrong while it was left alone is no fault of this step.
        page.relay.beginAction()
        await perform(page, step, number)
      },
      snapshot: () => page.snapshot(),
      cookies: () => page.cookies(),
      close,
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await this.#tabs.close()
  }

  async #renderOnce(landing: Landing, signal: AbortSignal): Promise<Reply> {
    const { request } = landing
    const { page, release } = await this.#borrow(landing, false, signal)
    let mayBeReused = false
    try {
      await page.load()
      const download = await runScript(page, request)
      const cookies = await page.cookies()
      // What a script leaves in a tab's storage could change what the next one meets.
      mayBeReused = !request.script && request.access.tabKey !== undefined
      return { outcome: 'downloaded', download, cookies }
    } catch (error) {
      // A site may have renewed its login on the way, and have ended the old one.
      const { changes } = landing.trip.jar
      changes.push(...(await page.cookies().catch(() => [])).slice(changes.length))
      if (error instanceof ProblemError) throw error
      // Playwright tells of a crash in its own words, and sometimes before it reports it.
      throw page.signal.reason ?? new ProblemError(CRASHED)
    } finally {
      await release(mayBeReused)
    }
  }

  async #borrow(landing: Landing, isHeld: boolean, signal: AbortSignal) {
    const { access } = landing.request
    const borrower = {
      key: access.tabKey ?? randomUUID(),
      userAgent: userAgentOf(access, this.#services.version),
      isHeld,
    }
    const lease = await this.#tabs.lease(borrower, signal)
    const page = new LivePage(lease.tab, landing, { services: this.#services, code: this.#code }, signal)
    const release = (mayBeReused: boolean) => {
      page.end()
      return lease.release(mayBeReused)
    }
    return { page, release }
  }
}
