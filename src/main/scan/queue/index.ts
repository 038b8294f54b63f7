import type { Problem } from '../../../shared/problem'
import type { Engine } from '../engine'
import type { QueueAddress } from './address'
import type { Coordinator } from './coordinator'

/** With no address, neither BullMQ nor a Redis client is loaded. `onNotice` is told what pages are waiting for. */
export const coordinate = async (
  engine: Engine,
  address: QueueAddress | undefined,
  onNotice: (problem: Problem) => void,
): Promise<Coordinator | undefined> =>
  address && (await import('./coordinator')).Coordinator.start(engine, address, onNotice)
