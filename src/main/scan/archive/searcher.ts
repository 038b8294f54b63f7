import { once } from 'node:events'
import { MessageChannel } from 'node:worker_threads'
import { ProblemError } from '../../../shared/problem'
import { startWorkers } from '../workers'
import type { Export, Read, ReadInput, ReadName, ReadOutput, ReadReply } from './search-worker'

const IDLE_MS = 10 * 60_000
const EXPORTS_AT_ONCE = 4

const startReaders = (maxThreads: number, idleMs: number) => startWorkers('search-worker.js', { maxThreads, idleMs })

/** Reads the archive in worker threads, each on a read-only connection. They start on demand and stop when idle. */
export class Searcher {
  // Apart, so that a page of results waits for no count and no download.
  private readonly pages = startReaders(2, IDLE_MS)
  private readonly summaries = startReaders(1, IDLE_MS)
  private readonly exports = startReaders(EXPORTS_AT_ONCE, 1000)

  constructor(private readonly folder: string) {}

  /** Once `signal` is aborted, the worker gives up at the next shard. Ending it would cost the next search its start. */
  async read<Name extends ReadName>(
    name: Name,
    input: ReadInput<Name>,
    signal: AbortSignal,
  ): Promise<ReadOutput<Name>> {
    const isDropped = new Int32Array(new SharedArrayBuffer(4))
    const drop = () => void Atomics.store(isDropped, 0, 1)
    if (signal.aborted) drop()
    else signal.addEventListener('abort', drop, { once: true })
    const task: Read<Name> = { folder: this.folder, name, input, isDropped }
    const reply: ReadReply<Name> = await (name === 'summarise' || name === 'topics' ? this.summaries : this.pages).run(
      task,
    )
    if ('problem' in reply) throw new ProblemError(reply.problem, reply.kind)
    return reply.output
  }

  /** The parts of a result's file, each made only when it is asked for. */
  async *export(what: Export, signal: AbortSignal): AsyncGenerator<string> {
    const { port1: ours, port2: port } = new MessageChannel()
    const failed = new AbortController()
    this.exports
      .run({ ...what, folder: this.folder, port }, { name: 'exportTo', transferList: [port] })
      .catch((error) => failed.abort(error))
    const stop = () => ours.close()
    signal.addEventListener('abort', stop)
    try {
      while (!signal.aborted) {
        ours.postMessage('more')
        const [text] = await once(ours, 'message', { signal: failed.signal })
        if (text === null) return
        yield text
      }
    } finally {
      stop()
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.pages.destroy(), this.summaries.destroy(), this.exports.destroy()])
  }
}
