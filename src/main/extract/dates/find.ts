import { noteClock, readClock } from './clock'
import type { Cursor } from './cursor'
import { readNamedDate } from './named'
import { readNumericDate } from './numeric'
import { readBareClock, readRelativeDate } from './relative'
import type { Reading } from './types'

/** A reading, with the tokens that it covers and the cursor that made it. */
export interface Sighting extends Reading {
  start: number
  end: number
  cursor: Cursor
}

// Only the first date is wanted; the rest are there in case it proves impossible.
const MOST_SIGHTINGS = 20
const READERS = [readNumericDate, readNamedDate, readRelativeDate]

/** The digits after the mark in 14:30, 4.5 or 1,200 start nothing. */
function continuesNumber({ tokens, index, token, isAttached }: Cursor): boolean {
  const [number, mark] = [tokens[index - 2], tokens[index - 1]]
  if (token?.kind !== 'number' || !isAttached || number?.kind !== 'number' || number.end !== mark?.start) return false
  return mark.text === ':' || mark.text === '.' || (mark.text === ',' && token.text.length === 3)
}

/** What reads as a date in the cursor's language, overlaps included. */
export function findDates(cursor: Cursor): Sighting[] {
  const sightings: Sighting[] = []
  for (let start = 0; start < cursor.tokens.length && sightings.length < MOST_SIGHTINGS; start++) {
    cursor.index = start
    if (cursor.token?.kind === 'mark' || continuesNumber(cursor)) continue
    const note = (reading?: Reading) => reading && sightings.push({ ...reading, start, end: cursor.index, cursor })
    const count = sightings.length
    for (const read of READERS) cursor.peek(() => note(read(cursor)))
    if (sightings.slice(count).some(({ strength }) => strength !== 'hint')) continue
    const clock = readClock(cursor)
    if (!clock) continue
    note(readBareClock(cursor, start, clock))
    noteClock(cursor, clock)
    start = cursor.index - 1
  }
  return sightings
}
