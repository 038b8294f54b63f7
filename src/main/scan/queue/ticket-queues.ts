import { Queue } from 'bullmq'
import type { Problem } from '../../../shared/problem'
import type { QueueAddress } from './address'
import type { Link } from './link'
import { type Lane, PREFIX, queueNameOf, type TicketData } from './protocol'
import { redisProblem } from './redis'

interface Numbered {
  number: number
  lane: Lane
}

/** A coordinator's tickets, as BullMQ jobs. Redis may forget them at any time: what is wanted is known here. */
export class TicketQueues {
  /** Why the last posting failed. */
  problem: Problem | null = null
  private readonly queues: Record<Lane, Queue<TicketData>>

  constructor(
    private readonly link: Link,
    private readonly address: QueueAddress,
  ) {
    const queueOf = (lane: Lane) =>
      new Queue<TicketData>(queueNameOf(lane), {
        connection: link.redis,
        prefix: PREFIX,
        skipVersionCheck: true,
        defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
        streams: { events: { maxLen: 10 } },
      }).on('error', () => {})
    this.queues = { plain: queueOf('plain'), browser: queueOf('browser') }
  }

  /** BullMQ ignores a job whose id it has, so this can be repeated. It is, in case it failed. */
  post(tickets: Numbered[]): void {
    const coordinator = this.link.id
    if (!coordinator) return
    for (const [lane, queue] of Object.entries(this.queues)) {
      const jobs = tickets
        .filter((ticket) => ticket.lane === lane)
        .map(({ number }) => ({ name: 'pages', data: { coordinator, number }, opts: { jobId: this.idOf(number) } }))
      if (jobs.length === 0) continue
      void queue
        .addBulk(jobs)
        .then(
          () => null,
          (error) => redisProblem(this.address, error),
        )
        .then((problem) => {
          this.problem = problem
        })
    }
  }

  /** One that stays is dropped by the first worker to take it. */
  async withdraw({ number, lane }: Numbered): Promise<void> {
    if (this.link.id) await this.queues[lane].remove(this.idOf(number)).catch(() => {})
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.queues).map((queue) => queue.close()))
  }

  private idOf(number: number): string {
    return `${this.link.id}-${number}`
  }
}
