import { availableParallelism } from 'node:os'
import type { Logger } from 'pino'
import { ProblemError, problemOf } from '../../shared/problem'
import { readQueueAddress } from '../scan/queue/address'
import { VERSION } from '../scan/queue/protocol'
import { Worker } from '../scan/queue/worker'
import { findBrowser } from '../web/browser/find'
import { launch } from '../web/browser/launch'
import { createLogger, type LogOptions } from './logger'
import { closeOnSignal } from './signals'

interface Options extends LogOptions {
  queue: string
  name?: string
  /** False after --no-browser. */
  browser?: string | false
  tabs?: number
}

const TABS_PER_CORE = 2

/** A browser that cannot start would fail pages that other workers can read, so it is tried first. */
async function browserPathOf(chosen: Options['browser'], log: Logger): Promise<string | undefined> {
  if (chosen === false) return undefined
  try {
    const path = await findBrowser(chosen, process.env)
    await (await launch({ env: process.env, chosenPath: () => path })).close()
    return path
  } catch (error) {
    const { code, message } = problemOf(error)
    const fix = 'Name a Chrome, Edge or Chromium that runs with --browser PATH, or give --no-browser.'
    const problem = { code, message: message.replace('This source needs', 'Rendered pages need'), fix }
    if (chosen || process.env.FEEDWRIGHT_CHROMIUM) throw new ProblemError(problem)
    log.warn({ code, fix }, `${problem.message} This worker takes plain pages only.`)
    return undefined
  }
}

export async function run(options: Options): Promise<void> {
  const { name, tabs = TABS_PER_CORE * availableParallelism() } = options
  const address = readQueueAddress(options.queue)
  const log = createLogger(options)
  const path = await browserPathOf(options.browser, log)
  const worker = new Worker({ address, name, log, browser: path ? { path, tabs } : undefined })
  await worker.start().catch(async (error) => {
    await worker.close()
    throw error
  })
  closeOnSignal({ close: () => worker.close().then(() => process.exit()) }, log)
  log.info({ version: VERSION, queue: address.shown, browser: path ?? null }, 'running')
}
