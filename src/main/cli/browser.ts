import { resolve } from 'node:path'
import { ProblemError, problemOf } from '../../shared/problem'
import { findBrowser } from '../web/browser/find'
import { type Globals, withEngine } from './data'
import { say } from './output'

async function checked(program: string): Promise<string> {
  const path = await findBrowser(program, process.env).catch((error) => {
    throw new ProblemError({ ...problemOf(error), message: `${program} is not a program.` }, 'wrong-input')
  })
  return resolve(path)
}

export function run(program: string | undefined, options: Globals): Promise<void> {
  return withEngine(options, async ({ store: { settings } }) => {
    if (program !== undefined) settings.set('browserPath', program === 'auto' ? null : await checked(program))
    say(await findBrowser(settings.get('browserPath'), process.env))
  })
}
