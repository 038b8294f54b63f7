import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { DEFAULTS } from '../../shared/limits'
import { closeEngine, createEngine, type Engine } from '../scan/engine'
import { databaseFile } from '../store/folder'
import { Store } from '../store/store'
import { usualDataFolder } from '../store/usual-folder'

export interface Globals {
  data?: string
  delay?: number
}

export const dataFolderOf = ({ data }: Globals): string => resolve(data ?? usualDataFolder())

/** Where `serve` offers the feeds. */
export const feedOriginOf = ({ settings }: Store): string =>
  settings.get('publicOrigin') ?? `http://127.0.0.1:${settings.get('port') ?? DEFAULTS.port}`

/** With `storesNothing`, a data folder that does not exist yet is not made. */
export async function withEngine(
  globals: Globals,
  work: (engine: Engine) => unknown,
  { storesNothing = false } = {},
): Promise<void> {
  const dataFolder = dataFolderOf(globals)
  const store = storesNothing && !existsSync(databaseFile(dataFolder)) ? Store.inMemory() : await Store.open(dataFolder)
  const engine = createEngine(store, { dataFolder, delayMs: globals.delay })
  try {
    await work(engine)
  } finally {
    await closeEngine(engine)
  }
}
