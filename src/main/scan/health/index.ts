import { CORE_FIELDS, type Source, stepsOf } from '../../../shared/source/types'
import { addressKey } from '../../extract/address'
import type { StoredSource } from '../../store/sources'
import type { Access } from '../../web/types'
import type { Engine } from '../engine'
import { roleOf, targetOf } from '../role'
import type { Tally } from '../tally'
import { Visitor } from '../visitor'
import { learn, normFor } from './learning'
import { type Health, report } from './report'
import { type Lapses, lapsesOf, lostAll } from './samples'
import { hearWitnesses, nameWitnesses, type Witness } from './witnesses'

export { isOutage, suggestsRedesign } from './codes'
export type { Health }

export interface Walked {
  stored: StoredSource
  source: Source
  access: Access
  tally: Tally
  /** Whatever the site is like now is to be its normal. */
  beginsAnew?: boolean
  signal?: AbortSignal
}

/** Judges a walk by itself, as Browse does. */
export function healthOf(source: Source, tally: Tally): Health {
  const norm = normFor(source)
  learn(norm, source, tally, () => false, 0)
  return report(source, tally, norm, { earlier: [], hasWorked: false }, 0)
}

async function reread(
  engine: Engine,
  walked: Walked,
  configurator: number,
  { url, key }: Witness,
): Promise<Lapses | undefined> {
  const { stored, source, signal = new AbortController().signal } = walked
  const owner = source.configurators[configurator]
  const page = { ...targetOf(source, configurator), key, url, headline: '', pageNumber: 1 }
  const items = engine.store.itemsOf(stored.key)
  const [role, item] = [roleOf(source, page), items.byKey(`url:${key}`)]
  if (!owner || !role || !item) return undefined
  const result = await new Visitor(engine, walked, () => stored.dateOrder).visit(page, role, {}, signal)
  signal.throwIfAborted()
  if (result.kind !== 'target' || result.partFailure || result.target.readings[0]?.values.enclosure) return undefined
  // One that is sent elsewhere may have been taken down, and says nothing of the rules.
  const homes = [url, item.values.link ?? url].map((each) => addressKey(each, source.ignoreParams))
  if (!homes.includes(addressKey(result.url, source.ignoreParams))) return undefined

  const [reading] = result.target.readings
  // A second look may already have stored a wrong date as an edit.
  const { published } = items.versions(item.id)[0] ?? item.values
  const before = { ...item, values: { ...item.values, published } }
  const lapses = reading ? lapsesOf(before, reading, { url, nowMs: engine.now(), isWitness: true }) : lostAll(url)
  // It was read without its listing entry.
  const ofEntries = stepsOf(owner).flatMap(({ entry = {}, feed }) => [
    ...(feed ? CORE_FIELDS.filter((field) => field !== 'content') : []),
    ...Object.keys(entry),
    ...Object.keys(entry.fields ?? {}).map((name) => `fields.${name}`),
  ])
  return Object.fromEntries(Object.entries(lapses).filter(([field]) => !ofEntries.includes(field)))
}

/** Judges a scan's walk against what is normal for its source, and adds it to that. */
export async function judgeWalk(engine: Engine, walked: Walked): Promise<Health> {
  const { store, now } = engine
  const { stored, source, tally, beginsAnew } = walked
  const known = store.norms.of(stored.key)
  const isUp = tally.steps.some(([starts]) => starts?.pagesRead)
  const norm = normFor(source, known && beginsAnew && isUp ? { ...known, configurators: [] } : known)
  const hasWorked = norm.configurators.some(
    ({ fields, listings }) => Object.keys({ ...fields, ...listings }).length > 0,
  )
  const items = store.itemsOf(stored.key)
  const isStored = (url: string) => !!items.byKey(`url:${addressKey(url, source.ignoreParams)}`)

  const lessons = learn(norm, source, tally, isStored, now())
  for (const [at, own] of norm.configurators.entries()) {
    const { wantsWitnesses, sound = [] } = lessons[at] ?? {}
    if (wantsWitnesses) await hearWitnesses(own, (witness) => reread(engine, walked, at, witness), now())
    nameWitnesses(own, sound)
  }
  store.transaction(() => store.sources.isAt(stored.key, stored.revision) && store.norms.keep(stored.key, norm))
  return report(source, tally, norm, { earlier: stored.problems, hasWorked }, now())
}
