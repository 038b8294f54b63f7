import { availableParallelism } from 'node:os'
import { ProblemError } from '../../shared/problem'
import type { Study, StudyInput, Unidentified } from './archive/study'
import { inBatches } from './batches'
import { tuneV8 } from './heap'
import type { Task, TaskInput, TaskName, TaskOutput, TaskReply } from './page-tasks'
import { startWorkers } from './workers'

export interface Pool {
  /** Rejects with a ProblemError where the page or the rules are at fault. */
  run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>>
  /** The intake's work, in a thread of its own, so that only one holds its dictionaries. */
  study(input: StudyInput): Promise<Study[]>
  identify(items: Unidentified[]): Promise<(string | null)[]>
  close(): Promise<void>
}

const IDLE_MS = 60_000
/** Left to itself, each thread takes 48 MB for its new objects. Most pages' trees need less, and a study's much less. */
const PAGE_YOUNG_MB = 24
const STUDY_YOUNG_MB = 12
const LARGE_PAGE_BYTES = 2 * 1024 * 1024
const LARGE_PAGE_IDLE_MS = 2000

export function outputOf<Name extends TaskName>(reply: TaskReply<Name>): TaskOutput<Name> {
  if ('problem' in reply) throw new ProblemError(reply.problem, reply.kind)
  return reply.output
}

/** The size of a task's largest page. */
function pageBytesOf({ input }: Task<TaskName>): number {
  if ('bytes' in input) return input.bytes.body.length
  const sizes = Object.values(input)
    .flat()
    .map((each) => (each?.body instanceof Uint8Array ? each.body.length : 0))
  return sizes.reduce((most, size) => Math.max(most, size), 0)
}

/** Worker threads that start on demand and stop when idle. */
export function createPool(): Pool {
  tuneV8()
  // At least two, so that one runaway pattern does not hold up every other page.
  const maxThreads = Math.max(2, Math.min(4, availableParallelism()))
  const workers = startWorkers('page-worker.js', { maxThreads, idleMs: IDLE_MS, youngMb: PAGE_YOUNG_MB })
  // A page can take 50 times its size, so large ones go one at a time, to a worker that soon gives its memory back.
  const largePageWorker = startWorkers('page-worker.js', { maxThreads: 1, idleMs: LARGE_PAGE_IDLE_MS })
  const studyWorker = startWorkers('study-worker.js', { maxThreads: 1, idleMs: IDLE_MS, youngMb: STUDY_YOUNG_MB })
  const alone = (task: Task<TaskName>): Promise<TaskReply<TaskName>> => workers.run(task)
  // One worker keeps up with a scan's downloads, and each further one would load and optimise the same code again.
  const batched = inBatches({ together: (tasks) => workers.run(tasks, { name: 'runBatch' }), alone })

  function replyTo(task: Task<TaskName>): Promise<TaskReply<TaskName>> {
    if (pageBytesOf(task) > LARGE_PAGE_BYTES) return largePageWorker.run(task)
    return task.name === 'listing' || task.name === 'target' ? batched(task) : alone(task)
  }

  return {
    run: async (name, input) => outputOf((await replyTo({ name, input })) as TaskReply<typeof name>),
    study: (input) => studyWorker.run(input),
    identify: (items) => studyWorker.run(items, { name: 'identify' }),
    close: async () => void (await Promise.all([workers.destroy(), largePageWorker.destroy(), studyWorker.destroy()])),
  }
}
