import type { Api, BrowseEvent, BrowseRequest, ImportEvent, ImportRequest } from '../../shared/api'
import { type Problem, ProblemError } from '../../shared/problem'
import type { MapEvent, MapRequest } from '../../shared/site-map'
import type { SuggestEvent, SuggestRequest } from '../../shared/suggestion'
import type { CategoryEvent, CategoryRequest } from '../../shared/teaching'
import { currentToken } from './token'

const SERVER_GONE: Problem = {
  code: 'server-gone',
  message: 'Feedwright is not answering.',
  fix: 'Start it again, and open the address that it prints. Your unsaved drafts are kept.',
}

const WRONG_TOKEN: Problem = {
  code: 'wrong-token',
  message: 'This window is not signed in to Feedwright.',
  fix: 'Enter its FEEDWRIGHT_TOKEN, or the whole address that it printed at its start. Your unsaved drafts are kept.',
}

export const CUT_SHORT: Problem = {
  code: 'cut-short',
  message: 'The work broke off before its end.',
  fix: 'Check that Feedwright is still running, and try again.',
}

interface Streams {
  browse: { request: BrowseRequest; event: BrowseEvent }
  category: { request: CategoryRequest; event: CategoryEvent }
  import: { request: ImportRequest; event: ImportEvent }
  map: { request: MapRequest; event: MapEvent }
  suggest: { request: SuggestRequest; event: SuggestEvent }
}

type CallOptions = Pick<RequestInit, 'signal' | 'keepalive'>
type Input<Name extends keyof Api> = Parameters<Api[Name]> extends [infer First] ? First : undefined

async function send(path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch((error: unknown) => {
    throw init.signal?.aborted ? error : new ProblemError(SERVER_GONE)
  })
  if (response.ok) return response
  if (response.status === 401) throw new ProblemError(WRONG_TOKEN)
  // Whatever answers without a problem is not our server: a proxy, or another program on its port.
  const body: { problem?: Problem } = await response.json().catch(() => ({}))
  throw new ProblemError(body.problem ?? SERVER_GONE)
}

const post = (name: string, input: unknown, options?: CallOptions): Promise<Response> =>
  send(`/api/${name}`, {
    ...options,
    method: 'POST',
    headers: { authorization: `Bearer ${currentToken()}`, 'content-type': 'application/json' },
    body: JSON.stringify(input ?? {}),
  })

export async function call<Name extends keyof Api>(
  name: Name,
  input: Input<Name>,
  options?: CallOptions,
): Promise<ReturnType<Api[Name]>> {
  return (await post(name, input, options)).json()
}

/** A served feed. Its address may name this server otherwise than the window does. */
export async function fetchFeed(address: string): Promise<Response> {
  const { pathname, search } = new URL(address)
  return send(pathname + search, { cache: 'no-cache' })
}

/** Yields the events that arrived together, so that a burst is drawn once. */
export async function* stream<Name extends keyof Streams>(
  name: Name,
  request: Streams[Name]['request'],
  signal: AbortSignal,
): AsyncGenerator<Streams[Name]['event'][]> {
  const { body } = await post(name, request, { signal })
  let unfinishedLine = ''
  try {
    for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      const lines = (unfinishedLine + chunk).split('\n')
      unfinishedLine = lines.pop() ?? ''
      yield lines.filter(Boolean).map((line) => JSON.parse(line))
    }
  } catch (error) {
    throw signal.aborted ? error : new ProblemError(CUT_SHORT)
  }
}
