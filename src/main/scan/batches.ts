import { setImmediate as nextTurn } from 'node:timers/promises'

/** A batch's pages are stored in one turn of the event loop, and the API waits meanwhile. */
const MOST_IN_BATCH = 8

interface Waiting<Task, Reply> {
  task: Task
  resolve(reply: Reply | Promise<Reply>): void
}

export interface Runners<Task, Reply> {
  /** May answer only the first of its tasks. */
  together(tasks: Task[]): Promise<Reply[]>
  alone(task: Task): Promise<Reply>
}

/** Runs one batch at a time, of the tasks that came during the last. A task that its batch leaves undone runs alone. */
export function inBatches<Task, Reply>({ together, alone }: Runners<Task, Reply>): (task: Task) => Promise<Reply> {
  const waiting: Waiting<Task, Reply>[] = []
  let isRunning = false

  async function runAll(): Promise<void> {
    isRunning = true
    while (waiting.length > 0) {
      const batch = waiting.splice(0, MOST_IN_BATCH)
      // Whatever failed the batch fails again, and then only for the task that caused it.
      const replies = await together(batch.map(({ task }) => task)).catch((): Reply[] => [])
      // A port hands over message after message, and would let nothing else in until no task was left.
      await nextTurn()
      for (const [at, { task, resolve }] of batch.entries()) resolve(replies[at] ?? alone(task))
    }
    isRunning = false
  }

  return (task) =>
    new Promise((resolve) => {
      waiting.push({ task, resolve })
      if (!isRunning) void runAll()
    })
}
