import type { Marked } from '../../../shared/archive'
import { type Marker, type Match, marksOf } from './marks'

const SNIPPET_CHARS = 220
/** Shown before the first match. Short, since a list may have room for only the snippet's first line. */
const LEAD_CHARS = 40
const LONGEST_WORD = 20
/** A long text is read a part at a time, up to the first part that has a match. */
const PART_CHARS = 8000
const PART_OVERLAP = 400

/** The first of the matches that have most terms, and then most matches, close behind them. */
function bestOf(matches: Match[]): Match | undefined {
  let [best, bestScore] = [matches[0], 0]
  for (const [at, match] of matches.entries()) {
    const near = matches.slice(at, at + 20).filter(({ end }) => end <= match.start + SNIPPET_CHARS - LEAD_CHARS)
    const score = new Set(near.map(({ term }) => term)).size * 100 + new Set(near.map(({ start }) => start)).size
    if (score > bestScore) [best, bestScore] = [match, score]
  }
  return best
}

/** The nearest place before `at` where the text can be cut. */
function cutBefore(text: string, at: number): number {
  if (at <= 0 || at >= text.length) return Math.min(Math.max(at, 0), text.length)
  const space = text.slice(Math.max(0, at - LONGEST_WORD), at).search(/\s\S*$/)
  if (space >= 0) return Math.max(0, at - LONGEST_WORD) + space + 1
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at - 1 : at
}

function excerpt(text: string, from: number, matches: Match[]): Marked {
  const start = from < LONGEST_WORD ? 0 : cutBefore(text, from)
  const end = cutBefore(text, start + SNIPPET_CHARS)
  const body = text.slice(start, end).trimEnd()
  const opening = start > 0 ? '…' : ''
  const moved = (at: number) => Math.min(at - start, body.length) + opening.length
  const inside = matches.filter((match) => match.start >= start && match.start < start + body.length)
  return {
    text: `${opening}${body.replace(/\s/g, ' ')}${end < text.length ? '…' : ''}`,
    marks: marksOf(inside.map((match) => ({ start: moved(match.start), end: moved(match.end) }))),
  }
}

/** The passage that best shows a match, from the first of the texts that has one. Failing that, the first's opening. */
export function snippetOf(texts: string[], marker: Marker, language: string | null): Marked | null {
  for (const text of marker.isBlank ? [] : texts) {
    for (let from = 0; from < text.length; from += PART_CHARS) {
      const start = cutBefore(text, from)
      const matches = marker
        .matchesIn(text.slice(start, cutBefore(text, from + PART_CHARS + PART_OVERLAP)), language)
        .map((match) => ({ ...match, start: start + match.start, end: start + match.end }))
      const best = bestOf(matches)
      if (best) return excerpt(text, best.start - LEAD_CHARS, matches)
    }
  }
  return texts[0] === undefined ? null : excerpt(texts[0], 0, [])
}
