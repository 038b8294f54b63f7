import { runPageTask, type Task, type TaskName, type TaskReply } from './page-tasks'
import { tryWithin } from './time-limit'

const BATCH_MS = 1000

export default runPageTask

/** Runs quick tasks under one time limit. Gives the replies of those that were finished in it. */
export function runBatch(tasks: Task<TaskName>[]): TaskReply<TaskName>[] {
  const replies: TaskReply<TaskName>[] = []
  tryWithin(BATCH_MS, () => {
    for (const task of tasks) replies.push(runPageTask(task))
  })
  return replies
}
