import type { Api } from '../../shared/api'
import { type Problem, ProblemError } from '../../shared/problem'

type Input<Name extends keyof Api> = Parameters<Api[Name]> extends [infer First] ? First : object

export type Client = <Name extends keyof Api>(name: Name, input: Input<Name>) => Promise<ReturnType<Api[Name]>>

const PATIENCE_MS = 30_000

/** Calls the API as a window does, since the server may be another process's. `url` has the token in its fragment. */
export function clientOf(url: string): Client {
  const { origin, hash } = new URL(url)
  const token = new URLSearchParams(hash.slice(1)).get('token')
  return async <Name extends keyof Api>(name: Name, input: Input<Name>) => {
    const reply = await fetch(`${origin}/api/${name}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify(input),
      signal: AbortSignal.timeout(PATIENCE_MS),
    })
    const body = await reply.json()
    if (!reply.ok) throw new ProblemError((body as { problem: Problem }).problem)
    return body as ReturnType<Api[Name]>
  }
}
