import { cpSync, existsSync, mkdirSync, readdirSync, realpathSync } from 'node:fs'
import { join, sep } from 'node:path'
import { wrongInput } from '../../shared/problem'
import { databaseFile } from '../store/folder'
import { Store } from '../store/store'
import { chooseUsualDataFolder } from '../store/usual-folder'

export interface FolderChange {
  from: string
  to: string
  /** Otherwise `to` is opened as it is. */
  copies: boolean
}

const holdsData = (folder: string) => existsSync(databaseFile(folder))

/** Where the data would be, given the folder that the operator picked. One with other files gets a folder of ours. */
export function targetOf(current: string, picked: string): { folder: string; holdsData: boolean } {
  const isUsable = holdsData(picked) || readdirSync(picked).every((name) => name.startsWith('.'))
  const folder = isUsable ? picked : join(picked, 'Feedwright')
  // Inside the old folder, it would be deleted with it.
  if ((realpathSync(existsSync(folder) ? folder : picked) + sep).startsWith(realpathSync(current) + sep))
    throw wrongInput('data-folder', `${folder} is the data folder in use, or inside it.`, 'Choose another folder.')
  return { folder, holdsData: holdsData(folder) }
}

async function copyData(from: string, to: string): Promise<void> {
  if (holdsData(to))
    throw wrongInput('data-folder', `${to} holds data already, and nothing was copied.`, 'Choose an empty folder.')
  mkdirSync(to, { recursive: true, mode: 0o700 })
  for (const name of ['certificates', 'screenshots'])
    if (existsSync(join(from, name))) cpSync(join(from, name), join(to, name), { recursive: true })
  const store = await Store.open(from)
  try {
    store.backUp(databaseFile(to))
  } finally {
    store.close()
  }
}

/** The old folder is only read, and stays the usual one until the new one has been seen to open. */
export async function changeFolder({ from, to, copies }: FolderChange): Promise<void> {
  if (copies) await copyData(from, to)
  const store = await Store.open(to)
  store.close()
  chooseUsualDataFolder(to)
}
