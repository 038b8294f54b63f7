/** Code branches on `code`; people read the rest. */
export interface Problem {
  code: string
  message: string
  fix: string
  /** The page that it happened on. */
  url?: string
  /** The HTTP status that caused it. */
  status?: number
  /** The path of a picture of that page, where a script has failed on it. */
  screenshot?: string
}

/** Thrown where work cannot go on. `wrong-input` is the caller's mistake, `failed` is anything else. */
export class ProblemError extends Error {
  readonly problem: Problem
  readonly kind: 'wrong-input' | 'not-found' | 'failed'

  constructor(problem: Problem, kind: ProblemError['kind'] = 'failed') {
    super(problem.message)
    this.problem = problem
    this.kind = kind
  }
}

export const wrongInput = (code: string, message: string, fix: string): ProblemError =>
  new ProblemError({ code, message, fix }, 'wrong-input')

/** The message, after the page that it happened on if it names none and that is not `start`. */
export function placedMessage({ message, url }: Problem, start?: string): string {
  const host = url?.split('/')[2]
  if (!url || !host || url === start || message.includes(host)) return message
  return `${url}: ${message}`
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** The code that Node or a library gave an error. */
export const codeOf = (error: unknown): string =>
  typeof error === 'object' && error && 'code' in error ? String(error.code) : ''

export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem
  return { code: 'unexpected', message: messageOf(error), fix: 'Try again, and report it if it goes on.' }
}
