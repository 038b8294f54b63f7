const COLUMNS = 80
const GUTTER = '  '
const WIDE = '\\u2e80-\\ud7a3\\uf900-\\ufaff\\uff01-\\uff60'
const WIDE_CHARACTERS = new RegExp(`[${WIDE}]`, 'g')
// Chinese and Japanese have no spaces, and may break before any character but a closing mark.
const WORDS = / ?(?:[\u2e80-\u9fff][、。，！？）」』]*|[^ \u2e80-\u9fff]+)/g

export interface Paragraph {
  kind: 'prose' | 'heading' | 'preformatted' | 'rule' | 'row'
  text: string
  /** Of a row. */
  cells?: string[]
  indent: number
  /** A list item's bullet or number, which hangs to the left of the indent. */
  marker: string
  followsGap: boolean
}

/** Columns in a fixed-width font. */
const widthOf = (text: string): number => text.length + (text.match(WIDE_CHARACTERS)?.length ?? 0)

function wrap(text: string, room: number): string[] {
  if (text.length * 2 <= room) return [text]
  const lines: string[] = []
  let [line, used] = ['', 0]
  for (const [word] of text.matchAll(WORDS)) {
    const width = widthOf(word)
    if (line && used + width > room) {
      lines.push(line)
      line = word.trimStart()
      used = widthOf(line)
    } else {
      line += word
      used += width
    }
  }
  return [...lines, line]
}

/** The widths of the columns of the rows that start at `from`, and where those rows end. */
function measureRows(paragraphs: Paragraph[], from: number): { widths: number[]; end: number } {
  const widths: number[] = []
  let end = from
  for (let row = paragraphs[end]; row?.cells && (end === from || !row.followsGap); row = paragraphs[++end]) {
    for (const [column, cell] of row.cells.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell))
  }
  const total = widths.reduce((sum, width) => sum + width + GUTTER.length, -GUTTER.length)
  return { widths: total <= COLUMNS - (paragraphs[from]?.indent ?? 0) ? widths : [], end }
}

function linesOf({ kind, text, cells = [], indent }: Paragraph, widths: number[]): string[] {
  const room = COLUMNS - indent
  if (kind === 'preformatted') return text.split('\n')
  if (kind === 'rule') return ['_'.repeat(room)]
  if (kind !== 'row') return wrap(text, room)
  if (widths.length === 0) return wrap(cells.filter(Boolean).join(' | '), room)
  return [cells.map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell))).join(GUTTER)]
}

/** Wraps paragraphs to 80 columns. Rows line up where their table fits, and run on between bars where it does not. */
export function layOut(paragraphs: Paragraph[]): string {
  const lines: string[] = []
  let table = { widths: [0], end: 0 }
  for (const [at, paragraph] of paragraphs.entries()) {
    if (paragraph.cells && at >= table.end) table = measureRows(paragraphs, at)
    if (paragraph.followsGap && at > 0) lines.push('')
    for (const [index, line] of linesOf(paragraph, table.widths).entries()) {
      lines.push(((index === 0 ? paragraph.marker : '').padStart(paragraph.indent) + line).trimEnd())
    }
  }
  return lines.join('\n')
}
