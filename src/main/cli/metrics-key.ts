import { randomBytes } from 'node:crypto'
import { type Globals, withEngine } from './data'
import { say } from './output'

export const run = (options: Globals & { renew?: boolean }): Promise<void> =>
  withEngine(options, ({ store }) =>
    store.transaction(() => {
      const key = (!options.renew && store.settings.get('metricsKey')) || randomBytes(24).toString('hex')
      store.settings.set('metricsKey', key)
      say(key)
    }),
  )
