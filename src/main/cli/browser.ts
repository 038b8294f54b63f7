import { setBrowser } from '../scan/settings'
import { findBrowser } from '../web/browser/find'
import { type Globals, withEngine } from './data'
import { say } from './output'

export function run(program: string | undefined, options: Globals): Promise<void> {
  return withEngine(options, async ({ store }) => {
    if (program !== undefined) await setBrowser(store, program === 'auto' ? null : program)
    say(await findBrowser(store.settings.get('browserPath'), process.env))
  })
}
