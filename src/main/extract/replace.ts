import { compileRegex } from '../../shared/regex'
import type { ReplaceTable } from '../../shared/source/types'
import type { Piece } from '../page/span'
import { BLOCKS } from '../page/tags'

/** Many tools write the first parentheses as \1. */
const withDollars = (replacement: string) => replacement.replace(/\\(\d)/g, '$$$1')

export const replaceAll = (text: string, table: ReplaceTable): string =>
  table.reduce(
    (result, [pattern, replacement]) => result.replace(compileRegex(pattern, 'g'), withDollars(replacement)),
    text,
  )

const expand = (template: string, match: RegExpExecArray) =>
  template.replace(/\$(?:(\d)|<(\w+)>|([$&]))/g, (whole, digit?: string, name?: string, sign?: string) => {
    if (sign) return sign === '$' ? '$' : match[0]
    if (name) return match.groups?.[name] ?? ''
    return Number(digit) > 0 && Number(digit) < match.length ? (match[Number(digit)] ?? '') : whole
  })

/** The runs of text in order, with a line end of no consequence between blocks. */
function runsOf(pieces: Piece[], runs: { text: string }[] = []): { text: string }[] {
  for (const piece of pieces) {
    if ('text' in piece) runs.push(piece)
    else {
      const isBreak = BLOCKS.has(piece.element.name) || piece.element.name === 'br'
      if (isBreak) runs.push({ text: '\n' })
      runsOf(piece.children, runs)
      if (isBreak) runs.push({ text: '\n' })
    }
  }
  return runs
}

/** Replaces in the text as it reads, across inline tags, and leaves tags and addresses alone. */
export function replaceInText(pieces: Piece[], pattern: string, replacement: string): void {
  const runs = runsOf(pieces)
  const text = runs.map((run) => run.text).join('')
  const indent = text.length - text.trimStart().length
  const edits = [...text.trim().matchAll(compileRegex(pattern, 'g'))].map((match) => ({
    start: indent + match.index,
    end: indent + match.index + match[0].length,
    text: expand(withDollars(replacement), match),
  }))
  let [runEnd, copiedTo, next] = [0, 0, 0]
  for (const run of runs) {
    runEnd += run.text.length
    run.text = ''
    for (let edit = edits[next]; edit && (edit.start < runEnd || edit.end === runEnd); edit = edits[++next]) {
      run.text += text.slice(copiedTo, edit.start) + edit.text
      copiedTo = edit.end
    }
    run.text += text.slice(copiedTo, runEnd)
    copiedTo = Math.max(copiedTo, runEnd)
  }
}
