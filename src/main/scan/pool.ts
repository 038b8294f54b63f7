import { availableParallelism } from 'node:os'
import PQueue from 'p-queue'
import { Piscina } from 'piscina'
import { ProblemError } from '../../shared/problem'
import { inBatches } from './batches'
import { expectShortLivedTrees } from './heap'
import type { Task, TaskInput, TaskName, TaskOutput, TaskReply } from './page-tasks'

export interface Pool {
  /** Rejects with a ProblemError where the page or the rules are at fault. */
  run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>>
  close(): Promise<void>
}

const IDLE_MS = 60_000
const LARGE_PAGE_BYTES = 2 * 1024 * 1024

export function outputOf<Name extends TaskName>(reply: TaskReply<Name>): TaskOutput<Name> {
  if ('problem' in reply) throw new ProblemError(reply.problem)
  return reply.output
}

const pageBytesOf = ({ input }: Task<TaskName>): number => ('bytes' in input ? input.bytes.body.length : 0)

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
  const alone = (task: Task<TaskName>): Promise<TaskReply<TaskName>> => workers.run(task)
  // One worker keeps up with a scan's downloads, and each further one would load and optimise the same code again.
  const batched = inBatches({ together: (tasks) => workers.run(tasks, { name: 'runBatch' }), alone })
  // A tree can take 50 times the memory of its page.
  const largePages = new PQueue({ concurrency: 1 })

  function replyTo(task: Task<TaskName>): Promise<TaskReply<TaskName>> {
    if (pageBytesOf(task) > LARGE_PAGE_BYTES) return largePages.add(() => alone(task))
    return task.name === 'listing' || task.name === 'target' ? batched(task) : alone(task)
  }

  return {
    run: async (name, input) => outputOf((await replyTo({ name, input })) as TaskReply<typeof name>),
    close: () => workers.destroy(),
  }
}
