import type { Marked } from '../../../shared/archive'

/** A place in one of several texts. */
export type Point = [piece: number, offset: number]

// An item's text and its markup agree in their letters, but not in their spacing or invisible characters.
const SEEN = /[^\s\p{Cc}\p{Cf}]+/gu

const squeezed = (text: string): string => text.match(SEEN)?.join('') ?? ''

function occurrences(text: string, wanted: string): number[] {
  const found: number[] = []
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) found.push(at)
  return found
}

/**
 * Finds the marks of an item's text in the text nodes that show it. The third "ferry" of the one is the third of the
 * other, so where the two differ a mark may be lost, but never lands on other letters.
 */
export function alignMarks({ text, marks }: Marked, pieces: string[]): [start: Point, end: Point][] {
  if (marks.length === 0) return []
  const points = pieces.flatMap((piece, index) =>
    [...piece.matchAll(SEEN)].flatMap((run) =>
      Array.from({ length: run[0].length }, (_, at): Point => [index, run.index + at]),
    ),
  )
  const [whole, shown] = [squeezed(text), pieces.map(squeezed).join('')]
  const twins = new Map<string, Map<number, number | undefined>>()
  let [passed, position] = [0, 0]

  return marks.flatMap(([start, end]): [Point, Point][] => {
    position += squeezed(text.slice(passed, start)).length
    passed = start
    const word = squeezed(text.slice(start, end))
    if (!word) return []
    if (!twins.has(word)) {
      const places = occurrences(shown, word)
      twins.set(word, new Map(occurrences(whole, word).map((at, nth) => [at, places[nth]])))
    }
    const at = twins.get(word)?.get(position)
    const [first, last] = at === undefined ? [] : [points[at], points[at + word.length - 1]]
    return first && last ? [[first, [last[0], last[1] + 1]]] : []
  })
}
