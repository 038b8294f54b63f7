import { availableParallelism } from 'node:os'
import { Piscina } from 'piscina'
import { ProblemError } from '../../shared/problem'
import { expectShortLivedTrees } from './heap'
import type { TaskInput, TaskName, TaskOutput, TaskReply } from './page-tasks'

export interface Pool {
  /** Rejects with a ProblemError where the page or the rules are at fault. */
  run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>>
  close(): Promise<void>
}

const IDLE_MS = 60_000

export function outputOf<Name extends TaskName>(reply: TaskReply<Name>): TaskOutput<Name> {
  if ('problem' in reply) throw new ProblemError(reply.problem)
  return reply.output
}

/** Worker threads that start on demand and stop when idle. */
export function createPool(): Pool {
  expectShortLivedTrees()
  const workers = new Piscina({
    // Built beside this module.
    filename: new URL(/* @vite-ignore */ './page-worker.js', import.meta.url).href,
    minThreads: 0,
    // At least two, so that one runaway pattern does not hold up every other page.
    maxThreads: Math.max(2, Math.min(4, availableParallelism())),
    idleTimeout: IDLE_MS,
  })
  return {
    run: async (name, input) => outputOf<typeof name>(await workers.run({ name, input })),
    close: () => workers.destroy(),
  }
}
