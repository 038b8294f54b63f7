import { existsSync, readFileSync } from 'node:fs'
import { shell } from './run.js'

/** Null where there is no apt. */
export function linuxFamily() {
  if (!existsSync('/etc/debian_version')) return null
  return /^ID=ubuntu$/m.test(readFileSync('/etc/os-release', 'utf8')) ? 'ubuntu' : 'debian'
}

/** Asks for no password. */
export function aptInstall(packages) {
  const aptGet = `${process.getuid() === 0 ? '' : 'sudo -n '}env DEBIAN_FRONTEND=noninteractive apt-get -qq`
  shell(`${aptGet} update; ${aptGet} install -y --no-install-recommends ${packages}`)
}
