import type { Sighting } from './find'

const STRENGTHS = { hint: 0, partial: 1, full: 2 }

const isDate = ({ result }: Sighting) => result.ok || result.reason !== 'not-a-date'
const isRelative = ({ result }: Sighting) => result.ok && result.isRelative
const isoOf = ({ result }: Sighting) => (result.ok ? result.iso : undefined)

/** Spanish "mar 5 abr" starts with a Tuesday, not with March. */
function isWeekdayOf({ start, strength }: Sighting, other: Sighting): boolean {
  const { words, tokens } = other.cursor
  const isLater = other.start > start && other.strength === strength && !isRelative(other)
  return isLater && words.months.at(tokens, start) !== undefined && words.weekdays.at(tokens, start) !== undefined
}

/** Of readings that share words, the one that explains more comes first. Ties keep the order of the languages. */
function byMerit(a: Sighting, b: Sighting): number {
  return (
    STRENGTHS[b.strength] - STRENGTHS[a.strength] ||
    Number(isRelative(a)) - Number(isRelative(b)) ||
    a.start - b.start ||
    b.end - a.end
  )
}

/** "Listopada" is November in Polish and October in Croatian. If the dot after the day does not tell, nothing does. */
function settleGuesses(best: Sighting, overlapping: Sighting[]): Sighting | undefined {
  if (!best.cursor.isGuess) return best
  const rivals = overlapping.filter((other) => other.start === best.start && other.end === best.end && isDate(other))
  const agree = (list: Sighting[]) => new Set(list.map(isoOf)).size === 1
  if (agree(rivals)) return best
  const hasDot = best.cursor.tokens[best.start + 1]?.text === '.'
  const fitting = rivals.filter(({ cursor }) => cursor.words.hasDottedDay === hasDot)
  return !isRelative(best) && agree(fitting) ? fitting[0] : undefined
}

/** The first date of a passage, among what was sighted in one or more languages. */
export function chooseFirst(sightings: Sighting[]): Sighting | undefined {
  const firm = sightings.filter(({ strength }) => strength !== 'hint')
  let rest = (firm.length > 0 ? firm : sightings).toSorted((a, b) => a.start - b.start)
  for (let first = rest[0]; first; first = rest[0]) {
    const { end } = first
    const overlapping = rest.filter(({ start }) => start < end)
    const [best = first] = overlapping
      .filter((one) => !overlapping.some((other) => isWeekdayOf(one, other)))
      .sort(byMerit)
    const chosen = isDate(best) ? settleGuesses(best, overlapping) : undefined
    if (chosen) return chosen
    rest = rest.filter(({ start }) => start >= Math.max(end, best.end))
  }
  return undefined
}
