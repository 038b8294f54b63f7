import { dirname } from 'node:path'
import { BrowserWindow, dialog } from 'electron'
import { problemOf } from '../../shared/problem'
import { type FolderChange, targetOf } from './folder-change'

// Not `showErrorBox`, which would hold up the scans until it is closed. On macOS so does a box with no window.
export async function showFailure(title: string, error: unknown): Promise<void> {
  const { message, fix } = problemOf(error)
  const box = { type: 'error', message: title, detail: `${message}\n\n${fix}` } as const
  const window = BrowserWindow.getAllWindows().find((each) => each.isVisible())
  await (window ? dialog.showMessageBox(window, box) : dialog.showMessageBox(box))
}

/** Null if the operator thinks better of it. */
export async function askFolderChange(window: BrowserWindow, from: string): Promise<FolderChange | null> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    title: 'Choose a data folder',
    defaultPath: dirname(from),
    properties: ['openDirectory', 'createDirectory'],
  })
  if (canceled || !filePaths[0]) return null
  const { folder: to, holdsData } = targetOf(from, filePaths[0])
  const choices = holdsData ? ['Open Its Data'] : ['Copy My Data There', 'Start Empty']
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message: `Restart Feedwright on ${to}?`,
    detail: [
      holdsData
        ? 'That folder holds Feedwright data already. Your present sources and items will not be in it.'
        : 'A copy of a large archive takes a few minutes, and Feedwright comes back when it is done.',
      `Nothing in ${from} is moved or deleted.`,
    ].join('\n\n'),
    buttons: [...choices, 'Cancel'],
    cancelId: choices.length,
    noLink: true,
  })
  return response < choices.length ? { from, to, copies: !holdsData && response === 0 } : null
}
