import { pauseSources } from '../scan/journal'
import { findSource } from '../scan/sources/catalogue'
import { type Globals, withEngine } from './data'
import { say } from './output'

export const pausing = (isPaused: boolean) => ({
  run: (ids: string[], options: Globals & { all?: boolean }): Promise<void> =>
    withEngine(options, (engine) => {
      const { store } = engine
      if (options.all) {
        store.settings.set('isSchedulePaused', isPaused)
        say(`The schedule is ${isPaused ? 'paused' : 'resumed'}.`)
      }
      const sources = ids.map((id) => findSource(store, id))
      pauseSources(engine, sources, isPaused)
      for (const { id } of sources) say(`${id}: ${isPaused ? 'paused' : 'resumed'}`)
    }),
})
