import { counted } from '../../../shared/counted'
import { decoded } from '../../extract/address'
import { DAY_AND_HALF_MS, isEssential } from '../../learn/repair/agreement'
import { dateMsOf, type Entry, fitOf } from '../../learn/repair/fit'
import type { Known } from '../../learn/repair/known'
import type { Relearned } from '../../learn/repair/structure'
import { pageKey } from '../../learn/suggest/addresses'
import { isSentHome } from './listing'
import type { Route } from './route'

export interface Evidence {
  /** The old start address. */
  start: string
  route: Route
  /** The articles or messages that the new rules reach. */
  entries: Entry[]
  relearned: Relearned
  known: Known[]
}

const LEAST_REPRODUCED_SHARE = 2 / 3
const NAMES: Record<string, string> = { title: 'title', published: 'date', content: 'text' }

const essentialsOf = ({ fields }: Relearned) => fields.filter(({ field, checked }) => isEssential(field) && checked > 0)

/** What was checked, as a sentence. */
export function proofOf({ relearned }: Evidence): string[] {
  const tallies = essentialsOf(relearned).map(
    ({ field, checked, reproduced }) => `${reproduced} of ${counted(checked, `${NAMES[field.name]}`)}`,
  )
  return tallies.length > 0
    ? [
        `On stored items that they did not learn from, the new rules got ${new Intl.ListFormat('en-GB').format(tallies)} right.`,
      ]
    : []
}

function fieldDoubts({ relearned }: Evidence): string[] {
  const checked = essentialsOf(relearned)
  if (!checked.some(({ field }) => field.core !== 'published'))
    return ['No stored item was found on the site, so nothing could check the new rules.']
  return checked
    .filter(({ checked, reproduced }) => reproduced < checked * LEAST_REPRODUCED_SHARE)
    .map(
      ({ field, checked, reproduced }) =>
        `The ${NAMES[field.name]} differs from the stored one in ${checked - reproduced} of ${counted(checked, 'item')}.`,
    )
}

/** The list with what its pages themselves have shown: which of them are known, and their dates. */
function confirmed({ entries, relearned: { read } }: Evidence): Entry[] {
  if (entries === read) return entries
  const byKey = new Map(read.map((entry) => [pageKey(entry.url), entry]))
  return entries.map((entry) => {
    const seen = byKey.get(pageKey(entry.url))
    return { ...entry, rank: seen?.rank ?? entry.rank, dateMs: seen?.dateMs ?? entry.dateMs }
  })
}

function pathDoubts(evidence: Evidence): string[] {
  const { start, route, relearned, known } = evidence
  const entries = confirmed(evidence)
  const [place] = route.places
  const { knownCount, foreign, isWider, isGappy } = fitOf(entries, known)
  const ranks = new Set(entries.map(({ rank }) => rank))
  const newestMs = dateMsOf(known[0])
  const hasNews = entries.some(
    ({ rank, dateMs = Number.NaN }) => rank === undefined && dateMs > newestMs - DAY_AND_HALF_MS,
  )
  const isDated = !Number.isNaN(newestMs) && entries.some(({ dateMs }) => dateMs !== undefined)
  // Known items that the path does not reach, though they are still on the site.
  const skipped = relearned.read.flatMap(({ rank }) => (rank === undefined || ranks.has(rank) ? [] : rank))
  const skipsRecent = isGappy ? !hasNews || skipped.some((rank) => rank < knownCount) : !hasNews && skipped.includes(0)
  const isStale = knownCount > 0 ? skipsRecent : isDated ? !hasNews : !!route.start
  const isBroader = !!place && route.steps.length <= 1 && isSentHome(start, place)
  const isUnproven = isBroader ? knownCount < 2 || foreign.length >= knownCount / 2 : !!route.start && knownCount === 0
  return [
    isStale && 'The path may not reach the site’s newest articles: it skips the latest stored ones.',
    isWider && `The path may take more of the site than the source did, such as ${decoded(foreign[0] ?? '')}.`,
    isUnproven && !isWider && 'Too few stored items are in the new list to show that it is the same one.',
  ].filter((doubt) => doubt !== false)
}

/** Why new rules should not be applied without a look. */
export const doubtsOf = (evidence: Evidence): string[] => [...fieldDoubts(evidence), ...pathDoubts(evidence)]
