import { randomUUID } from 'node:crypto'
import type { Redis } from 'ioredis'
import { Packr } from 'msgpackr'
import { type Problem, ProblemError } from '../../../shared/problem'
import type { QueueAddress } from './address'
import { type Handlers, LOST, type Message, Peer } from './peer'
import { type Calls, type Card, PREFIX } from './protocol'
import { connect, isOpenToAll, openToAll, redisProblem } from './redis'

type Envelope = { from: string } & ({ message: Message } | { parcel: string })

/** A leaving process sends no card. */
interface Beat {
  id: string
  card?: Card
}

export const BEAT_MS = 2000
/** Counted in beats, not in time, since we hear nobody while this process is busy or asleep. */
const MOST_SILENT_BEATS = 5
/** Redis cuts off a subscriber that falls 32 MB behind, so larger messages wait under a key. */
const PARCEL_BYTES = 32 * 1024
const PARCEL_SECONDS = 30

const packr = new Packr({ structuredClone: true })

/**
 * This process's place among those on one Redis: who is there, and calls to them, by publish and subscribe. Each
 * connection has a new id, so whatever may have been missed in between ends as if the process had.
 */
export class Link {
  /** For BullMQ and parcels. Its commands wait while Redis is away. */
  readonly redis: Redis
  /** Null while there is no connection. */
  id: string | null = null
  problem: Problem | null = null
  private readonly socket: Redis
  private readonly known = new Map<string, Peer>()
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

  get peers(): Peer[] {
    return [...this.known.values()]
  }

  peerOf(id: string): Peer | undefined {
    return this.known.get(id)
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
    for (const peer of this.peers) peer.end()
    this.settle()
  }

  private tick(): void {
    if (this.id) void this.beat({ id: this.id, card: this.card })
    else if (this.socket.status === 'ready') void this.join()
    for (const peer of this.peers) if (++peer.silentBeats > MOST_SILENT_BEATS) peer.end()
  }

  private async beat(beat: Beat): Promise<void> {
    await this.socket.publish(this.channelOf('all'), JSON.stringify(beat)).catch(() => {})
  }

  private hear({ id, card }: Beat): void {
    const known = this.known.get(id)
    if (!card) known?.end()
    else if (known) known.silentBeats = 0
    else if (this.id && card.role !== this.card.role) {
      const peer = new Peer(id, card, (message) => this.send(id, message), this.handlers)
      peer.gone.addEventListener('abort', () => this.known.delete(id))
      this.known.set(id, peer)
      void this.beat({ id: this.id, card: this.card })
    }
  }

  private send(to: string, message: Message): void {
    const [from, peer] = [this.id, this.known.get(to)]
    if (!from) return
    const packed = packr.pack({ from, message } satisfies Envelope)
    const sending =
      packed.length > PARCEL_BYTES ? this.sendParcel(from, to, packed) : this.socket.publish(this.channelOf(to), packed)
    void sending.catch(() => 0).then((listenerCount) => listenerCount === 0 && peer?.end())
  }

  private async sendParcel(from: string, to: string, packed: Buffer): Promise<number> {
    const parcel = `${PREFIX}:parcel:${randomUUID()}`
    await this.redis.set(parcel, packed, 'EX', PARCEL_SECONDS)
    const listenerCount = await this.redis.publish(this.channelOf(to), packr.pack({ from, parcel } satisfies Envelope))
    if (listenerCount === 0) await this.redis.del(parcel)
    return listenerCount
  }

  private receive(channel: string, bytes: Buffer): void {
    try {
      if (channel === this.channelOf('all')) this.hear(JSON.parse(String(bytes)))
      else if (this.id && channel === this.channelOf(this.id)) this.open(packr.unpack(bytes))
    } catch {
      // Not one of ours.
    }
  }

  private open(envelope: Envelope): void {
    const peer = this.known.get(envelope.from)
    if ('parcel' in envelope) {
      this.redis
        .getdelBuffer(envelope.parcel)
        .then((bytes) => (bytes ? this.open(packr.unpack(bytes)) : peer?.end()))
        .catch(() => peer?.end())
    } else if (peer) peer.receive(envelope.message)
    else if (envelope.message.kind !== 'lost') this.send(envelope.from, LOST)
  }
}
