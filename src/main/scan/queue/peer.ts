import { addAbortListener } from 'node:events'
import { type Problem, ProblemError, problemOf } from '../../../shared/problem'
import type { Calls } from './protocol'
import type { Member } from './roll'

/** The other end has gone, or no longer waits. That says nothing of the page. */
export class Lost extends Error {}

/** Made once, as an error costs a stack trace and every turn ends in one. */
export const CANCELLED = new Lost()

export interface Call<Name extends keyof Calls> {
  peer: Peer
  /** Aborts when the call is cancelled or its peer is lost. */
  signal: AbortSignal
  callBack(): Promise<Calls[Name]['back']>
}

export type Handlers<Names extends keyof Calls> = {
  [Name in Names]: (input: Calls[Name]['input'], call: Call<Name>) => Promise<Calls[Name]['output']>
}

export type Message = { id: number } & (
  | { kind: 'ask'; name: keyof Calls; input: unknown }
  | { kind: 'call-back'; about: number }
  | { kind: 'cancel' }
  | { kind: 'answer'; output?: unknown; problem?: Problem }
)

interface Asked {
  resolve(output: unknown): void
  reject(error: unknown): void
  onCallBack?(): unknown
}

// Shared by all peers, so that a late answer matches no call that was made after its line ended.
let lastId = 0

/**
 * Calls to and from one other process, over one line. They all end together when either side loses the other, so a page is never read
 * with some of its requests missing.
 */
export class Peer {
  private readonly ending = new AbortController()
  private readonly asked = new Map<number, Asked>()
  private readonly serving = new Map<number, AbortController>()
  // A large message takes longer, and its cancellation must not overtake it.
  private sending = Promise.resolve()
  private receiving = Promise.resolve()

  constructor(
    readonly member: Member,
    private readonly handlers: Partial<Handlers<keyof Calls>>,
    private readonly post: (message: Message) => Promise<void>,
  ) {}

  get gone(): AbortSignal {
    return this.ending.signal
  }

  /** Rejects with a ProblemError, with `Lost`, or with the reason of `signal`. */
  ask<Name extends keyof Calls>(
    name: Name,
    input: Calls[Name]['input'],
    signal?: AbortSignal,
    onCallBack?: () => Calls[Name]['back'] | Promise<Calls[Name]['back']>,
  ): Promise<Calls[Name]['output']> {
    return this.call({ kind: 'ask', id: ++lastId, name, input }, signal, onCallBack)
  }

  receive(coming: Promise<Message>): void {
    this.receiving = Promise.all([coming, this.receiving])
      .then(([message]) => this.take(message))
      .catch(() => this.end())
  }

  end(): void {
    if (this.gone.aborted) return
    const lost = new Lost()
    this.ending.abort(lost)
    for (const serving of this.serving.values()) serving.abort(lost)
    for (const { reject } of this.asked.values()) reject(lost)
  }

  private send(message: Message): void {
    this.sending = this.sending.then(() => this.post(message)).catch(() => this.end())
  }

  private take(message: Message): void {
    const { id } = message
    if (this.gone.aborted) return
    if (message.kind === 'ask' || message.kind === 'call-back') void this.serve(message)
    else if (message.kind === 'cancel') this.serving.get(id)?.abort(CANCELLED)
    else if (message.problem) this.asked.get(id)?.reject(new ProblemError(message.problem))
    else this.asked.get(id)?.resolve(message.output)
  }

  private async call<Output>(message: Message, signal?: AbortSignal, onCallBack?: () => unknown): Promise<Output> {
    this.gone.throwIfAborted()
    signal?.throwIfAborted()
    const { id } = message
    const answer = new Promise((resolve, reject) => this.asked.set(id, { resolve, reject, onCallBack }))
    const listener =
      signal &&
      addAbortListener(signal, () => {
        this.asked.get(id)?.reject(signal.reason)
        if (!this.gone.aborted) this.send({ kind: 'cancel', id })
      })
    try {
      this.send(message)
      return (await answer) as Output
    } finally {
      this.asked.delete(id)
      listener?.[Symbol.dispose]()
    }
  }

  private async serve(message: Extract<Message, { kind: 'ask' | 'call-back' }>): Promise<void> {
    const { id } = message
    const stop = new AbortController()
    const { signal } = stop
    const callBack = () => this.call<never>({ kind: 'call-back', id: ++lastId, about: id }, signal)
    this.serving.set(id, stop)
    try {
      // A call that has been cancelled here is about to be at the other end too.
      if (message.kind === 'call-back' && !this.asked.has(message.about)) return
      const output = await (message.kind === 'ask'
        ? this.handlers[message.name]?.(message.input as never, { peer: this, signal, callBack })
        : this.asked.get(message.about)?.onCallBack?.())
      if (!signal.aborted) this.send({ kind: 'answer', id, output })
    } catch (error) {
      if (!signal.aborted) this.send({ kind: 'answer', id, problem: problemOf(error) })
    } finally {
      this.serving.delete(id)
    }
  }
}
