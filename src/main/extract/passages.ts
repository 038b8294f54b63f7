import { squeezed } from '../page/text'

const PIECE_LENGTH = 16
const LONGEST_PART = 30_000
const LONGEST_WHOLE = 300_000

/** How much of `part` stands in `whole` letter for letter, from 0 to 1, whatever the spacing and the punctuation. */
export function passageShare(part: string | null | undefined, whole: string | null | undefined): number {
  const sought = squeezed(part?.slice(0, LONGEST_PART))
  const text = squeezed(whole?.slice(0, LONGEST_WHOLE))
  if (sought.length <= PIECE_LENGTH) return Number(sought !== '' && text.includes(sought))
  const missing = new Set<string>()
  for (let at = 0; at < sought.length; at += PIECE_LENGTH) {
    const start = Math.min(at, sought.length - PIECE_LENGTH)
    missing.add(sought.slice(start, start + PIECE_LENGTH))
  }
  const count = missing.size
  for (let at = 0; at + PIECE_LENGTH <= text.length && missing.size > 0; at++)
    missing.delete(text.slice(at, at + PIECE_LENGTH))
  return 1 - missing.size / count
}
