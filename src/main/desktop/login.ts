import { app } from 'electron'
import { ProblemError } from '../../shared/problem'
import { autostartItem, type LoginItem } from './autostart'
import { HIDDEN, type Launch } from './launch'

function systemItem(command: Electron.LoginItemSettingsOptions): LoginItem {
  // Windows' Task Manager can switch an item off without removing it. This lookup cuts a bare path at its first space:
  // https://github.com/electron/electron/issues/53911
  const isAllowed = () =>
    process.platform !== 'win32' || app.getLoginItemSettings({ path: `"${command.path}"` }).executableWillLaunchAtLogin
  const isOn = () => app.getLoginItemSettings(command).openAtLogin && isAllowed()
  return {
    isOn,
    set(openAtLogin) {
      app.setLoginItemSettings({ ...command, openAtLogin })
      if (isOn() === openAtLogin) return
      throw new ProblemError({
        code: 'login-item',
        message: 'The system did not take the change.',
        fix: 'Make it in the system’s own settings, under Login Items or Startup Apps.',
      })
    },
  }
}

/** Null where the system could not start this copy of the app. */
export function loginItemOf({ command: { program, args } }: Launch): LoginItem | null {
  // macOS starts an app with no arguments.
  if (process.platform === 'darwin') return args.length === 0 ? systemItem({}) : null
  if (process.platform !== 'win32') return autostartItem({ program, args: [...args, HIDDEN] }, process.env)
  // Electron quotes each argument, though its documentation still asks us to: https://github.com/electron/electron/pull/50016
  return systemItem({ path: program, args: [...args, HIDDEN] })
}

export const startsHidden = ({ isHidden }: Launch): boolean =>
  isHidden || (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin)
