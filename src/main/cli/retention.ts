import { counted } from '../../shared/counted'
import { DAY_MS, durationMs } from '../../shared/duration'
import { ProblemError } from '../../shared/problem'
import { countExpired, purgeExpired } from '../scan/retention'
import { type Globals, withEngine } from './data'
import { say } from './output'

const stateOf = (days: number | null | undefined) =>
  days ? `Items are kept for ${counted(days, 'day')} after they are first seen.` : 'Items are kept for ever.'

function daysOf(typed: string): number | null {
  if (/^(?:off|never)$/i.test(typed.trim())) return null
  const days = (durationMs(typed) ?? 0) / DAY_MS
  // "6m" would be minutes, and a bare number could be anything.
  if (Number.isInteger(days) && days > 0 && /[dw]/i.test(typed)) return days
  throw new ProblemError(
    { code: 'wrong-age', message: `“${typed}” is not a number of days or weeks.`, fix: 'Write 90d, 52w or off.' },
    'wrong-input',
  )
}

export function run(age: string | undefined, options: Globals & { yes?: boolean }): Promise<void> {
  const days = age === undefined ? undefined : daysOf(age)
  return withEngine(options, async (engine) => {
    const { settings } = engine.store
    const count = days && !options.yes ? await countExpired(engine, days) : 0
    if (count > 0) {
      throw new ProblemError(
        {
          code: 'would-purge',
          message: `This would purge ${counted(count, 'stored item')} now, for good. Nothing has been changed.`,
          fix: 'Take a backup if you may want them again, then add --yes.',
        },
        'wrong-input',
      )
    }
    if (days !== undefined) settings.set('retentionDays', days)
    say(stateOf(settings.get('retentionDays')))
    if (days && options.yes) say(`Purged ${counted(await purgeExpired(engine), 'item')}.`)
  })
}
