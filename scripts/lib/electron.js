import { execFile } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT, say } from './run.js'

const PACKAGE = join(ROOT, 'node_modules', 'electron')
const QUIET_MS = 2_000
const DOWNLOAD_MS = 10 * 60_000

export function hasDisplay(env = process.env, platform = process.platform) {
  if (platform === 'darwin' || platform === 'win32') return !env.SSH_CONNECTION
  return Boolean(env.DISPLAY || env.WAYLAND_DISPLAY)
}

/** The binary's path, or null. Importing `electron` would tell too, but it starts the download. */
export function findElectron() {
  const pointer = join(PACKAGE, 'path.txt')
  if (!existsSync(pointer)) return null
  const binary = join(PACKAGE, 'dist', readFileSync(pointer, 'utf8'))
  return existsSync(binary) ? binary : null
}

/** Silent when it fails at once, as it does offline. */
export async function downloadElectron() {
  const notice = setTimeout(() => say('Downloading Electron, for the desktop window...'), QUIET_MS)
  await new Promise((done) => execFile(process.execPath, [join(PACKAGE, 'install.js')], { timeout: DOWNLOAD_MS }, done))
  clearTimeout(notice)
  return findElectron()
}
