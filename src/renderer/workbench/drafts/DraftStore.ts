import type { Draft } from '../../../shared/api'

const PUBLISH_QUIET_MS = 150
const SEND_QUIET_MS = 500
const RETRY_MS = 2000

/** A draft as it now stands; null for one that was discarded. */
export type Change = [id: string, draft: Draft | null]

/** Holds each change from the keystroke until the server has it, so that a crash of either side loses none. */
export interface Journal {
  read(): Change[]
  write(change: Change): void
  erase(id: string): void
}

/** The unsaved texts. Typing reaches subscribers after a pause, so that the panes are not drawn at every key. */
export class DraftStore {
  readonly #drafts: Map<string, Draft>
  readonly #unsent = new Map<string, Change>()
  readonly #listeners = new Set<() => void>()
  readonly #journal: Journal
  readonly #send: (change: Change) => Promise<unknown>
  #published: ReadonlyMap<string, Draft>
  #sending = Promise.resolve()
  #publishTimer?: ReturnType<typeof setTimeout>
  #sendTimer?: ReturnType<typeof setTimeout>

  constructor(kept: Draft[], journal: Journal, send: (change: Change) => Promise<unknown>) {
    this.#drafts = new Map(kept.map((draft) => [draft.id, draft]))
    this.#journal = journal
    this.#send = send
    for (const change of journal.read()) this.#record(change)
    this.#published = new Map(this.#drafts)
  }

  readonly snapshot = (): ReadonlyMap<string, Draft> => this.#published

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** Up to the last keystroke, unlike the snapshot. */
  get(id: string): Draft | undefined {
    return this.#drafts.get(id)
  }

  put(draft: Draft): void {
    this.#record([draft.id, draft])
    this.#publish()
  }

  /** Like `put`, for a keystroke. */
  type(draft: Draft): void {
    this.#record([draft.id, draft])
    clearTimeout(this.#publishTimer)
    if (this.#published.has(draft.id)) this.#publishTimer = setTimeout(() => this.#publish(), PUBLISH_QUIET_MS)
    else this.#publish()
  }

  discard(id: string): void {
    this.#record([id, null])
    this.#publish()
  }

  /** Sends what the server lacks, in order. What cannot be sent stays in the journal and is tried again. */
  flush(): Promise<void> {
    clearTimeout(this.#sendTimer)
    this.#sending = this.#sending.then(async () => {
      for (const [id, change] of [...this.#unsent]) {
        try {
          await this.#send(change)
        } catch {
          this.#flushIn(RETRY_MS)
          continue
        }
        if (this.#unsent.get(id) !== change) continue
        this.#unsent.delete(id)
        this.#journal.erase(id)
      }
    })
    return this.#sending
  }

  #record(change: Change): void {
    const [id, draft] = change
    if (draft) this.#drafts.set(id, draft)
    else this.#drafts.delete(id)
    this.#unsent.set(id, change)
    this.#flushIn(SEND_QUIET_MS)
    this.#journal.write(change)
  }

  #flushIn(delayMs: number): void {
    clearTimeout(this.#sendTimer)
    this.#sendTimer = setTimeout(() => this.flush(), delayMs)
  }

  #publish(): void {
    clearTimeout(this.#publishTimer)
    this.#published = new Map(this.#drafts)
    for (const listener of this.#listeners) listener()
  }
}
