import { expect, test } from 'vitest'
import lock from '../../package-lock.json'
import { findChromium } from '../../scripts/lib/chromium.js'
import { hasDisplay } from '../../scripts/lib/electron.js'
import { isSupportedNode, matchesLock } from '../../scripts/lib/install.js'

test.each([
  ['18.20.8', false],
  ['20.18.3', false],
  ['20.19.0', true],
  ['21.7.3', false],
  ['22.11.0', false],
  ['22.12.0', true],
  ['24.0.0', true],
])('Node %s is supported: %s', (version, expected) => {
  expect(isSupportedNode(version)).toBe(expected)
})

const LOCKED = { '': { version: '0.1.0' }, a: { version: '1.0.0' }, b: { version: '2.0.0', optional: true } }

test.each([
  ['lacks only an optional package', { a: { version: '1.0.0' } }, true],
  ['lacks a package', { b: { version: '2.0.0' } }, false],
  ['has an older package', { a: { version: '0.9.0' } }, false],
  ['has an older optional package', { a: { version: '1.0.0' }, b: { version: '1.0.0' } }, false],
])('matchesLock judges an install that %s', (_name, installed, expected) => {
  expect(matchesLock(installed, LOCKED)).toBe(expected)
})

test('the lock names no registry, so it installs from any', () => {
  expect(Object.values(lock.packages).filter((entry) => 'resolved' in entry)).toEqual([])
})

test.each([
  ['a Linux console', 'linux', {}, false],
  ['X11', 'linux', { DISPLAY: ':0' }, true],
  ['Wayland', 'linux', { WAYLAND_DISPLAY: 'wayland-0' }, true],
  ['Windows', 'win32', {}, true],
  ['a Mac over SSH', 'darwin', { SSH_CONNECTION: 'set' }, false],
])('hasDisplay on %s', (_name, platform, env, expected) => {
  expect(hasDisplay(env, platform)).toBe(expected)
})

test('FEEDWRIGHT_CHROMIUM is obeyed, and a wrong one is not passed over', async () => {
  expect(await findChromium({ FEEDWRIGHT_CHROMIUM: process.execPath })).toBe(process.execPath)
  await expect(findChromium({ FEEDWRIGHT_CHROMIUM: 'no-such-browser' })).rejects.toThrow('not a file')
})
