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
  isRendered(): boolean
  start(): void
  taskCount: number
}

/** So many may always run, and no more may be busy. */
const BUSY_AT_ONCE = 16
/** A scan that waits holds little but its sockets and its lease. */
const MOST_AT_ONCE = 128
/** Those that wait for a tab, or for a worker that has one, must leave room for the rest. */
const MOST_RENDERED = 96
/** They share the site's two requests, so more would only wait. Fewer, and a long backlog keeps out its neighbours. */
const PER_SITE = 4
/** A scan shows its appetite only after its first pages, so they are added slowly. */
const MORE_PER_TICK = 4
const TICK_MS = 250
const CALM_UTILIZATION = 0.7

/**
 * Decides when scans start. While those that run are waiting for their sites, and the workers and this thread have time
 * to spare, more are let in. So sites that are slow to answer, or must be asked slowly, keep no other waiting.
 */
export class Slots {
  private readonly hurried = new Set<Ticket>()
  private readonly waiting = new Set<Ticket>()
  private readonly running = new Set<Ticket>()
  private readonly runningBySite = new Map<string, number>()
  private timer: NodeJS.Timeout | undefined
  private isCalm = false
  private lastLoad = performance.eventLoopUtilization()

  constructor(private readonly pool: Pool) {}

  /** `needsBrowser` is asked at most once, and only while many scans run. */
  join(site: string, needsBrowser: () => boolean = () => false): Slot {
    let isRendered: boolean | undefined
    const ticket: Ticket = { site, isRendered: () => (isRendered ??= needsBrowser()), start() {}, taskCount: 0 }
    const turn = new Promise<void>((resolve) => {
      ticket.start = resolve
    })
    this.waiting.add(ticket)
    this.timer ??= setInterval(() => this.tick(), TICK_MS)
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
    ticket.start()
  }

  private leave(ticket: Ticket): void {
    this.dequeue(ticket)
    if (this.running.delete(ticket)) {
      this.count(ticket.site, -1)
      this.admit(Math.max(BUSY_AT_ONCE - this.running.size, Math.min(1, this.spareRoom())))
    }
    if (this.running.size + this.hurried.size + this.waiting.size > 0) return
    clearInterval(this.timer)
    this.timer = undefined
  }

  private tick(): void {
    this.isCalm = performance.eventLoopUtilization(this.lastLoad).utilization < CALM_UTILIZATION
    this.lastLoad = performance.eventLoopUtilization()
    this.admit(Math.min(MORE_PER_TICK, this.spareRoom()))
  }

  private spareRoom(): number {
    if (!this.isCalm) return 0
    const busyCount = [...this.running].filter(({ taskCount }) => taskCount > 0).length
    return Math.min(BUSY_AT_ONCE - busyCount, MOST_AT_ONCE - this.running.size)
  }

  private isFullOfRendered(): boolean {
    const { running } = this
    return running.size >= MOST_RENDERED && [...running].filter((each) => each.isRendered()).length >= MOST_RENDERED
  }

  private admit(count: number): void {
    let room = count
    let isFull = room > 0 && this.isFullOfRendered()
    for (const line of [this.hurried, this.waiting]) {
      for (const ticket of line) {
        if (room <= 0) return
        if (!this.hasRoomAt(ticket.site) || (isFull && ticket.isRendered())) continue
        this.start(ticket)
        room--
        isFull = this.isFullOfRendered()
      }
    }
  }
}
