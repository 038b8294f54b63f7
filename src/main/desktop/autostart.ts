import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import type { Command } from './launch'

export interface LoginItem {
  isOn(): boolean
  set(isOn: boolean): void
}

/** How desktops switch an entry off without removing it. */
const SWITCHED_OFF = /^(Hidden=true|X-GNOME-Autostart-enabled=false)$/m

/** As the Desktop Entry Specification has it: quoted, then escaped again as any value is, with field codes doubled. */
function execWord(word: string): string {
  const quoted = /^[\w./-]+$/.test(word) ? word : `"${word.replace(/["`$\\]/g, '\\$&')}"`
  return quoted.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('%', '%%')
}

/** Linux's login item, for which Electron has no call: an XDG autostart file. */
export function autostartItem({ program, args }: Command, env: NodeJS.ProcessEnv): LoginItem {
  const file = join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'autostart', 'feedwright.desktop')
  const exec = `Exec=${[program, ...args].map(execWord).join(' ')}`
  return {
    isOn() {
      const entry = existsSync(file) ? readFileSync(file, 'utf8') : ''
      // An entry for an AppImage that has been replaced, or for another data folder, does not start this app.
      return entry.split('\n').includes(exec) && !SWITCHED_OFF.test(entry)
    },
    set(isOn) {
      if (!isOn) return rmSync(file, { force: true })
      mkdirSync(dirname(file), { recursive: true })
      writeFileSync(file, `[Desktop Entry]\nType=Application\nName=Feedwright\nIcon=feedwright\n${exec}\n`)
    },
  }
}
