import type { Problem } from '../../shared/problem'

const isSame = (one: Problem, other: Problem) =>
  one.message === other.message && (!one.url || !other.url || one.url === other.url)

/** One fault may reach the page on view, the sample and the last scan alike. It is told in the first of these only. */
export const untold = (problems: Problem[], told: Problem[]): Problem[] =>
  problems.filter((problem) => !told.some((each) => isSame(each, problem)))
