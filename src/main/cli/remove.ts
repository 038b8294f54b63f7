import { findSource, removeSource } from '../scan/sources/catalogue'
import { type Globals, withEngine } from './data'
import { say } from './output'

export function run(ids: string[], options: Globals & { purge?: boolean }): Promise<void> {
  const { purge = false } = options
  return withEngine(options, ({ store }) => {
    // All are looked up first, so that a mistyped id removes none.
    for (const id of new Set(ids.map((each) => findSource(store, each, purge).id))) {
      removeSource(store, id, purge)
      say(
        purge
          ? `${id}: removed, with its items`
          : `${id}: removed; its items stay in the archive (--purge deletes them)`,
      )
    }
    // Their words leave the index too.
    while (store.index.tidy());
  })
}
