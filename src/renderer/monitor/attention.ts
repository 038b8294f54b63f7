import { groupBy } from '../../shared/group-by'
import type { MonitorRow, Remedy } from '../../shared/monitor'
import type { Problem } from '../../shared/problem'

/** The most pressing first. */
const KINDS = ['broken', 'proposed', 'applied', 'degraded', 'throttled'] as const
export type ConcernKind = (typeof KINDS)[number]

/** An entry of the list of what needs attention: one source, or many with one cause. */
export interface Concern {
  key: string
  kind: ConcernKind
  sources: [MonitorRow, ...MonitorRow[]]
  sentence: string
  since: string | null
  remedy: Remedy
}

/** From this many on, sources with one cause are one entry. */
const FOLDED_FROM = 4

const OF_REPAIR = { proposed: 'New rules wait for your word.', applied: 'The site changed, and new rules are in use.' }

/** What is said of many sources whose own sentences differ, by their cause. */
const OF_MANY: Record<string, string> = {
  proposed: 'Each has new rules that wait for your word.',
  applied: 'Their sites changed, and their rules were mended.',
  repair: 'Their rules no longer fit their sites.',
  unreachable: 'Their sites cannot be reached. This machine may have been offline.',
  'timed-out': 'Their sites did not answer in time.',
  proxy: 'The proxy did not pass on their requests.',
  certificate: 'Their sites’ certificates are not trusted. Check this machine’s clock.',
  throttled: 'Their sites asked for a rest. Scans go on by themselves after it.',
}

/** Without those that only announce a repair, which the Monitor shows in its own way. */
export const ownProblems = (problems: Problem[]): Problem[] =>
  problems.filter(({ code }) => code !== 'repaired' && code !== 'repair-proposed')

function kindOf({ state, repair }: MonitorRow): ConcernKind | undefined {
  if (repair && !(repair.status === 'applied' && state === 'broken')) return repair.status
  return KINDS.find((kind) => kind === state)
}

type Single = Concern & { cause: string }

function singleOf(source: MonitorRow): Single[] {
  const { id, state, since, repair, remedy } = source
  const kind = kindOf(source)
  if (!kind) return []
  const own: Omit<Concern, 'sentence'> = { key: `source ${id}`, kind, sources: [source], since, remedy }
  if (repair?.status === kind)
    return [{ ...own, sentence: `${OF_REPAIR[repair.status]} ${repair.finding}`, since: repair.found, cause: kind }]
  const problems = ownProblems(source.problems)
  const problem = problems.find(({ code }) => code === state) ?? problems[0]
  const cause = remedy === 'repair' ? remedy : `${problem?.code}${problem?.status ?? ''}`
  return [{ ...own, sentence: problem?.message ?? 'Its last scan gave no item.', cause }]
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
  const byCause = groupBy(sources.flatMap(singleOf).sort(newestFirst), foldKeyOf)
  return [...byCause.values()]
    .flatMap(folded)
    .sort(
      (one, other) =>
        KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind) ||
        other.sources.length - one.sources.length ||
        newestFirst(one, other),
    )
}
