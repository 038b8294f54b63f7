import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { _electron } from 'playwright-core'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { findElectron, hasDisplay } from '../../scripts/lib/electron.js'
import { ROOT } from '../../scripts/lib/run.js'
import { browseDemo, demoRow } from './demo'

const executablePath = findElectron()
const obstacle =
  (!executablePath && 'Electron is not downloaded ("npx install-electron" gets it)') ||
  (!hasDisplay() && 'there is no display (try "xvfb-run npm test")')
if (obstacle) process.stderr.write(`Skipping the desktop smoke test: ${obstacle}.\n`)

describe.skipIf(obstacle)('the desktop app', () => {
  const env = { ...process.env }
  delete env.ELECTRON_RUN_AS_NODE
  let dataFolder
  let app
  let page

  const args = () => [...(process.platform === 'linux' ? ['--no-sandbox'] : []), ROOT, '--data', dataFolder]
  const windowCount = () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length)

  beforeEach(async () => {
    dataFolder = mkdtempSync(join(tmpdir(), 'feedwright-desktop-'))
    app = await _electron.launch({ executablePath, args: args(), env })
    page = await app.firstWindow()
    await demoRow(page).waitFor()
  })

  afterEach(async () => {
    await app?.close()
    rmSync(dataFolder, { recursive: true, maxRetries: 5 })
  })

  test('browses the demo source, in a page that has no Node', async () => {
    await browseDemo(page)
    expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined'])
  })

  test('hands web addresses to the browser, and opens nothing else', async () => {
    await app.evaluate(({ shell }) => {
      globalThis.opened = []
      shell.openExternal = async (url) => globalThis.opened.push(url)
    })
    await page.evaluate(() => {
      window.open('mailto:desk@news.example')
      window.open('https://news.example/')
    })
    await expect.poll(() => app.evaluate(() => globalThis.opened)).toEqual(['https://news.example/'])
    expect(await windowCount()).toBe(1)
  })

  test('runs once per data folder', async () => {
    const [exitCode] = await once(spawn(executablePath, args(), { env, stdio: 'ignore', timeout: 30_000 }), 'exit')
    expect(exitCode).toBe(0)
    expect(await windowCount()).toBe(1)
  })
})
