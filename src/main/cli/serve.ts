import open from 'open'
import { version } from '../../../package.json'
import { findRunningServer, startServer } from '../api/server'
import { dataFolderOf, type Globals } from './data'
import { createLogger, type LogOptions } from './logger'
import { report, say } from './output'

export async function run(
  options: Globals & LogOptions & { port?: number; host: string; open?: boolean },
): Promise<void> {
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
  const server = await startServer({ dataFolder, host, port, delayMs, log })
  // Not `once`: under npm one Ctrl+C arrives twice, and the second must not cut the shutdown short.
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => {
      log.info({ signal }, 'stopping')
      void server.close()
    })
  }
  for (const { message, ...problem } of server.problems) log.warn(problem, message)
  log.info({ version, dataFolder, origin: new URL(server.url).origin }, 'running')
  if (process.stdout.isTTY) say('Ctrl+C stops Feedwright. The workbench is at:')
  say(server.url)
  if (options.open) await open(server.url)
}
