import { DAY_MS } from '../../shared/duration'
import type { Problem } from '../../shared/problem'
import { likeness, wordsOf } from '../extract/likeness'
import type { Target } from '../extract/target'
import { WALL_CODES, wallProblem } from '../extract/walls/problem'
import type { PendingPage } from '../store/pages'
import type { Download } from '../web/types'
import { bytesOf } from './download'
import type { Pool } from './pool'

const NOWHERE = '/feedwright-no-such-page'
const REFUSING_STATUSES = [401, 403, 503]
const LONGEST_WAIT_MS = DAY_MS

/** Whether the site gives the same page for an address that cannot exist, which makes it a wall in any language. */
export async function isShownEverywhere(
  url: string,
  { mark, readings }: Target,
  read: (url: string) => Promise<Target | undefined>,
): Promise<boolean> {
  const other = await read(new URL(NOWHERE, url).href).catch(() => undefined)
  if (!other?.mark || other.mark.title !== mark?.title) return false
  // It may quote the address that was asked for.
  const [text, otherText] = [readings, other.readings].map(([reading]) => reading?.values.text)
  return text === otherText || likeness(wordsOf(text), wordsOf(otherText)) >= 0.6
}

/** Names the wall behind an error status, where its page shows one. */
export async function explainedRefusal(problem: Problem, page: Download | undefined, pool: Pool): Promise<Problem> {
  const { code, status = 0, url = '' } = problem
  if (code !== 'http-status' || !REFUSING_STATUSES.includes(status) || page?.nature !== 'text') return problem
  const kind = await pool.run('refusal', { bytes: bytesOf(page) }).catch(() => null)
  if (!kind) return problem
  const wall = wallProblem(kind, url)
  return { ...wall, message: `${wall.message} ${problem.message}`, status }
}

/** An article behind a wall waits as long again as it has waited, up to a day. */
export function wallToWaitFor(problem: Problem, sinceMs: number, nowMs: number): PendingPage['wall'] {
  return WALL_CODES.has(problem.code)
    ? { problem, retryMs: nowMs + Math.min(nowMs - sinceMs, LONGEST_WAIT_MS) }
    : undefined
}
