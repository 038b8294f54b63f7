import type { Pool } from './pool'

/** A scan's place in line, and then its slot. */
export interface Slot {
  /** Resolves when the scan may start. */
  turn: Promise<void>
  /** The pool that it is to use, by which its work is told from its waiting. */
  pool: Pool
  /** Puts it ahead of those that only the schedule wants. */
  hurry(): void
  leave(): void
}

interface Ticket {
  site: string
  start(): void
  startedMs: number
  taskCount: number
}

/** Downloaded pages are what takes memory, so this is the bound that matters. */
const BUSY_AT_ONCE = 16
/** A scan that waits holds little but its sockets and its lease. */
const MOST_AT_ONCE = 256
/** They share the site's two requests, so more would only wait. Fewer, and a long backlog keeps out its neighbours. */
const PER_SITE = 4
const STARTING_MS = 250

/**
 * Decides when scans start. Only those that are starting or have a page with the workers count as busy, so sites
 * that are slow to answer or must be asked slowly keep no other waiting.
 */
export class Slots {
  private readonly hurried = new Set<Ticket>()
  private readonly waiting = new Set<Ticket>()
  private readonly running = new Set<Ticket>()
  private readonly runningBySite = new Map<string, number>()
  private timer: NodeJS.Timeout | undefined

  constructor(private readonly pool: Pool) {}

  join(site: string): Slot {
    const ticket: Ticket = { site, start() {}, startedMs: 0, taskCount: 0 }
    const turn = new Promise<void>((resolve) => {
      ticket.start = resolve
    })
    this.waiting.add(ticket)
    this.timer ??= setInterval(() => this.admit(), STARTING_MS)
    if (this.running.size < BUSY_AT_ONCE && this.hasRoomAt(site)) this.start(ticket)
    const run: Pool['run'] = (...task) => {
      ticket.taskCount++
      return this.pool.run(...task).finally(() => ticket.taskCount--)
    }
    return {
      turn,
      pool: { ...this.pool, run },
      hurry: () => void (this.waiting.delete(ticket) && this.hurried.add(ticket)),
      leave: () => this.leave(ticket),
    }
  }

  private hasRoomAt(site: string): boolean {
    return (this.runningBySite.get(site) ?? 0) < PER_SITE
  }

  private count(site: string, change: number): void {
    const count = (this.runningBySite.get(site) ?? 0) + change
    if (count > 0) this.runningBySite.set(site, count)
    else this.runningBySite.delete(site)
  }

  private dequeue(ticket: Ticket): void {
    this.hurried.delete(ticket)
    this.waiting.delete(ticket)
  }

  private start(ticket: Ticket): void {
    this.dequeue(ticket)
    this.running.add(ticket)
    this.count(ticket.site, 1)
    ticket.startedMs = performance.now()
    ticket.start()
  }

  private leave(ticket: Ticket): void {
    this.dequeue(ticket)
    if (this.running.delete(ticket)) {
      this.count(ticket.site, -1)
      this.admit()
    }
    if (this.running.size + this.hurried.size + this.waiting.size > 0) return
    clearInterval(this.timer)
    this.timer = undefined
  }

  private admit(): void {
    const lateMs = performance.now() - STARTING_MS
    const busyCount = [...this.running].filter(({ startedMs, taskCount }) => startedMs > lateMs || taskCount > 0).length
    let room = Math.min(BUSY_AT_ONCE - busyCount, MOST_AT_ONCE - this.running.size)
    for (const line of [this.hurried, this.waiting]) {
      for (const ticket of line) {
        if (room <= 0) return
        if (!this.hasRoomAt(ticket.site)) continue
        this.start(ticket)
        room--
      }
    }
  }
}
