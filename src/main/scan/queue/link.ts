import { randomUUID } from 'node:crypto'
import type { Redis } from 'ioredis'
import { type Problem, ProblemError } from '../../../shared/problem'
import type { QueueAddress } from './address'
import { discard, type Parcel, packr, tryParcel, unwrap, wrap } from './parcels'
import { type Handlers, Peer } from './peer'
import { type Calls, type Card, PREFIX } from './protocol'
import { connect, isOpenToAll, openToAll, redisProblem } from './redis'
import { BEAT_MS, type Beat, type Member, Roll } from './roll'

/** With no parcel, it says that the line has ended. */
interface Envelope {
  from: string
  line: string
  parcel?: Parcel
}

/**
 * This process's place among those on one Redis: who is there, and lines to them, by publish and subscribe. A worker
 * opens each line, and one that has ended is never opened again. Each connection has a new id, so whatever may have
 * been missed in between ends as if the process had.
 */
export class Link {
  /** For BullMQ and parcels. Its commands wait while Redis is away. */
  readonly redis: Redis
  /** Null while there is no connection. */
  id: string | null = null
  problem: Problem | null = null
  private readonly socket: Redis
  private readonly lines = new Map<string, Peer>()
  private readonly roll = new Roll((member) => this.hangUp(member))
  private readonly timer: NodeJS.Timeout
  private isJoining = false
  private settle = () => {}
  /** Resolves when the first try to connect has ended, either way. */
  private readonly tried = new Promise<void>((resolve) => {
    this.settle = resolve
  })

  constructor(
    private readonly address: QueueAddress,
    private readonly card: Card,
    private readonly handlers: Partial<Handlers<keyof Calls>>,
  ) {
    this.redis = connect(address, { maxRetriesPerRequest: null })
    this.socket = connect(address, {
      enableOfflineQueue: false,
      maxRetriesPerRequest: 0,
      autoResubscribe: false,
      enableAutoPipelining: true,
    })
      .on('ready', () => void this.join())
      .on('error', (error) => this.leave(redisProblem(address, error)))
      .on('close', () => this.leave(this.problem ?? redisProblem(address, 'the connection has ended')))
      .on('messageBuffer', (channel, bytes) => this.receive(String(channel), bytes))
    this.timer = setInterval(() => this.tick(), BEAT_MS)
  }

  /** Those of the other role. */
  get members(): Member[] {
    return this.roll.members
  }

  /** A worker's line to a coordinator, if that is there. */
  lineTo(id: string): Peer | undefined {
    const member = this.roll.memberOf(id)
    return (
      member && ([...this.lines.values()].find((peer) => peer.member === member) ?? this.open(randomUUID(), member))
    )
  }

  /** Ends the lines to one member, or to all. */
  hangUp(member?: Member): void {
    for (const peer of this.lines.values()) if (!member || peer.member === member) peer.end()
  }

  /** Throws if Redis refuses us. If it is only away, that is `problem` until it comes. */
  async start(): Promise<void> {
    await this.tried
    if (this.problem?.code === 'queue-refused') throw new ProblemError(this.problem)
  }

  async close(): Promise<void> {
    clearInterval(this.timer)
    const farewell = this.id && this.beat({ id: this.id })
    this.leave(null)
    await farewell
    this.socket.disconnect()
    this.redis.disconnect()
  }

  /** Channels are shared by all of a Redis's databases. */
  private channelOf(id: string): string {
    return `${PREFIX}:${this.address.db}:${id}`
  }

  private async join(): Promise<void> {
    if (this.isJoining) return
    this.isJoining = true
    const id = randomUUID()
    try {
      if (!this.address.isLoopback && (await isOpenToAll(this.address))) return this.leave(openToAll(this.address))
      await tryParcel(this.socket)
      await this.socket.subscribe(this.channelOf('all'), this.channelOf(id))
      this.id = id
      this.problem = null
      await this.beat({ id, card: this.card })
    } catch (error) {
      this.leave(redisProblem(this.address, error))
    } finally {
      this.isJoining = false
      this.settle()
    }
  }

  private leave(problem: Problem | null): void {
    this.id = null
    this.problem = problem
    for (const { id } of this.members) this.roll.strike(id)
    this.settle()
  }

  private tick(): void {
    if (this.id) void this.beat({ id: this.id, card: this.card })
    else if (this.socket.status === 'ready') void this.join()
    this.roll.tick()
  }

  private async beat(beat: Beat): Promise<void> {
    await this.socket.publish(this.channelOf('all'), JSON.stringify(beat)).catch(() => {})
  }

  private open(line: string, member: Member): Peer {
    const peer = new Peer(member, this.handlers, async (message) =>
      this.post(member.id, line, await wrap(this.redis, message)),
    )
    this.lines.set(line, peer)
    peer.gone.addEventListener('abort', () => {
      this.lines.delete(line)
      this.post(member.id, line)
    })
    return peer
  }

  private post(to: string, line: string, parcel?: Parcel): void {
    const isWanted = !parcel || this.lines.has(line)
    if (!this.id || !isWanted) return void discard(this.redis, parcel)
    const publishing = this.socket.publish(this.channelOf(to), packr.pack({ from: this.id, line, parcel }))
    void publishing
      .catch(() => 0)
      .then((listenerCount) => {
        if (listenerCount > 0) return
        discard(this.redis, parcel)
        this.roll.strike(to)
      })
  }

  private receive(channel: string, bytes: Buffer): void {
    const { id, card } = this
    try {
      if (id && channel === this.channelOf(id)) this.deliver(packr.unpack(bytes))
      else if (id && channel === this.channelOf('all')) {
        const beat: Beat = JSON.parse(String(bytes))
        if (beat.card?.role !== card.role && this.roll.hear(beat)) void this.beat({ id, card })
      }
    } catch {
      // Not one of ours.
    }
  }

  private deliver({ from, line, parcel }: Envelope): void {
    if (!parcel) return void this.lines.get(line)?.end()
    // A late message may open an ended line again here. Its worker was told of the end, and answers with that.
    const caller = this.card.role === 'coordinator' ? this.roll.memberOf(from) : undefined
    const peer = this.lines.get(line) ?? (caller && this.open(line, caller))
    if (peer) return void peer.receive(unwrap(this.redis, parcel))
    discard(this.redis, parcel)
    this.post(from, line)
  }
}
