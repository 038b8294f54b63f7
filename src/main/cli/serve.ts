import open from 'open'
import { findRunningServer, startServer } from '../api/server'
import { dataFolderOf, type Globals } from './data'
import { report, reportProblem, say } from './output'
import { resultLine } from './scan'

export async function run(options: Globals & { port?: number; host: string; open?: boolean }): Promise<void> {
  const dataFolder = dataFolderOf(options)
  const running = await findRunningServer(dataFolder)
  if (running) {
    report(`Feedwright is already running on ${dataFolder}.`)
    say(running.url)
    if (options.open) await open(running.url)
    return
  }

  const { host, port, delay: delayMs } = options
  const server = await startServer({ dataFolder, host, port, delayMs, onScan: (result) => report(resultLine(result)) })
  // Not `once`: under npm one Ctrl+C arrives twice, and the second must not cut the shutdown short.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void server.close())
  for (const problem of server.problems) reportProblem(problem)
  report(`Feedwright is running on ${dataFolder}. Ctrl+C stops it. The workbench is at:`)
  say(server.url)
  if (options.open) await open(server.url)
}
