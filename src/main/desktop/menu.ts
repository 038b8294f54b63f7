import { Menu, type MenuItemConstructorOptions } from 'electron'

interface MenuActions {
  openSettings(): void
  openDataFolder(): void
  openInBrowser(): void
}

const SEPARATOR: MenuItemConstructorOptions = { type: 'separator' }

// The keys are shown but not taken, so they reach the editor, which has its own undo stack and selection.
const editorRole = (role: MenuItemConstructorOptions['role']) => ({ role, registerAccelerator: false })

export function setMenu(actions: MenuActions): void {
  const isMac = process.platform === 'darwin'
  const onMac = (item: MenuItemConstructorOptions) => (isMac ? [item] : [])
  const template: MenuItemConstructorOptions[] = [
    ...onMac({ role: 'appMenu' }),
    {
      label: 'File',
      submenu: [
        { label: 'Open in Browser', click: actions.openInBrowser },
        { label: 'Open Data Folder', click: actions.openDataFolder },
        { label: 'Settings…', click: actions.openSettings },
        SEPARATOR,
        // Windows would call it Exit, and give it no key.
        isMac ? { role: 'close' } : { role: 'quit', label: 'Quit', accelerator: 'Ctrl+Q' },
      ],
    },
    {
      label: 'Edit',
      submenu: [
        editorRole('undo'),
        editorRole('redo'),
        SEPARATOR,
        editorRole('cut'),
        editorRole('copy'),
        editorRole('paste'),
        editorRole('selectAll'),
      ],
    },
    { role: 'viewMenu' },
    // Elsewhere its Minimise would take Ctrl+M, with which the editor lets Tab move the focus.
    ...onMac({ role: 'windowMenu' }),
    ...(isMac ? [] : [{ label: 'Help', submenu: [{ role: 'about' as const }] }]),
  ]
  Menu.setApplicationMenu(Menu.buildFromTemplate(template))
}
