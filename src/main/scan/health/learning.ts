import { targetStructureOf } from '../../../shared/source/script'
import { givesMessages, type Source } from '../../../shared/source/types'
import { digest } from '../../extract/digest'
import type { ConfiguratorNorm, Norm } from '../../store/norms'
import { rulesDigest } from '../role'
import type { Tally, TargetTally } from '../tally'
import { followOutage, learnFailures } from './failures'
import { learnFields, learnFromRereads } from './fields'
import { learnListings } from './listings'
import { learnHabit } from './quiet'
import { lapsesOf, type Sample, sampleOf } from './samples'
import { newWatch } from './watch'
import { isRehearingDue } from './witnesses'

export interface Lesson {
  /** The items with nothing amiss. */
  sound: Sample[]
  /** Stored articles should be read again, to see whether the rules still fit them. */
  wantsWitnesses: boolean
}

const FEWEST_ARTICLES_TO_PROVE = 3

/** What is known of each configurator under today's rules. New rules begin a new normal. */
export function normFor(source: Source, known?: Norm): Norm {
  const unclaimed = [...(known?.configurators ?? [])]
  const configurators = source.configurators.map((each): ConfiguratorNorm => {
    const rules = digest(rulesDigest(source, each), each.path)
    const at = unclaimed.findIndex((norm) => norm.rules === rules)
    const targets = { failed: newWatch(), walled: newWatch(), unlike: newWatch() }
    return (at >= 0 && unclaimed.splice(at, 1)[0]) || { rules, fields: {}, targets, listings: {}, witnesses: [] }
  })
  return { days: [], ...known, configurators }
}

function learnConfigurator(
  norm: ConfiguratorNorm,
  seen: TargetTally,
  lastDepth: number,
  isStored: (url: string) => boolean,
  nowMs: number,
): Lesson {
  const { showings, rereads, failures } = seen
  const isRelaid = learnListings(norm, showings, { nowMs, caught: seen.samples.length, lastDepth, isStored })
  norm.isRelaid ||= isRelaid
  // New rules are judged by whatever they read. After that, an item that is read on every scan counts once.
  const isFirst = !norm.fields.title
  const again = isFirst ? rereads.map(({ reading, url, article }) => sampleOf(reading, url, article)) : []
  const samples = [...seen.samples, ...again].reverse()

  learnFailures(
    norm,
    failures,
    samples.filter(({ articleKey }) => articleKey !== undefined).length + (isFirst ? seen.standingCount : 0),
    nowMs,
  )
  const { sound, isSuspect } = learnFields(norm, samples, nowMs)
  const comparable = isFirst ? [] : rereads.filter(({ isByTheseRules }) => isByTheseRules)
  const least = comparable.some(({ article }) => article) ? FEWEST_ARTICLES_TO_PROVE : 1
  const lapses = comparable.map(({ before, reading, url }) =>
    lapsesOf(before, reading, { url, nowMs, isWitness: false }),
  )
  learnFromRereads(norm, lapses, { least, isWitness: false }, nowMs)
  if (samples.length > 0) norm.isRelaid = undefined

  const isBlank = failures.some(({ role, problem }) => role === 'article' && problem.code === 'empty-page')
  const isUp = showings.length > 0
  return {
    sound,
    wantsWitnesses: isUp && (isRelaid || isSuspect || isBlank || isRehearingDue(norm, samples.length > 0, nowMs)),
  }
}

/** Adds one walk to a source's normal. */
export function learn(
  norm: Norm,
  source: Source,
  tally: Tally,
  isStored: (url: string) => boolean,
  nowMs: number,
): Lesson[] {
  const failures = tally.targets.flatMap((each) => each.failures)
  followOutage(norm, failures, nowMs)
  learnHabit(
    norm,
    tally.targets.flatMap(({ samples }) => samples),
    nowMs,
  )
  // A new link that fails is news all the same.
  if (failures.some(({ role }) => role === 'article')) norm.lastNewsMs = nowMs
  return source.configurators.flatMap((each, at) => {
    const [own, seen] = [norm.configurators[at], tally.targets[at]]
    const lastDepth = each.path.length - (givesMessages(targetStructureOf(each)) ? 1 : 2)
    return own && seen ? [learnConfigurator(own, seen, lastDepth, isStored, nowMs)] : []
  })
}
