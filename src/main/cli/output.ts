import { once } from 'node:events'
import stringWidth from 'string-width'
import type { Problem } from '../../shared/problem'

export interface Listing {
  format: 'text' | 'jsonl'
}

/** A site's text must not be able to steer the terminal. */
export const printable = (text: string) => text.replace(/[^\P{Cc}\n]/gu, ' ')

export const say = (text: string): void => console.log('%s', printable(text))

let hasBar = false
const clearBar = () => void (hasBar && process.stderr.write('\r\x1b[K'))

export function report(text: string): void {
  clearBar()
  console.error('%s', printable(text))
}

export const problemText = ({ message, fix, screenshot }: Problem): string =>
  `${message} ${fix}${screenshot ? ` Screenshot: ${screenshot}` : ''}`.trim()

export function reportProblem(problem: Problem, subject?: string): void {
  report(`${subject ?? 'feedwright'}: ${problemText(problem)}`)
}

export const reportUndelivered = (problem: Problem, receiver: string | null): void =>
  reportProblem(problem, receiver ? `an alert waits for ${receiver}` : 'alerts')

export async function write(chunks: Iterable<string>): Promise<void> {
  for (const chunk of chunks) if (!process.stdout.write(chunk)) await once(process.stdout, 'drain')
}

export const writeJsonLines = (rows: object[]): Promise<void> => write(rows.map((row) => `${JSON.stringify(row)}\n`))

/** Lines of cells, padded into columns. */
export function tableLines(rows: string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, at) =>
    rows.reduce((widest, row) => Math.max(widest, stringWidth(row[at] ?? '')), 0),
  )
  return rows.map((row) =>
    row
      .map((cell, at) => cell + ' '.repeat(Math.max(0, (widths[at] ?? 0) - stringWidth(cell))))
      .join('  ')
      .trimEnd(),
  )
}

const BAR_LENGTH = 24
const REDRAW_MS = 100

/** Keeps a progress bar on stderr's last line, if that is a terminal. `clear` makes room for output on stdout. */
export function progressBar(state: () => { share: number; text: string }): { clear(): void; stop(): void } {
  const { stderr } = process
  hasBar = stderr.isTTY
  function draw() {
    const { share, text } = state()
    const filled = Math.round(Math.min(share, 1) * BAR_LENGTH)
    const line = `${'█'.repeat(filled)}${'░'.repeat(BAR_LENGTH - filled)} ${printable(text)}`
    stderr.write(`\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K`)
  }
  const timer = hasBar ? setInterval(draw, REDRAW_MS) : undefined
  return {
    clear: clearBar,
    stop() {
      clearInterval(timer)
      clearBar()
      hasBar = false
    },
  }
}
