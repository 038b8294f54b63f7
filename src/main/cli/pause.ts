import { findSource } from '../scan/sources/catalogue'
import { type Globals, withEngine } from './data'
import { say } from './output'

export const pausing = (isPaused: boolean) => ({
  run: (ids: string[], options: Globals & { all?: boolean }): Promise<void> =>
    withEngine(options, ({ store }) => {
      if (options.all) {
        store.settings.set('isSchedulePaused', isPaused)
        say(`The schedule is ${isPaused ? 'paused' : 'resumed'}.`)
      }
      for (const { key, id } of ids.map((each) => findSource(store, each))) {
        store.sources.setPaused(key, isPaused)
        say(`${id}: ${isPaused ? 'paused' : 'resumed'}`)
      }
    }),
})
