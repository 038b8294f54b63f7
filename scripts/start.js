import { join } from 'node:path'
import { buildIfStale } from './lib/build.js'
import { downloadElectron, findElectron, hasDisplay } from './lib/electron.js'
import { install } from './lib/install.js'
import { handOver, ROOT, say } from './lib/run.js'

const START_UP_MS = 10_000

const args = process.argv.slice(2)
// npm moves to the project's folder; a relative --data means the folder that the user is in.
const cwd = process.env.INIT_CWD

/** Returns why the desktop app is not the one to run, or null once it has run. */
async function runDesktop() {
  if (!hasDisplay()) return 'There is no display'
  const serveOption = args.find((arg) => /^(--(port|host|open|delay|help)(=|$)|-h$)/.test(arg))
  if (serveOption) return `The desktop app takes no ${serveOption}`
  const electron = findElectron() ?? (await downloadElectron())
  if (!electron) return 'Electron could not be downloaded ("npx install-electron" tells why)'

  // Terminals inside editors may set this, and it turns Electron into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined }
  const startedMs = Date.now()
  const { exitCode, wasStopped } = await handOver(electron, [ROOT, ...args], { cwd, env })
  // As it does where a system library is missing or its sandbox is not allowed.
  if (exitCode !== 0 && !wasStopped && Date.now() - startedMs < START_UP_MS) return 'Electron could not start'
  process.exitCode = exitCode
  return null
}

install()
buildIfStale()

const obstacle = await runDesktop()
if (obstacle) {
  say(`${obstacle}, so the workbench is served for a browser instead.`)
  const serve = [join(ROOT, 'out', 'main', 'cli.js'), 'serve', ...(hasDisplay() ? ['--open'] : []), ...args]
  process.exitCode = (await handOver(process.execPath, serve, { cwd })).exitCode
}
