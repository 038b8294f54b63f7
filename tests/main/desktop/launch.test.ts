import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { autostartItem } from '../../../src/main/desktop/autostart'
import { launchOf } from '../../../src/main/desktop/launch'
import { scratchFolder } from '../../support/engine'

const IMAGE = { APPDIR: '/mount', APPIMAGE: '/apps/F.AppImage' }

test.each([
  ['an installed app', ['/opt/f', '--hidden', '--lang=de'], {}, null, ['/opt/f']],
  ['an AppImage', ['/mount/f', '--no-sandbox'], IMAGE, null, ['/apps/F.AppImage', '--no-sandbox']],
  ['an app that some AppImage started', ['/opt/f'], IMAGE, null, ['/opt/f']],
  ['a checkout', ['/electron', '.', '--data=news'], {}, '/src', ['/electron', '/src', '--data', resolve('news')]],
])('%s knows how to start itself again', (_name, argv, env, checkout, [program, ...args]) => {
  expect(launchOf({ argv, execPath: argv[0], env }, checkout).command).toEqual({ program, args })
})

test.each([[['--data']], [['--data=']], [['--data', '--hidden']]])('%j names no folder', (args) => {
  expect(() => launchOf({ argv: ['/opt/f', ...args], execPath: '/opt/f', env: {} }, null)).toThrow('no folder')
})

test('the autostart file quotes its command, and is on only while it would start this app', () => {
  const env = { XDG_CONFIG_HOME: scratchFolder() }
  const file = join(env.XDG_CONFIG_HOME, 'autostart', 'feedwright.desktop')
  const item = autostartItem({ program: '/my apps/F.AppImage', args: ['--data', '/100% "$a"\\b\nc', '--hidden'] }, env)
  expect(item.isOn()).toBe(false)
  item.set(true)
  expect(readFileSync(file, 'utf8').split('\n')).toContain(
    String.raw`Exec="/my apps/F.AppImage" --data "/100%% \\"\\$a\\"\\\\b\nc" --hidden`,
  )
  expect([item.isOn(), autostartItem({ program: '/newer', args: [] }, env).isOn()]).toEqual([true, false])
  appendFileSync(file, 'Hidden=true\n')
  expect(item.isOn()).toBe(false)
  item.set(false)
  expect(existsSync(file)).toBe(false)
})
