import { groupBy } from '../../shared/group-by'
import type { MonitorRow } from '../../shared/monitor'
import type { Problem } from '../../shared/problem'

/** The most pressing first. */
const KINDS = ['broken', 'proposed', 'applied', 'degraded', 'throttled'] as const
export type ConcernKind = (typeof KINDS)[number]

/** What would help: new rules, another try, or a change that only the operator can make. */
export type Remedy = 'repair' | 'scan' | 'edit'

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

const NO_MATCH = 'Their rules match nothing. Their sites’ layouts may have changed.'

/** By problem code. Problems with the same sentence here count as one cause. */
const CAUSES: Record<string, { remedy: Remedy; ofMany?: string }> = {
  unreachable: { remedy: 'scan', ofMany: 'Their sites cannot be reached. This machine may have been offline.' },
  'timed-out': { remedy: 'scan', ofMany: 'Their sites did not answer in time.' },
  'cut-off': { remedy: 'scan', ofMany: 'Their sites’ replies were cut off.' },
  'robots-unavailable': { remedy: 'scan', ofMany: 'Their sites’ robots.txt could not be read.' },
  proxy: { remedy: 'scan', ofMany: 'The proxy did not pass on their requests.' },
  certificate: { remedy: 'scan', ofMany: 'Their sites’ certificates are not trusted. Check this machine’s clock.' },
  wall: { remedy: 'scan', ofMany: 'Their sites show a wall in place of articles.' },
  unexpected: { remedy: 'scan' },
  throttled: { remedy: 'edit', ofMany: 'Their sites asked for a rest. Scans go on by themselves after it.' },
  'no-links': { remedy: 'repair', ofMany: NO_MATCH },
  'no-items': { remedy: 'repair', ofMany: NO_MATCH },
  'rule-missed': { remedy: 'repair', ofMany: 'A rule of each misses its field.' },
}

const REPAIRS_OF_MANY: Partial<Record<ConcernKind, string>> = {
  proposed: 'Each has new rules that wait for your word.',
  applied: 'Their sites changed, and their rules were mended.',
}

export const causeOf = ({ state, problems }: MonitorRow): Problem | undefined =>
  problems.find(({ code }) => code === state) ?? problems[0]

export function remedyOf(problem: Problem | undefined): Remedy {
  if (problem?.code !== 'http-status') return CAUSES[problem?.code ?? '']?.remedy ?? 'edit'
  const { status = 0 } = problem
  return status >= 500 ? 'scan' : [404, 410].includes(status) ? 'repair' : 'edit'
}

function kindOf({ state, repair }: MonitorRow): ConcernKind | undefined {
  if (repair && !(repair.status === 'applied' && state === 'broken')) return repair.status
  return KINDS.find((kind) => kind === state)
}

type Single = Concern & { cause: string; ofMany: string | undefined }

function singleOf(source: MonitorRow): Single[] {
  const kind = kindOf(source)
  if (!kind) return []
  const own: Pick<Concern, 'key' | 'kind' | 'sources'> = { key: `source ${source.id}`, kind, sources: [source] }
  const { repair } = source
  if (repair?.status === kind) {
    const ofMany = REPAIRS_OF_MANY[kind]
    return [{ ...own, sentence: repair.finding, since: repair.found, remedy: 'repair', cause: kind, ofMany }]
  }
  const problem = causeOf(source)
  const { code = '', status = '', message = 'Its last scan gave no item.' } = problem ?? {}
  const ofMany = CAUSES[code]?.ofMany
  const cause = `${kind} ${ofMany ?? `${code} ${status}`}`
  return [{ ...own, sentence: message, since: source.since, remedy: remedyOf(problem), cause, ofMany }]
}

const newestFirst = (one: Concern, other: Concern) => (other.since ?? '').localeCompare(one.since ?? '')

function folded([first, ...rest]: Single[]): Concern[] {
  if (!first) return []
  if (rest.length + 1 < FOLDED_FROM) return [first, ...rest]
  const isAlike = rest.every(({ sentence }) => sentence === first.sentence)
  return [
    {
      key: first.cause,
      kind: first.kind,
      remedy: first.remedy,
      sources: [...first.sources, ...rest.flatMap(({ sources }) => sources)],
      sentence: isAlike ? first.sentence : (first.ofMany ?? `For instance: ${first.sentence}`),
      since: rest.at(-1)?.since ?? first.since,
    },
  ]
}

/** Within a kind, what touches most sources comes first, and then the latest news. */
export function concernsOf(sources: MonitorRow[]): Concern[] {
  const byCause = groupBy(sources.flatMap(singleOf).sort(newestFirst), ({ cause }) => cause)
  return [...byCause.values()]
    .flatMap(folded)
    .sort(
      (one, other) =>
        KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind) ||
        other.sources.length - one.sources.length ||
        newestFirst(one, other),
    )
}
