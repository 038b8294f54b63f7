import open from 'open'
import { version } from '../../../package.json'
import { readExposure } from '../api/exposure'
import { findRunningServer, startServer } from '../api/server'
import { readQueueAddress } from '../scan/queue/address'
import { dataFolderOf, type Globals } from './data'
import { createLogger, type LogOptions } from './logger'
import { report, say } from './output'
import { closeOnSignal } from './signals'

interface Options extends Globals, LogOptions {
  port?: number
  host: string
  url?: string
  open?: boolean
  queue?: string
}

export async function run(options: Options): Promise<void> {
  const exposure = readExposure(options.host, options.url, process.env.FEEDWRIGHT_TOKEN)
  const queue = options.queue === undefined ? undefined : readQueueAddress(options.queue)
  const dataFolder = dataFolderOf(options)
  const running = await findRunningServer(dataFolder)
  if (running) {
    report(`Feedwright is already running on ${dataFolder}, with its own options. Stop it to change them.`)
    say(running.url)
    if (options.open) await open(running.url)
    return
  }

  const log = createLogger(options)
  const server = await startServer({ ...exposure, dataFolder, port: options.port, delayMs: options.delay, queue, log })
  closeOnSignal(server, log)
  const { origin } = new URL(server.url)
  for (const { message, ...problem } of server.problems) log.warn(problem, message)
  log.info({ version, dataFolder, origin }, 'running')
  if (process.stdout.isTTY) say('Ctrl+C stops Feedwright. The workbench is at:')
  say(`${exposure.publicOrigin ?? origin}/${exposure.token ? '' : new URL(server.url).hash}`)
  if (options.open) await open(server.url)
}
