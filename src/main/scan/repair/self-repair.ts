import PQueue from 'p-queue'
import { DAY_MS } from '../../../shared/duration'
import type { Repair } from '../../../shared/monitor'
import { type Problem, problemOf } from '../../../shared/problem'
import { sourceOrThrow } from '../../../shared/source/read'
import { readsFeed, type Source } from '../../../shared/source/types'
import { digest } from '../../extract/digest'
import type { Vigil } from '../../store/repairs'
import type { StoredSource } from '../../store/sources'
import type { Engine } from '../engine'
import type { Health } from '../health'
import { isLoggedOut } from '../login/problems'
import { whileAt } from '../visitor'
import { applyRepair } from './decisions'
import { proposed, repaired } from './problems'
import { workOutRepair } from './propose'
import { releaseStrays, strayProblems } from './strays'
import { waitAfterMs } from './vigil'
import { type Pass, type Watched, watchedPass } from './watched-pass'

interface Outcome extends Health {
  pagesRead: number
}

interface Options {
  refresh?: boolean
  signal?: AbortSignal
}

// A hundred sources may break in one night, and each attempt holds its pages in memory.
const attempts = new PQueue({ concurrency: 3 })

const CALM_MS = DAY_MS
const RESTORED = 'A repair of these rules was undone, so none is applied by itself.'

const flagged = (outcome: Outcome, problems: Problem[]): Outcome =>
  problems.length === 0
    ? outcome
    : {
        ...outcome,
        state: outcome.state === 'ok' ? 'degraded' : outcome.state,
        problems: [...outcome.problems, ...problems],
      }

/** Keeps what an attempt found: as a revision if nothing is in doubt, else as a proposal. */
function settle(engine: Engine, stored: StoredSource, vigil: Vigil, found: Repair): Repair | undefined {
  const { store, now } = engine
  if (vigil.dismissed === digest(found.after)) return undefined
  const isNews = store.repairs.of(stored.key, 'proposed')?.after !== found.after
  const doubts = vigil.areRestored ? [...found.doubts, RESTORED] : found.doubts
  store.repairs.propose(stored.key, { ...found, doubts })
  if (doubts.length === 0) return applyRepair(engine, stored.id, 'scan')
  if (isNews)
    store.log.add(stored.key, now(), {
      level: 'warn',
      kind: 'repair',
      message: `A repair is proposed. ${doubts.join(' ')}`,
    })
  return undefined
}

/** Looks for a repair, and returns it if it was applied. */
async function attempt(engine: Engine, stored: StoredSource, source: Source, watched: Watched, signal?: AbortSignal) {
  const { store, now } = engine
  const { key } = stored
  if (!watched.vigil.trouble) return undefined
  // Asked afresh each time, as the operator may dismiss a proposal meanwhile.
  const vigil = () => store.repairs.vigilOf(key) ?? watched.vigil
  const count = watched.vigil.trouble.attempts + 1
  const trouble = { ...watched.vigil.trouble, attempts: count, nextAttemptMs: now() + waitAfterMs(count) }
  // Counted first, so that an attempt that brings the process down is backed off too.
  whileAt(store, stored, () => store.repairs.keepVigil(key, { ...vigil(), trouble }))
  const found = await attempts.add(() => workOutRepair(engine, stored, signal), { signal }).catch(problemOf)
  signal?.throwIfAborted()
  return whileAt(store, stored, () => {
    if ('after' in found) return settle(engine, store.sources.byKey(key) ?? stored, vigil(), found)
    const areRulesSound = found.code === 'nothing-broken'
    if (areRulesSound) releaseStrays(engine, key, source)
    if (watched.faults.some((code) => !areRulesSound || code !== 'pages-held')) {
      store.log.add(key, now(), { level: 'warn', kind: 'repair', message: `No repair was found. ${found.message}` })
    } else if (areRulesSound) {
      // The site only looks different, and the rules carry on.
      const calm = { trouble: null, earlierAttempts: undefined, excused: trouble.skipped, calmUntilMs: now() + CALM_MS }
      store.repairs.keepVigil(key, { ...vigil(), ...calm })
      store.repairs.drop(key, 'proposed')
    }
    return undefined
  })
}

function isAttemptDue({ health: { state, problems }, vigil, faults }: Watched, nowMs: number): boolean {
  const hasFaults = faults.length > 0
  if (problems.some(isLoggedOut)) return false
  // An outage says nothing of the rules.
  if (!vigil.trouble || state === 'throttled' || (state === 'broken' && !hasFaults)) return false
  return Math.max(vigil.trouble.nextAttemptMs, hasFaults ? 0 : (vigil.calmUntilMs ?? 0)) <= nowMs
}

/** Makes a pass, and where that shows that the site has changed, repairs the rules and makes another. */
export async function withSelfRepair(
  engine: Engine,
  stored: StoredSource,
  source: Source,
  pass: Pass,
  { refresh, signal }: Options,
): Promise<Outcome> {
  const { store, now } = engine
  const first = await watchedPass(engine, stored, source, pass, refresh)
  const repair =
    isAttemptDue(first, now()) && !source.configurators.every(readsFeed)
      ? await attempt(engine, stored, source, first, signal)
      : undefined
  const revised = repair && store.sources.byKey(stored.key)
  if (repair && revised) {
    const rules = sourceOrThrow(revised.text)
    const { health, pagesRead } = await watchedPass(engine, revised, rules, pass, refresh)
    const problems = [repaired(revised.id, repair), ...health.problems]
    return flagged(
      { ...health, problems, pagesRead: first.pagesRead + pagesRead },
      strayProblems(store, revised, rules),
    )
  }
  const proposal = first.vigil.trouble && store.repairs.of(stored.key, 'proposed')
  return flagged({ ...first.health, pagesRead: first.pagesRead }, [
    ...strayProblems(store, stored, source),
    ...(proposal ? [proposed(stored.id, proposal)] : []),
  ])
}
