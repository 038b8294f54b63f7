import PQueue from 'p-queue'
import type { Repair } from '../../../shared/monitor'
import { type Problem, problemOf } from '../../../shared/problem'
import { sourceOrThrow } from '../../../shared/source/read'
import type { Source } from '../../../shared/source/types'
import { digest } from '../../extract/digest'
import type { Vigil } from '../../store/repairs'
import type { StoredSource } from '../../store/sources'
import type { Engine } from '../engine'
import { type Health, suggestsRedesign } from '../health'
import { SourceChanged } from '../visitor'
import { applyRepair, rulesOf } from './decisions'
import { watchingLook } from './look'
import { proposed, repaired } from './problems'
import { workOutRepair } from './propose'
import { holdStrays } from './strays'
import { vigilAfter, waitAfterMs } from './vigil'

interface Outcome extends Health {
  pagesRead: number
}

/** Walks a source's paths once and judges the walk. `isListed` tells the pages that its listings linked to. */
type Pass = (
  engine: Engine,
  stored: StoredSource,
  source: Source,
) => Promise<Outcome & { isListed(key: string): boolean }>

interface Options {
  refresh?: boolean
  signal?: AbortSignal
}

// A hundred sources may break in one night, and each attempt holds its pages in memory.
const attempts = new PQueue({ concurrency: 3 })

const CALM_MS = 24 * 60 * 60 * 1000
const RECENT_COUNT = 10
const RESTORED = 'A repair of these rules was undone, so none is applied by itself.'

const flagged = (outcome: Outcome, problems: Problem[]): Outcome =>
  problems.length === 0
    ? outcome
    : {
        ...outcome,
        state: outcome.state === 'ok' ? 'degraded' : outcome.state,
        problems: [...outcome.problems, ...problems],
      }

/** A pass, and what it shows of the site. */
async function watched(
  engine: Engine,
  stored: StoredSource,
  source: Source,
  pass: Pass,
  { refresh, isRepaired }: Options & { isRepaired?: boolean },
) {
  const { store } = engine
  const sighting = { rules: rulesOf(source), look: [] as number[], startedMs: engine.now() }
  const web = watchingLook(engine.web, source, (look) => Object.assign(sighting, { look }))
  const { isListed, ...walked } = await pass({ ...engine, web }, stored, source)
  const old = store.repairs.vigilOf(stored.key)
  // What the operator's new rules or a refresh find is what was asked for.
  const outcome = flagged(
    walked,
    (isRepaired || old?.rules === sighting.rules) && !refresh ? holdStrays(engine, stored.key, source) : [],
  )
  const faults = [...new Set(outcome.problems.filter((problem) => suggestsRedesign([problem])).map(({ code }) => code))]
  const [newest, ...older] = store.itemsOf(stored.key).latestPages(RECENT_COUNT)
  const skipped = newest && !isListed(newest) && older.some(isListed) ? newest : undefined
  const vigil = vigilAfter(old, { ...sighting, faults, skipped })
  if (JSON.stringify(vigil) !== JSON.stringify(old)) {
    store.transaction(() => {
      store.repairs.keepVigil(stored.key, vigil)
      if (old?.trouble && !vigil.trouble && store.repairs.of(stored.key)?.status === 'proposed')
        store.repairs.drop(stored.key)
    })
  }
  return { outcome, vigil, hasFaults: faults.some((code) => !vigil.bornWith.includes(code)) }
}

/** Keeps what an attempt found: as a revision if nothing is in doubt, else as a proposal. */
function settle(engine: Engine, stored: StoredSource, vigil: Vigil, found: Repair): Repair | undefined {
  const { store, now } = engine
  if (vigil.dismissed === digest(found.after)) return undefined
  const isNews = store.repairs.of(stored.key)?.after !== found.after
  const doubts = vigil.areRestored ? [...found.doubts, RESTORED] : found.doubts
  store.repairs.keep(stored.key, { ...found, doubts })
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
async function attempt(engine: Engine, stored: StoredSource, vigil: Vigil, hasFaults: boolean, signal?: AbortSignal) {
  const { store, now } = engine
  if (!vigil.trouble) return undefined
  const count = vigil.trouble.attempts + 1
  const trouble = { ...vigil.trouble, attempts: count, nextAttemptMs: now() + waitAfterMs(count) }
  // Counted first, so that an attempt that brings the process down is backed off too.
  store.repairs.keepVigil(stored.key, { ...vigil, trouble })
  const found = await attempts.add(() => workOutRepair(engine, stored, signal), { signal }).catch(problemOf)
  signal?.throwIfAborted()
  return store.transaction(() => {
    if (!store.sources.isAt(stored.key, stored.revision)) throw new SourceChanged()
    const current = store.sources.byKey(stored.key) ?? stored
    if ('after' in found) return settle(engine, current, store.repairs.vigilOf(stored.key) ?? vigil, found)
    if (hasFaults) {
      store.log.add(stored.key, now(), {
        level: 'warn',
        kind: 'repair',
        message: `No repair was found. ${found.message}`,
      })
    } else if (found.code === 'nothing-broken') {
      // The site only looks different, and the rules carry on.
      store.repairs.keepVigil(stored.key, {
        ...vigil,
        trouble: null,
        excused: trouble.skipped,
        calmUntilMs: now() + CALM_MS,
      })
    }
    return undefined
  })
}

/** Makes a pass, and where that shows that the site has changed, repairs the rules and makes another. */
export async function withSelfRepair(
  engine: Engine,
  stored: StoredSource,
  source: Source,
  pass: Pass,
  options: Options,
): Promise<Outcome> {
  const { store, now } = engine
  const { outcome, vigil, hasFaults } = await watched(engine, stored, source, pass, options)
  const isDue =
    !!vigil.trouble && Math.max(vigil.trouble.nextAttemptMs, hasFaults ? 0 : (vigil.calmUntilMs ?? 0)) <= now()
  // An outage says nothing of the rules.
  const isReadable = outcome.state !== 'throttled' && (hasFaults || outcome.state !== 'broken')
  const repair = isDue && isReadable ? await attempt(engine, stored, vigil, hasFaults, options.signal) : undefined
  const revised = repair && store.sources.byKey(stored.key)
  if (repair && revised) {
    const second = (await watched(engine, revised, sourceOrThrow(revised.text), pass, { ...options, isRepaired: true }))
      .outcome
    return {
      ...second,
      pagesRead: outcome.pagesRead + second.pagesRead,
      problems: [repaired(revised.id, repair), ...second.problems],
    }
  }
  const proposal = vigil.trouble && store.repairs.of(stored.key)
  return proposal?.status === 'proposed' ? flagged(outcome, [proposed(stored.id, proposal)]) : outcome
}
