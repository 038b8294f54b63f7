import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { _electron } from 'playwright-core'
import { describe, expect, onTestFinished, test } from 'vitest'
import { findElectron, hasDisplay } from '../../scripts/lib/electron.js'
import { ROOT } from '../../scripts/lib/run.js'
import { findRunningServer } from '../../src/main/api/server'
import { clientOf } from '../../src/main/desktop/client'
import { builtCommand } from '../support/cli'
import { scratchFolder } from '../support/engine'
import { browseDemo, demoRow } from './demo'

const executablePath = findElectron()
const obstacle =
  (!executablePath && 'Electron is not downloaded ("npx install-electron" gets it)') ||
  (!hasDisplay() && 'there is no display (try "xvfb-run npm test")')
if (obstacle && process.env.FEEDWRIGHT_REQUIRE_ELECTRON === '1')
  throw new Error(`FEEDWRIGHT_REQUIRE_ELECTRON is set, but ${obstacle}.`)
if (obstacle) process.stderr.write(`Skipping the desktop smoke test: ${obstacle}.\n`)

const isLinux = process.platform === 'linux'
const eventually = (read) => expect.poll(read, { timeout: 30_000 })

/** The arguments and the environment of an app that touches nothing of the user's. With null it is given no `--data`. */
function setUp(dataFolder = scratchFolder()) {
  const home = scratchFolder()
  const env = { ...process.env, XDG_CONFIG_HOME: join(home, 'config'), XDG_DATA_HOME: join(home, 'data') }
  delete env.ELECTRON_RUN_AS_NODE
  const args = [...(isLinux ? ['--no-sandbox'] : []), ROOT, ...(dataFolder ? ['--data', dataFolder] : [])]
  return { dataFolder, env, args }
}

async function launch({ args, env }, ...more) {
  const app = await _electron.launch({ executablePath, args: [...args, ...more], env })
  onTestFinished(() => app.close())
  return {
    app,
    /** Whether each window is in sight. */
    windows: () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().map((each) => each.isVisible())),
    startAgain: async () =>
      (await once(spawn(executablePath, args, { env, stdio: 'ignore', timeout: 30_000 }), 'exit'))[0],
  }
}

async function opened(setup = setUp()) {
  const launched = await launch(setup)
  const page = await launched.app.firstWindow()
  await demoRow(page).waitFor()
  return { ...setup, ...launched, page, window: await launched.app.browserWindow(page) }
}

const apiOf = async (dataFolder) => clientOf((await findRunningServer(dataFolder)).url)

describe.skipIf(obstacle)('the desktop app', () => {
  test('browses the demo source, in a page that has no Node', async () => {
    const { page } = await opened()
    await browseDemo(page)
    expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined'])
  })

  test('hands web addresses to the browser, and opens nothing else', async () => {
    const { app, page, windows } = await opened()
    await app.evaluate(({ shell }) => {
      globalThis.opened = []
      shell.openExternal = async (url) => globalThis.opened.push(url)
    })
    await page.evaluate(() => {
      window.open('mailto:desk@news.example')
      window.open('https://news.example/')
    })
    await eventually(() => app.evaluate(() => globalThis.opened)).toEqual(['https://news.example/'])
    expect(await windows()).toEqual([true])
  })

  test('goes on when its window closes, and a second start brings that back', async () => {
    const { dataFolder, window, windows, startAgain } = await opened()
    await window.evaluate((each) => each.close())
    await eventually(windows).toEqual([false])
    expect(await (await apiOf(dataFolder))('about', {})).toMatchObject({ dataFolder })
    expect(await startAgain()).toBe(0)
    await eventually(windows).toEqual([true])
  })

  test('starts hidden beside a running server, which its tray steers', async () => {
    const cli = builtCommand()
    const call = clientOf((await cli.serve('--port', '0')).address)
    const { app, windows } = await launch(setUp(cli.dataFolder), '--hidden')
    await app.evaluate(({ Tray }) => {
      const { setContextMenu } = Tray.prototype
      Tray.prototype.setContextMenu = function (menu) {
        globalThis.trayItems = menu.items
        setContextMenu.call(this, menu)
      }
    })
    const labels = () => app.evaluate(() => globalThis.trayItems?.map(({ label }) => label) ?? [])
    const click = (name) =>
      app.evaluate((_, wanted) => globalThis.trayItems.find(({ label }) => label === wanted).click(), name)

    await call('pauseSchedule', { paused: true })
    await eventually(labels).toContain('Resume')
    await click('Resume')
    await eventually(() => call('pulse', {})).toMatchObject({ isPaused: false })
    expect(await windows()).toEqual([])
    await click('Settings…')
    await (await app.firstWindow()).getByRole('region', { name: 'Data folder' }).waitFor()
  })

  test('remembers the size of its window', async () => {
    const first = await opened()
    await first.window.evaluate((each) => each.setSize(900, 600))
    // Electron notes a change only once the window has been still for a moment.
    await first.page.waitForTimeout(1000)
    await first.app.close()
    const { window } = await opened(first)
    expect(await window.evaluate((each) => each.getSize())).toEqual([900, 600])
  })

  // Elsewhere these two would change the user's own login items and data folder.
  test.runIf(isLinux)('writes its autostart file', async () => {
    const { page, env, dataFolder } = await opened()
    const file = join(env.XDG_CONFIG_HOME, 'autostart', 'feedwright.desktop')
    await page.getByRole('button', { name: 'Settings', exact: true }).click()
    await page.getByLabel('Start Feedwright when I log in').click()
    await eventually(() => existsSync(file)).toBe(true)
    expect(readFileSync(file, 'utf8')).toContain(`--data ${dataFolder} --hidden`)
  })

  test.runIf(isLinux)('copies its data to another folder, and starts itself again', async () => {
    const { app, page, env } = await opened(setUp(null))
    const [folder, mark] = [scratchFolder(), join(scratchFolder(), 'started')]
    await (await apiOf(join(env.XDG_DATA_HOME, 'feedwright')))('setDelay', { delay: '7s' })
    await app.evaluate(
      ({ dialog }, [picked, file]) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [picked] })
        dialog.showMessageBox = async () => ({ response: 0 })
        // The next app would outlive the test, so it only leaves a mark.
        const children = process.getBuiltinModule('child_process')
        const start = children.spawn
        children.spawn = () => start('touch', [file])
        process.getBuiltinModule('module').syncBuiltinESMExports()
      },
      [folder, mark],
    )
    await page.getByRole('button', { name: 'Settings', exact: true }).click()
    await Promise.all([app.waitForEvent('close'), page.getByRole('button', { name: 'Change…' }).dispatchEvent('click')])
    await eventually(() => existsSync(mark)).toBe(true)

    await opened({ ...setUp(null), env })
    expect(await (await apiOf(folder))('getSettings', {})).toMatchObject({ dataFolder: folder, delayMs: 7000 })
  })
})
