import type { Repair } from '../../../shared/monitor'
import { ProblemError } from '../../../shared/problem'
import type { Source } from '../../../shared/source/types'
import { digest } from '../../extract/digest'
import type { StoredSource } from '../../store/sources'
import type { Engine } from '../engine'
import { addRevision, checkedSource, findSource } from '../sources/catalogue'
import { queueMending, takeBackUnseen } from './mending'
import { replaced } from './problems'
import { newVigil } from './vigil'

type Keeper = Pick<Engine, 'store' | 'now'>

export const rulesOf = ({ configurators }: Source): string => digest(configurators)

function repairIn({ store }: Keeper, stored: StoredSource, status: Repair['status']): Repair {
  const repair = store.repairs.of(stored.key, status)
  if (repair) return repair
  const fix =
    status === 'proposed'
      ? 'A Save outdates a proposal. Look for a repair again.'
      : 'If it has been saved since, restore an earlier revision instead.'
  throw new ProblemError({ code: 'no-repair', message: `“${stored.id}” has no ${status} repair.`, fix }, 'not-found')
}

/** Saves a source's proposal as its next revision. `found` names the one that was reviewed, if any was. */
export function applyRepair(engine: Keeper, id: string, by: 'operator' | 'scan', found?: string): Repair {
  const { store, now } = engine
  return store.transaction(() => {
    const stored = findSource(store, id)
    const repair: Repair = { ...repairIn(engine, stored, 'proposed'), status: 'applied' }
    if (found !== undefined && found !== repair.found) throw new ProblemError(replaced(stored.id))
    const [old, source] = [checkedSource(repair.before), checkedSource(repair.after)]
    const trouble = store.repairs.vigilOf(stored.key)?.trouble
    const change = { sourceKey: stored.key, old, source, sinceMs: trouble?.sinceMs ?? now() }
    const owed = takeBackUnseen(store, change)
    addRevision(engine, stored.id, repair.after, source, stored.hostKinds)
    queueMending(store, change, owed)
    store.repairs.keepVigil(stored.key, { ...newVigil(rulesOf(source)), earlierAttempts: trouble?.attempts })
    store.repairs.drop(stored.key, 'proposed')
    store.repairs.keep(stored.key, repair)
    const what = by === 'scan' ? 'The rules repaired themselves' : 'The proposed repair was applied'
    const message = `${what}, as revision ${stored.revision + 1}. ${repair.findings.join(' ')}`
    store.log.add(stored.key, now(), { level: 'info', kind: 'repair', message })
    return repair
  })
}

/** Goes back to the rules before an applied repair. While they stand, no repair is applied by itself. */
export function undoRepair(engine: Keeper, id: string): void {
  const { store, now } = engine
  store.transaction(() => {
    const stored = findSource(store, id)
    const { before, after, baseRevision } = repairIn(engine, stored, 'applied')
    const source = checkedSource(before)
    addRevision(engine, stored.id, before, source, stored.hostKinds)
    store.repairs.drop(stored.key, 'applied')
    const look = store.repairs.vigilOf(stored.key)?.look ?? []
    store.repairs.keepVigil(stored.key, {
      ...newVigil(rulesOf(source)),
      look,
      areRestored: true,
      dismissed: digest(after),
    })
    const message = `The repair was undone: revision ${stored.revision + 1} has the rules of revision ${baseRevision}.`
    store.log.add(stored.key, now(), { level: 'info', kind: 'repair', message })
  })
}

/** Drops a proposal, which scans then do not make again, or the notice of an applied repair. */
export function dismissRepair({ store }: Keeper, id: string): void {
  store.transaction(() => {
    const { key } = findSource(store, id)
    const [repair, vigil] = [store.repairs.of(key), store.repairs.vigilOf(key)]
    if (repair?.status === 'proposed' && vigil)
      store.repairs.keepVigil(key, { ...vigil, dismissed: digest(repair.after) })
    if (repair) store.repairs.drop(key, repair.status)
  })
}
