import type { IRange } from 'monaco-editor/editor'
import type { Range } from '../../shared/api'

const lineStartsOf = (text: string) => [
  0,
  ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
]

/** The reverse of `rangeFinder`. */
export function offsetsOf(text: string, { startLineNumber, startColumn, endLineNumber, endColumn }: IRange): Range {
  const lineStarts = lineStartsOf(text)
  const offsetAt = (line: number, column: number) => (lineStarts[line - 1] ?? 0) + column - 1
  return [offsetAt(startLineNumber, startColumn), offsetAt(endLineNumber, endColumn)]
}

/** Monaco makes all line endings alike, so its own offsets drift on a page that mixes them. */
export function rangeFinder(text: string): (range: Range) => IRange {
  const lineStarts = lineStartsOf(text)

  function positionAt(offset: number): [line: number, column: number] {
    let [low, high] = [0, lineStarts.length - 1]
    while (low < high) {
      const middle = Math.ceil((low + high) / 2)
      if ((lineStarts[middle] ?? 0) <= offset) low = middle
      else high = middle - 1
    }
    return [low + 1, offset - (lineStarts[low] ?? 0) + 1]
  }

  return ([start, end]) => {
    const [startLineNumber, startColumn] = positionAt(start)
    const [endLineNumber, endColumn] = positionAt(end)
    return { startLineNumber, startColumn, endLineNumber, endColumn }
  }
}
