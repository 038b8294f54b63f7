import { findSource } from '../scan/sources/catalogue'
import { type Globals, withEngine } from './data'
import { wrongCall } from './files'
import { write } from './output'

export function run(id: string, options: Globals & { revision?: number }): Promise<void> {
  return withEngine(options, ({ store }) => {
    const { key, revision: latest } = findSource(store, id)
    const wanted = options.revision ?? latest
    const text = store.sources.revisions(key).find(({ revision }) => revision === wanted)?.text
    if (text === undefined)
      throw wrongCall(`“${id}” has no revision ${wanted}.`, `Its revisions run from 1 to ${latest}.`)
    return write([text])
  })
}
