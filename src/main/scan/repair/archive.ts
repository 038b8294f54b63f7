import { shareOf } from '../../../shared/counts'
import { DAY_MS } from '../../../shared/duration'
import { dateMsOf } from '../../learn/repair/fit'
import type { Known } from '../../learn/repair/known'
import type { Engine } from '../engine'
import { STRAY_REASON } from './strays'

const MOST_KNOWN = 100
const LONGEST_TEXT = 30_000
/** Of a trouble that has gone on for longer, the items are all that there is to learn from. */
const LONGEST_DISTRUST_MS = 14 * DAY_MS

/** What was stored from then on is no example of what the rules should give. */
export function troubleBeganMs({ store, now }: Engine, sourceKey: number): number {
  const sinceMs = store.repairs.vigilOf(sourceKey)?.trouble?.sinceMs ?? Number.MAX_SAFE_INTEGER
  return Math.max(sinceMs, now() - LONGEST_DISTRUST_MS)
}

/** A configurator's latest items as they were before its rules began to fail. */
export function knownOf(engine: Engine, sourceKey: number, configurator: number): Known[] {
  const items = engine.store.itemsOf(sourceKey)
  const beforeMs = troubleBeganMs(engine, sourceKey)
  const known = items
    .latest(configurator, MOST_KNOWN, beforeMs)
    .filter(({ hiddenReason, isPurged }) => hiddenReason !== STRAY_REASON && !isPurged)
    .map((item) => {
      const { content, ...values } = items.valuesAt(item, beforeMs)
      return { values: { ...values, text: values.text?.slice(0, LONGEST_TEXT) ?? null }, ownId: item.notes.ownId }
    })
  const isDated = shareOf(known, ({ values }) => values.published) > 0.5
  return isDated ? known.sort((a, b) => (dateMsOf(b) || 0) - (dateMsOf(a) || 0)) : known
}
