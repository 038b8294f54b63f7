import { existsSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'
import { aptInstall, linuxFamily } from './apt.js'
import { say, shell } from './run.js'

export const HOW_TO_GET_CHROMIUM = `The browser tests need Chromium, and none was found. Install one:
  Debian    sudo apt-get install chromium
  Fedora    sudo dnf install chromium
  macOS     brew install --cask google-chrome
  Windows   winget install Google.Chrome
  anywhere  npx playwright-core install --with-deps chromium
Or set FEEDWRIGHT_CHROMIUM to the full path of a Chromium, Chrome or Edge that you have.`

const COMMANDS = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge']

function usualPlaces(env) {
  const macApps = ['Chromium', 'Google Chrome', 'Microsoft Edge'].map((app) => `${app}.app/Contents/MacOS/${app}`)
  const windowsApps = [
    'Chromium/Application/chrome.exe',
    'Google/Chrome/Application/chrome.exe',
    'Microsoft/Edge/Application/msedge.exe',
  ]
  return [
    ...within((env.PATH ?? '').split(delimiter), COMMANDS),
    ...within(['/Applications', join(homedir(), 'Applications')], macApps),
    ...within([env.LOCALAPPDATA, env.ProgramFiles, env['ProgramFiles(x86)']], windowsApps),
  ]
}

const within = (folders, names) => names.flatMap((name) => folders.filter(Boolean).map((folder) => join(folder, name)))

/** The setting, else an installed browser, else Playwright's own download. */
export async function findChromium(env = process.env) {
  const chosen = env.FEEDWRIGHT_CHROMIUM
  if (chosen) {
    if (existsSync(chosen) && statSync(chosen).isFile()) return chosen
    throw new Error(
      `FEEDWRIGHT_CHROMIUM is "${chosen}", which is not a file. Give the browser's full path, or unset it.`,
    )
  }
  // Imported late, because this file is loaded before the dependencies are installed.
  const { chromium } = await import('playwright-core')
  return [...usualPlaces(env), chromium.executablePath()].find((path) => existsSync(path))
}

/** Returns the browser's path, if one could be installed. */
export async function installChromium() {
  say('The browser tests need Chromium. Installing it...')
  // Ubuntu has apt too, but its package only points to a snap.
  if (linuxFamily() === 'debian') aptInstall('chromium fonts-liberation')
  if (!(await findChromium())) shell('playwright-core install --no-shell chromium')
  return findChromium()
}
