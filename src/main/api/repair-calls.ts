import { z } from 'zod'
import type { RepairApi } from '../../shared/monitor'
import { applyRepair, dismissRepair, undoRepair } from '../scan/repair/decisions'
import { findRepair } from '../scan/repair/propose'
import { findSource } from '../scan/sources/catalogue'
import { BY_ID, type Calls, call, command } from './call'
import type { Services } from './services'

export function repairCalls({ engine, scanner }: Services): Calls<keyof RepairApi> {
  const { store } = engine
  return {
    getRepair: call(BY_ID, ({ id }) => store.repairs.of(findSource(store, id).key)),
    findRepair: call(BY_ID, ({ id }) => findRepair(engine, id)),
    applyRepair: command(BY_ID.extend({ found: z.string() }), ({ id, found }) => {
      applyRepair(engine, id, 'operator', found)
      void scanner.scan(findSource(store, id))
    }),
    undoRepair: command(BY_ID, ({ id }) => undoRepair(engine, id)),
    dismissRepair: command(BY_ID, ({ id }) => dismissRepair(engine, id)),
  }
}
