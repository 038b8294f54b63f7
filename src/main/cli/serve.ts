import open from 'open'
import { version } from '../../../package.json'
import { findRunningServer, startServer } from '../api/server'
import { readQueueAddress } from '../scan/queue/address'
import { dataFolderOf, type Globals } from './data'
import { createLogger, type LogOptions } from './logger'
import { report, say } from './output'
import { closeOnSignal } from './signals'

export async function run(
  options: Globals & LogOptions & { port?: number; host: string; open?: boolean; queue?: string },
): Promise<void> {
  const queue = options.queue === undefined ? undefined : readQueueAddress(options.queue)
  const dataFolder = dataFolderOf(options)
  const running = await findRunningServer(dataFolder)
  if (running) {
    report(`Feedwright is already running on ${dataFolder}.`)
    say(running.url)
    if (options.open) await open(running.url)
    return
  }

  const { host, port, delay: delayMs } = options
  const log = createLogger(options)
  const server = await startServer({ dataFolder, host, port, delayMs, queue, log })
  closeOnSignal(server, log)
  for (const { message, ...problem } of server.problems) log.warn(problem, message)
  log.info({ version, dataFolder, origin: new URL(server.url).origin }, 'running')
  if (process.stdout.isTTY) say('Ctrl+C stops Feedwright. The workbench is at:')
  say(server.url)
  if (options.open) await open(server.url)
}
