import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fail, ROOT, say, shell } from './run.js'

// No install script runs here: the only one that we need is SQLite's, and only on some Nodes. Engine warnings are
// hidden because Electron and the newer SQLite ask for Node 22, and we use neither where it cannot run.
const INSTALL_FLAGS = '--ignore-scripts --include=dev --include=optional --no-audit --no-fund --loglevel=error'
// An npm that runs us hands its own options down.
const HERE_FLAGS = '--global=false --location=project --dry-run=false'

/** Vite needs `require` of ES modules, which Node 21 and the first releases of 22 lack. */
export function isSupportedNode(version) {
  const [major, minor] = version.split('.').map(Number)
  return (major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22
}

/** Optional packages may be absent, since most are for other platforms. */
export const matchesLock = (installed, locked) =>
  Object.entries(locked).every(
    ([path, wanted]) => path === '' || (installed[path] ? installed[path].version === wanted.version : wanted.optional),
  )

export function install() {
  installPackages()
  buildSqlite()
}

export function installPackages() {
  if (!isSupportedNode(process.versions.node)) {
    fail(`Feedwright needs Node 20.19, 22.12 or newer, and this is ${process.version}. Get one at https://nodejs.org.`)
  }
  const packagesOf = (file) => JSON.parse(readFileSync(file, 'utf8')).packages
  // npm writes this record last, so an interrupted install has none.
  const record = join(ROOT, 'node_modules', '.package-lock.json')
  const isInstalled = existsSync(record)
  if (isInstalled && matchesLock(packagesOf(record), packagesOf(join(ROOT, 'package-lock.json')))) return
  say('Installing dependencies...')
  // Updating in place keeps the compiled SQLite and Electron's download, which `npm ci` would delete.
  if (!shell(`npm ${isInstalled ? 'install --no-save' : 'ci'} ${INSTALL_FLAGS} ${HERE_FLAGS} 1>&2`)) {
    fail('The dependencies could not be installed; npm gives the cause above. Check the network, then try again.')
  }
}

function buildSqlite() {
  const isPrebuilt = Number(process.versions.napi) >= 10
  const name = isPrebuilt ? 'better-sqlite3' : 'better-sqlite3-node20'
  // Opening a database also finds a module that was compiled for another Node.
  const opens = () =>
    spawnSync(process.execPath, ['--input-type=commonjs', '-e', `new (require('${name}'))(':memory:')`], { cwd: ROOT })
      .status === 0
  if (opens()) return
  if (isPrebuilt) {
    fail(
      `SQLite's module (${name}) does not load on ${process.platform} ${process.arch}. Delete node_modules and try again.`,
    )
  }
  say(`Setting up SQLite for Node ${process.versions.node}. If it has to be compiled, that takes a few minutes...`)
  shell(`npm rebuild ${name} --ignore-scripts=false --loglevel=error`)
  if (opens()) return
  fail(`SQLite's module could not be built for Node ${process.versions.node}. Do one of these, then try again:
  - use Node 22.14 or newer, which needs no compiler;
  - install Python 3 and a C++ compiler (Debian: sudo apt-get install build-essential python3;
    macOS: xcode-select --install; Windows: Visual Studio Build Tools), and delete node_modules.`)
}
