import { aptInstall, linuxFamily } from './apt.js'
import { say } from './run.js'

export const HOW_TO_GET_REDIS = `The tests of workers need redis-server on the PATH, and it was not found. Install it:
  Debian    sudo apt-get install redis-server
  Fedora    sudo dnf install redis
  macOS     brew install redis
  Windows   run the tests under WSL
The tests start their own, so it need not be running.`

export async function findRedis() {
  // Imported late, because this file is loaded before the dependencies are installed.
  const { default: which } = await import('which')
  return which('redis-server', { nothrow: true })
}

export function installRedis() {
  say('The tests of workers need Redis. Installing it...')
  if (linuxFamily()) aptInstall('redis-server')
  return findRedis()
}
