import { getHotkeyHandler, type HotkeyItem, useWindowEvent } from '@mantine/hooks'
import { use } from 'react'
import { IsOnScreen } from './Screen'

export interface Shortcut {
  keys: string
  label: string
}

/** The keys that work wherever the focus is. */
export const SHORTCUTS = {
  save: { keys: 'mod+S', label: 'Save' },
  browse: { keys: 'mod+Enter', label: 'Browse' },
  nextSample: { keys: 'alt+Period', label: 'Next sample page' },
  previousSample: { keys: 'alt+Comma', label: 'Previous sample page' },
  nextMatch: { keys: 'F4', label: 'Next match' },
  previousMatch: { keys: 'shift+F4', label: 'Previous match' },
  showRaw: { keys: 'alt+R', label: 'Raw' },
  showText: { keys: 'alt+T', label: 'Text' },
  showRendered: { keys: 'alt+V', label: 'Rendered' },
  showBrowse: { keys: 'alt+B', label: 'What Browse found' },
  showGrid: { keys: 'alt+G', label: 'The grid of pages by fields' },
  mark: { keys: 'alt+K', label: 'Mark' },
  record: { keys: 'alt+C', label: 'Record' },
  focusSources: { keys: 'mod+Digit1', label: 'Sources' },
  focusConsole: { keys: 'mod+Digit2', label: 'Page console' },
  focusOutput: { keys: 'mod+Digit3', label: 'Output' },
  focusConfigurator: { keys: 'mod+Digit4', label: 'Configurator' },
  nextPane: { keys: 'F6', label: 'Next pane' },
  previousPane: { keys: 'shift+F6', label: 'Previous pane' },
  workbench: { keys: 'alt+W', label: 'Workbench' },
  siteMap: { keys: 'alt+M', label: 'Site map' },
  monitor: { keys: 'alt+O', label: 'Monitor' },
  archive: { keys: 'alt+A', label: 'Archive' },
  settings: { keys: 'mod+Comma', label: 'Settings' },
  palette: { keys: 'mod+K', label: 'Command palette' },
  help: { keys: 'F1', label: 'Keyboard shortcuts' },
} satisfies Record<string, Shortcut>

export type ShortcutName = keyof typeof SHORTCUTS

const isMac = navigator.userAgent.includes('Mac')
const KEY_NAMES: Record<string, string> = {
  mod: isMac ? '⌘' : 'Ctrl',
  alt: isMac ? '⌥' : 'Alt',
  ctrl: 'Ctrl',
  shift: 'Shift',
  Period: '.',
  Comma: ',',
}

export const keyNames = (keys: string): string[] =>
  keys.split('+').map((key) => KEY_NAMES[key] ?? key.replace('Digit', ''))

export const withKeys = (label: string, name: ShortcutName): string =>
  `${label} (${keyNames(SHORTCUTS[name].keys).join('+')})`

/** A Latin letter counts as printed on the key; any other key by its place, so that Ctrl+Ы saves too. */
export function handleKeys(event: KeyboardEvent, handlers: Record<string, () => void>): void {
  const usePhysicalKeys = !/^([a-z]|\w{2,})$/i.test(event.key) || event.key === 'Dead'
  const hotkeys = Object.entries(handlers).map(([keys, run]): HotkeyItem => [keys, run, { usePhysicalKeys }])
  getHotkeyHandler(hotkeys)(event)
}

export function useShortcuts(handlers: Partial<Record<ShortcutName, () => void>>): void {
  const byName: Record<string, (() => void) | undefined> = handlers
  const isOnScreen = use(IsOnScreen)
  const onKeyDown = (event: KeyboardEvent) => {
    if (!isOnScreen || document.querySelector('[aria-modal="true"]')) return
    for (const [name, { keys }] of Object.entries(SHORTCUTS)) {
      const run = byName[name]
      if (run) handleKeys(event, { [keys]: run })
    }
    if (event.defaultPrevented) event.stopPropagation()
  }
  // In the capturing phase, ahead of Monaco's own bindings.
  useWindowEvent('keydown', onKeyDown, true)
}
