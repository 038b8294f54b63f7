import { readSource } from '../../../shared/source/read'
import { allStartsOf, type Source } from '../../../shared/source/types'
import { addressKey } from '../../extract/address'
import type { Vigil } from '../../store/repairs'
import type { StoredSource } from '../../store/sources'
import type { Store } from '../../store/store'
import type { Engine } from '../engine'
import { type Health, suggestsRedesign } from '../health'
import { sourceOf } from '../sources/catalogue'
import type { Tally } from '../tally'
import { whileAt } from '../visitor'
import { rulesOf } from './decisions'
import { holdStrays, releaseStrays, strayProblems } from './strays'
import { newVigil, vigilAfter } from './vigil'

/** Walks a source's paths once and judges the walk. `isListed` tells the pages that its listings linked to. */
export type Pass = (
  stored: StoredSource,
  source: Source,
) => Promise<{ health: Health; tally: Tally; isListed(key: string): boolean }>

export interface Watched {
  health: Health
  pagesRead: number
  vigil: Vigil
  /** The codes of the faults that new rules might mend, less those that the rules were born with. */
  faults: string[]
}

const RECENT_COUNT = 10

/** Rules from a database that kept no vigils have earned one if they have given an item. */
function earnedVigil(store: Store, key: number, rules: string): Vigil | undefined {
  const foundMs = store.itemsOf(key).lastFoundMs()
  if (foundMs === undefined) return undefined
  const inUse = store.sources.revisions(key).find(({ saved }) => Date.parse(saved) <= foundMs)
  const read = inUse && readSource(inUse.text)
  return read?.ok && rulesOf(read.source) === rules ? newVigil(rules) : undefined
}

/** Makes a pass, holds its strays, and notes what it shows of the site. */
export async function watchedPass(
  engine: Engine,
  stored: StoredSource,
  source: Source,
  pass: Pass,
  isRefresh = false,
): Promise<Watched> {
  const { store } = engine
  const { key } = stored
  const [rules, startedMs] = [rulesOf(source), engine.now()]
  const before = store.repairs.vigilOf(key) ?? earnedVigil(store, key, rules)
  // What the operator's new rules or a refresh find is what was asked for.
  const holdsStrays = before?.rules === rules && !isRefresh
  const { health, tally, isListed } = await pass(stored, source).finally(() =>
    // What a Stop or a Save cuts short arrives too, and a Save may have renumbered its configurators.
    store.transaction(() => {
      const current = store.sources.isAt(key, stored.revision) ? source : sourceOf(store.sources.byKey(key))
      if (current && holdsStrays) holdStrays(engine, key, current)
    }),
  )

  return whileAt(store, stored, () => {
    if (isRefresh) releaseStrays(engine, key, source)
    const problems = [...health.problems, ...strayProblems(store, stored, source)]
    const faults = [...new Set(problems.filter((problem) => suggestsRedesign([problem])).map(({ code }) => code))]
    const [newest, ...older] = store.itemsOf(key).latestPages(RECENT_COUNT)
    const skipped = newest && !isListed(newest) && older.some(isListed) ? newest : undefined
    const startKey = addressKey(allStartsOf(source)[0] ?? '', source.ignoreParams)
    const look = tally.targets[0]?.showings.find((showing) => showing.key === startKey)?.seen?.layout ?? []

    const kept = store.repairs.vigilOf(key)
    const vigil = vigilAfter(kept ?? before, { rules, faults, look, skipped, startedMs })
    if (JSON.stringify(vigil) !== JSON.stringify(kept)) store.repairs.keepVigil(key, vigil)
    if (kept?.trouble && !vigil.trouble) store.repairs.drop(key, 'proposed')
    return {
      health,
      pagesRead: tally.pagesRead,
      vigil,
      faults: faults.filter((code) => !vigil.bornWith.includes(code)),
    }
  })
}
