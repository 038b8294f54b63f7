import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { clientOf } from '../../../src/main/desktop/client'
import { TRAY_ICONS, trayIconFile, trayViewOf } from '../../../src/main/desktop/status'
import { Watcher } from '../../../src/main/desktop/watcher'
import { builtCommand } from '../../support/cli'
import { reply, serveSite, sourceText } from '../../support/engine'

const IDLE = { isScanning: false, isPaused: false, cannotStore: false, needyCount: 0 }

test.each([
  [{}, 'idle', 'Waiting for the next scan', null],
  [{ isScanning: true }, 'scanning', 'Scanning', null],
  [{ isScanning: true, needyCount: 1 }, 'attention', 'Scanning', '1 source needs attention'],
  [{ isPaused: true, needyCount: 1200 }, 'paused', 'Paused', '1,200 sources need attention'],
  [{ isPaused: true, cannotStore: true }, 'attention', 'Scans cannot be stored', null],
  [null, 'attention', 'Not answering', null],
])('the tray shows %j', (status, icon, activity, attention) => {
  expect(trayViewOf(status && { ...IDLE, ...status })).toEqual({ icon, activity, attention })
})

test('every state has its icons, at both densities', () => {
  const files = TRAY_ICONS.flatMap((icon) => [trayIconFile(icon, 'linux'), trayIconFile(icon, 'darwin')])
  const all = files.flatMap((file) => [file, file.replace('.png', '@2x.png')])
  expect(all.filter((file) => !existsSync(join('resources', file)))).toEqual([])
})

test('the tray follows and steers another process’s server, and shows each of its notices once', async () => {
  const [cli, site] = [builtCommand(), await serveSite({ '/': reply(404) })]
  await cli.run('add', cli.file('gone.yaml', sourceText(site.origin, { path: ['/'] })))
  const server = await cli.serve('--port', '0')
  const titles = []
  const watcher = new Watcher(clientOf(server.address), ({ title }) => titles.push(title))
  const status = () => expect.poll(() => watcher.look(), { timeout: 20_000 })

  await status().toMatchObject({ needyCount: 1, isPaused: false })
  await watcher.call('pauseSchedule', { paused: true })
  await watcher.call('pauseSources', { ids: ['gone'], paused: true })
  await status().toEqual({ ...IDLE, isPaused: true })
  await watcher.call('pauseSources', { ids: ['gone'], paused: false })
  await status().toMatchObject({ needyCount: 1 })
  await watcher.call('removeSources', { ids: ['gone'], purge: true })
  await status().toMatchObject({ needyCount: 0 })
  await expect(watcher.call('startScans', { ids: ['gone'] })).rejects.toThrow('gone')

  await watcher.call('sendTestAlert', { channel: { kind: 'desktop' } })
  await Promise.all([watcher.look(), watcher.look()])
  await watcher.look()
  expect(titles).toEqual(['A test from Feedwright'])

  await server.kill()
  expect(await watcher.look()).toBeNull()
})
