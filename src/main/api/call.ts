import { z } from 'zod'
import type { Api } from '../../shared/api'
import { ProblemError } from '../../shared/problem'

type Output<Name extends keyof Api> = ReturnType<Api[Name]> | Promise<ReturnType<Api[Name]>>

/** `origin` is the address at which the caller reached this server, and `signal` says that it has left. */
export type Calls<Names extends keyof Api> = {
  [Name in Names]: (input: unknown, origin: string, signal: AbortSignal) => Output<Name>
}

export function parsed<Input>(schema: z.ZodType<Input>, input: unknown): Input {
  const result = schema.safeParse(input)
  if (result.success) return result.data
  throw new ProblemError(
    { code: 'wrong-call', message: z.prettifyError(result.error), fix: 'Reload the workbench.' },
    'wrong-input',
  )
}

/** A call whose input is checked first. */
export function call<Input, Result>(
  schema: z.ZodType<Input>,
  run: (input: Input, origin: string, signal: AbortSignal) => Result,
) {
  return (input: unknown, origin: string, signal: AbortSignal): Result => run(parsed(schema, input), origin, signal)
}

/** A call that answers nothing. */
export function command<Input>(schema: z.ZodType<Input>, run: (input: Input) => unknown) {
  return async (input: unknown): Promise<null> => {
    await run(parsed(schema, input))
    return null
  }
}

export const BY_ID = z.object({ id: z.string() })
export const DRAFT_REF = BY_ID.extend({ text: z.string() })

const NAMES = z.string().array().max(5000).optional()
export const SEARCH_QUERY = z.object({
  text: z.string(),
  sources: NAMES,
  tags: NAMES,
  languages: NAMES,
  rubrics: NAMES,
  from: z.string().optional(),
  to: z.string().optional(),
  story: z.int().optional(),
  standing: z.enum(['shown', 'filtered']).optional(),
})
