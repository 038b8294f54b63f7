import { Pacer } from './pacing'
import { Robots } from './robots'
import type { WebState } from './types'

/** What is asked before every request. It may be another machine's, so that all who read a site wait in one line. */
export interface Manners {
  pacer: Pick<Pacer, 'run' | 'close'> & { hold(site: string, waitMs: number): number | Promise<number> }
  robots: Pick<Robots, 'rulesOf'>
}

export const ownManners = (state: WebState, now: () => number): Manners => ({
  pacer: new Pacer(state, now),
  robots: new Robots(state, now),
})
