import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf, ProblemError } from '../../shared/problem'
import { opmlOfSources } from '../publish/stored-feed'
import { sourceFilesOf } from '../scan/sources/catalogue'
import { feedOriginOf, type Globals, withEngine } from './data'
import { say } from './output'

export function run(folder: string, options: Globals & { opml?: boolean }): Promise<void> {
  return withEngine(options, ({ store }) => {
    // Only on request, as source files get passed around and a feed's address is its key.
    const files = options.opml
      ? [{ name: 'feeds.opml', text: opmlOfSources(store, feedOriginOf(store)) }]
      : sourceFilesOf(store)
    try {
      mkdirSync(folder, { recursive: true })
      for (const { name, text } of files) writeFileSync(join(folder, name), text)
    } catch (error) {
      throw new ProblemError({
        code: 'cannot-write',
        message: `${folder} cannot be written: ${messageOf(error)}.`,
        fix: 'Name a folder of your own.',
      })
    }
    say(files.map(({ name }) => join(folder, name)).join('\n'))
  })
}
