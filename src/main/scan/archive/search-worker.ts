import { once } from 'node:events'
import type { MessagePort } from 'node:worker_threads'
import type { FeedFormat } from '../../../shared/item'
import { LIMITS } from '../../../shared/limits'
import { type Problem, ProblemError, problemOf } from '../../../shared/problem'
import { Store } from '../../store/store'
import { archivedItem, searchPage } from './search'
import { writeResult } from './search-export'
import { resultOf, type Search } from './search-order'
import { summarise } from './search-summary'
import { topicsOf } from './topics'

const CHUNK_CHARS = 128 * 1024
const READS = { search: searchPage, summarise, item: archivedItem, topics: topicsOf }

export type ReadName = keyof typeof READS
export type ReadInput<Name extends ReadName> = Parameters<(typeof READS)[Name]>[1]
export type ReadOutput<Name extends ReadName> = ReturnType<(typeof READS)[Name]>
export type ReadReply<Name extends ReadName> =
  { output: ReadOutput<Name> } | { problem: Problem; kind: ProblemError['kind'] }

export interface Read<Name extends ReadName> {
  folder: string
  name: Name
  input: ReadInput<Name>
  /** Shared with the caller, who sets it when the answer is no longer wanted. */
  isDropped: Int32Array
}

export interface Export extends Search {
  format: FeedFormat
  nowMs: number
}

let opened: Store | undefined
const storeOf = (folder: string): Store => {
  opened ??= Store.openToRead(folder)
  return opened
}

export default function read<Name extends ReadName>({ folder, name, input, isDropped }: Read<Name>): ReadReply<Name> {
  const untilMs = performance.now() + LIMITS.searchMs
  function watch(): void {
    if (Atomics.load(isDropped, 0) === 0 && performance.now() < untilMs) return
    throw new ProblemError({
      code: 'slow-search',
      message: 'The search was stopped before it had ended.',
      fix: 'Use longer prefixes, or narrow it by date.',
    })
  }
  try {
    watch()
    const store = storeOf(folder)
    const run = READS[name] as (store: Store, input: ReadInput<Name>, watch: () => void) => ReadOutput<Name>
    return { output: store.snapshot(() => run(store, input, watch)) }
  } catch (error) {
    // An error's own fields would not survive the way back.
    return { problem: problemOf(error), kind: error instanceof ProblemError ? error.kind : 'failed' }
  }
}

/** Answers each message on the port with the next part of the file, and then with null. Fails once it is closed. */
export async function exportTo({ folder, port, ...search }: Export & { folder: string; port: MessagePort }) {
  const store = storeOf(folder)
  const closed = new AbortController()
  port.once('close', () => closed.abort())
  async function send(text: string | null): Promise<void> {
    await once(port, 'message', { signal: closed.signal })
    port.postMessage(text)
  }
  let unsent = ''
  for (const chunk of writeResult(store, search.query, resultOf(store, search).seqs, search.format, search.nowMs)) {
    unsent += chunk
    if (unsent.length < CHUNK_CHARS) continue
    await send(unsent)
    unsent = ''
  }
  await send(unsent)
  await send(null)
}
