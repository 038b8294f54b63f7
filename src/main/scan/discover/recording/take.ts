import { type Problem, ProblemError, problemOf } from '../../../../shared/problem'
import { continues } from '../../../../shared/recording'
import type { ScriptStep } from '../../../../shared/source/types'
import type { Download, Tab, Web, WebRequest } from '../../../web/types'

/** Where a script begins. `setting` is a digest of whatever else the tab depends on. */
export interface Opening {
  url: string
  setting: string
  request(): Promise<WebRequest>
}

export interface Stage {
  tab: Tab
  request: WebRequest
  setting: string
  /** Addresses that are known to lead to where the steps began. */
  urls: string[]
  /** The page before any step. */
  first: Download
  steps: ScriptStep[]
}

const STOPPED: Problem = { code: 'stopped', message: 'The recording was stopped.', fix: 'Press Record again.' }

/** One spell of Record mode: a tab, and the steps that it has been through. */
export class Take {
  private readonly closing = new AbortController()
  private stage: Stage | undefined
  private queue: Promise<unknown> = Promise.resolve()
  private idleTimer: NodeJS.Timeout | undefined
  /** Undoes what the take has done outside its tab. */
  onClose: (() => void) | undefined

  constructor(
    private readonly web: Pick<Web, 'openTab'>,
    private readonly idleMs: number,
    private readonly onIdle: () => void,
  ) {}

  /** One piece of work at a time, as they share the tab. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(() => {
      clearTimeout(this.idleTimer)
      if (this.closing.signal.aborted) throw new ProblemError(STOPPED)
      return work()
    })
    this.queue = Promise.allSettled([result]).then(() => {
      this.idleTimer = setTimeout(this.onIdle, this.idleMs).unref()
    })
    return result
  }

  /** Carries out the steps that the tab lacks. One that has been through others is opened anew. */
  async play(
    opening: Opening,
    steps: ScriptStep[],
    secrets: Record<string, string>,
  ): Promise<{ stage: Stage; failure: Problem | null }> {
    const { stage: last } = this
    const goesOn = last?.setting === opening.setting && last.urls.includes(opening.url) && continues(steps, last.steps)
    const stage = goesOn ? last : await this.open(opening)
    for (const step of steps.slice(stage.steps.length)) {
      try {
        await stage.tab.perform(step, stage.steps.length + 1, secrets)
        stage.steps.push(step)
      } catch (error) {
        this.closing.signal.throwIfAborted()
        const failure = problemOf(error)
        // A tab that has crashed or hung is of no more use.
        await stage.tab.snapshot().catch(async () => {
          await this.rewind()
          throw error
        })
        return { stage, failure }
      }
    }
    return { stage, failure: null }
  }

  private async open({ url, setting, request: requestOf }: Opening): Promise<Stage> {
    await this.rewind()
    const request = await requestOf()
    const tab = await this.web.openTab(request, this.closing.signal)
    try {
      this.stage = { tab, request, setting, urls: [url], first: await tab.snapshot(), steps: [] }
      return this.stage
    } catch (error) {
      await tab.close()
      throw error
    }
  }

  /** Counts the page that the tab holds as the one that `url` opens, with no step taken. */
  beginAt(url: string, hasMoved = false): void {
    if (this.stage)
      Object.assign(this.stage, hasMoved ? { urls: [url], steps: [] } : { urls: [...this.stage.urls, url] })
  }

  /** The next `play` begins from the start. */
  async rewind(): Promise<void> {
    const { stage } = this
    this.stage = undefined
    await stage?.tab.close()
  }

  async close(): Promise<void> {
    this.closing.abort(new ProblemError(STOPPED))
    await this.queue
    clearTimeout(this.idleTimer)
    this.onClose?.()
    await this.rewind()
  }
}
