import { groupBy } from '../../shared/group-by'
import type { MonitorRow, Remedy } from '../../shared/monitor'
import { type Problem, placedMessage } from '../../shared/problem'

/** The most pressing first. */
const KINDS = ['broken', 'proposed', 'degraded', 'applied', 'throttled'] as const
type ConcernKind = (typeof KINDS)[number]

/** Sources that the table can be narrowed to, and what they have in common. */
export interface Fold {
  key: string
  sources: MonitorRow[]
  sentence: string
}

/** An entry of the list of what needs attention: one source, or many with one cause. */
export interface Concern extends Fold {
  kind: ConcernKind
  sources: [MonitorRow, ...MonitorRow[]]
  since: string | null
  remedy: Remedy
}

/** From this many on, sources with one cause are one entry. */
const FOLDED_FROM = 4
/** Of many sites a few are always down. With this share of them out of reach, the cause may be at our end. */
const OFFLINE_SHARE = 1 / 4

const NO_ITEM: Problem = { code: 'no-items', message: 'Its last scan gave no item.', fix: '' }

const OF_REPAIR = { proposed: 'New rules wait for your word.', applied: 'The site changed, and new rules are in use.' }

/** What is said of many sources whose own sentences differ, by their cause. */
const OF_MANY: Record<string, string> = {
  proposed: 'Each has new rules that wait for your word.',
  applied: 'Their sites changed, and their rules were mended.',
  repair: 'Their rules no longer fit their sites.',
  down: 'Their sites are down or cannot be reached. Scans keep trying.',
  offline: 'Their sites cannot be reached. This machine may have been offline.',
  'consent-wall': 'Their sites ask for consent.',
  'login-wall': 'Their sites ask for a login or a subscription.',
  'bot-challenge': 'Their sites show a check against robots.',
  proxy: 'The proxy did not pass on their requests.',
  certificate: 'Their sites’ certificates are not trusted. Check this machine’s clock.',
  throttled: 'Their sites asked for a rest. Scans go on by themselves after it.',
}

/** Without those that only announce a repair, which the Monitor shows in its own way. */
export const ownProblems = (problems: Problem[]): Problem[] =>
  problems.filter(({ code }) => code !== 'repaired' && code !== 'repair-proposed')

const isUnreached = ({ code }: Pick<Problem, 'code'>) => code === 'unreachable'

type Single = Concern & { cause: string }

/** These need the operator, though another try may help. */
const OF_THIS_MACHINE = ['proxy', 'unexpected']

function causeOf({ code, status }: Problem, remedy: Remedy, isOffline: boolean): string {
  if (remedy === 'repair') return remedy
  if (remedy === 'scan' && !OF_THIS_MACHINE.includes(code))
    return isOffline && isUnreached({ code }) ? 'offline' : 'down'
  return code === 'http-status' ? `${code} ${status}` : code
}

function ofFault(source: MonitorRow, isOffline: boolean): Single[] {
  const { id, start, state, since, repair, remedy } = source
  const kind = KINDS.find((each) => each === state)
  // A proposal answers the fault. A repair that was applied has not, if there is one still.
  if (!kind || repair?.status === 'proposed') return []
  const problems = ownProblems(source.problems)
  const problem = problems.find(({ code }) => code === state) ?? problems[0] ?? NO_ITEM
  const [sentence, cause] = [placedMessage(problem, start), causeOf(problem, remedy, isOffline)]
  return [{ key: `source ${id}`, kind, sources: [source], since, remedy, sentence, cause }]
}

function ofRepair(source: MonitorRow): Single[] {
  const { id, state, repair, remedy } = source
  if (!repair || (repair.status === 'applied' && state === 'broken')) return []
  const { status: kind, found: since, finding } = repair
  const sentence = `${OF_REPAIR[kind]} ${finding}`
  return [{ key: `repair ${id}`, kind, sources: [source], since, remedy, sentence, cause: kind }]
}

const foldKeyOf = ({ kind, cause }: Single) => `${kind} ${cause}`

const newestFirst = (one: Concern, other: Concern) => (other.since ?? '').localeCompare(one.since ?? '')

function folded([first, ...rest]: Single[]): Concern[] {
  if (!first) return []
  if (rest.length + 1 < FOLDED_FROM) return [first, ...rest]
  const isAlike = rest.every(({ sentence }) => sentence === first.sentence)
  return [
    {
      key: foldKeyOf(first),
      kind: first.kind,
      remedy: first.remedy,
      sources: [...first.sources, ...rest.flatMap(({ sources }) => sources)],
      sentence: isAlike ? first.sentence : (OF_MANY[first.cause] ?? `For instance: ${first.sentence}`),
      since: rest.at(-1)?.since ?? first.since,
    },
  ]
}

/** Within a kind, what touches most sources comes first, and then the latest news. */
export function concernsOf(sources: MonitorRow[]): Concern[] {
  const scanned = sources.filter(({ state }) => state !== 'paused')
  const isOffline =
    scanned.filter(({ problems }) => problems.some(isUnreached)).length >= scanned.length * OFFLINE_SHARE
  const singles = sources.flatMap((source) => [...ofFault(source, isOffline), ...ofRepair(source)])
  const byCause = groupBy(singles.sort(newestFirst), foldKeyOf)
  return [...byCause.values()]
    .flatMap(folded)
    .sort(
      (one, other) =>
        KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind) ||
        other.sources.length - one.sources.length ||
        newestFirst(one, other),
    )
}

/** They need nobody, so they are no entry of the list. */
export const quietOf = (sources: MonitorRow[]): Fold => ({
  key: 'quiet',
  sources: sources.filter(({ state, problems }) => state === 'ok' && problems.some(({ code }) => code === 'quiet')),
  sentence: 'Their rules fit, but nothing new has appeared for unusually long.',
})
