import { homedir } from 'node:os'
import { posix, win32 } from 'node:path'
import which from 'which'
import { ProblemError } from '../../../shared/problem'
import { noBrowser } from './problems'

const COMMANDS = [
  'google-chrome',
  'google-chrome-stable',
  'chromium',
  'chromium-browser',
  'microsoft-edge',
  'microsoft-edge-stable',
  'chrome',
  'msedge',
]

/** Where the installers of Chrome, Edge and Chromium put them. */
export function usualPlaces(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): string[] {
  if (platform === 'win32') {
    const folders = [env.ProgramFiles, env['ProgramFiles(x86)'], env.LOCALAPPDATA].flatMap((folder) => folder ?? [])
    return [
      'Google/Chrome/Application/chrome',
      'Microsoft/Edge/Application/msedge',
      'Chromium/Application/chrome',
    ].flatMap((program) => folders.map((folder) => win32.join(folder, `${program}.exe`)))
  }
  if (platform === 'darwin') {
    return ['Google Chrome', 'Microsoft Edge', 'Chromium'].flatMap((app) =>
      ['/', homedir()].map((root) => posix.join(root, `Applications/${app}.app/Contents/MacOS/${app}`)),
    )
  }
  return ['/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge', '/usr/bin/chromium', '/snap/bin/chromium']
}

/** The setting, else FEEDWRIGHT_CHROMIUM, else an installed browser. Throws `no-browser`. */
export async function findBrowser(setting: string | null | undefined, env: NodeJS.ProcessEnv): Promise<string> {
  const chosen = setting || env.FEEDWRIGHT_CHROMIUM
  for (const candidate of chosen ? [chosen] : [...COMMANDS, ...usualPlaces(process.platform, env)]) {
    const path = await which(candidate, { path: env.PATH, nothrow: true })
    if (path) return path
  }
  throw new ProblemError(noBrowser(chosen))
}
