import { availableParallelism } from 'node:os'
import { problemOf } from '../../shared/problem'
import { readQueueAddress } from '../scan/queue/address'
import { VERSION } from '../scan/queue/protocol'
import { Worker } from '../scan/queue/worker'
import { findBrowser } from '../web/browser/find'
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

/** A machine may well have no browser, but one that was named must be there. */
async function browserPathOf(chosen: Options['browser']): Promise<string | undefined> {
  if (chosen === false) return undefined
  return findBrowser(chosen, process.env).catch((error) => {
    if (chosen || process.env.FEEDWRIGHT_CHROMIUM || problemOf(error).code !== 'no-browser') throw error
    return undefined
  })
}

export async function run(options: Options): Promise<void> {
  const { name, tabs = TABS_PER_CORE * availableParallelism() } = options
  const address = readQueueAddress(options.queue)
  const path = await browserPathOf(options.browser)
  const log = createLogger(options)
  const worker = new Worker({ address, name, log, browser: path ? { path, tabs } : undefined })
  await worker.start().catch(async (error) => {
    await worker.close()
    throw error
  })
  closeOnSignal({ close: () => worker.close().then(() => process.exit()) }, log)
  log.info({ version: VERSION, queue: address.shown, browser: path ?? null }, 'running')
}
