import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Engine } from '../../engine'
import { startPolling } from '../../polling'
import { classifyBatch } from './classifying'
import { judgeBatch } from './judging'

/** Brings stored items in line with changed filters and rubrics, a batch of each in turn, until none waits. */
export async function catchUp(engine: Engine, signal?: AbortSignal): Promise<void> {
  for (let isBusy = true; isBusy && !signal?.aborted; await nextTurn()) {
    const judged = await judgeBatch(engine)
    isBusy = classifyBatch(engine.store) || judged > 0
  }
}

export const startCurating = (engine: Engine, onFailure: (error: unknown) => void): (() => Promise<void>) =>
  startPolling((signal) => catchUp(engine, signal), onFailure)
