import type { Repair } from '../../../shared/monitor'
import { ProblemError } from '../../../shared/problem'
import type { Engine } from '../engine'
import { findSource } from '../sources/catalogue'

export async function findRepair({ store }: Engine, id: string): Promise<Repair> {
  const repair = store.repairs.of(findSource(store, id).key)
  if (repair?.status === 'proposed') return repair
  throw new ProblemError({ code: 'no-repair', message: `“${id}” has no proposed repair.`, fix: 'Scan it first.' })
}
