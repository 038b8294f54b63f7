import type { Problem } from '../../../shared/problem'
import type { QueueAddress } from './address'
import { type Card, VERSION } from './protocol'

export const noWorker = ({ shown }: QueueAddress, needsBrowser: boolean): Problem => ({
  code: needsBrowser ? 'no-browser-worker' : 'no-worker',
  message: `Waiting for a worker${needsBrowser ? ' with a browser' : ''} on ${shown}.`,
  fix: `Run “feedwright worker --queue ${shown}”${needsBrowser ? ' on a machine with Chrome, Edge or Chromium' : ''}.`,
})

export const otherVersion = ({ role, name, version }: Card): Problem => ({
  code: 'other-version',
  message:
    role === 'worker'
      ? `Worker ${name} is refused: it runs version ${version}, and this coordinator ${VERSION}.`
      : `This worker is refused: it runs version ${VERSION}, and coordinator ${name} ${version}.`,
  fix: 'Install the same build of Feedwright on both.',
})

export const LOST_IN_LOGIN: Problem = {
  code: 'worker-lost',
  message: 'The worker that was logging in was lost.',
  fix: 'Scan the source to try again now.',
}

/** Tells of each problem once, for as long as it lasts. */
export class Notices {
  private told = new Set<string>()

  constructor(private readonly onNotice: (problem: Problem) => void) {}

  tell(current: (Problem | null)[]): void {
    const problems = current.filter((problem) => problem !== null)
    for (const problem of problems) if (!this.told.has(problem.message)) this.onNotice(problem)
    this.told = new Set(problems.map(({ message }) => message))
  }
}
