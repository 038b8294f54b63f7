import { randomUUID } from 'node:crypto'
import { addAbortListener } from 'node:events'
import type { QueueStatus } from '../../../shared/monitor'
import { type Problem, ProblemError, problemOf } from '../../../shared/problem'
import { CLOSED } from '../../web/failures'
import { isLoopback } from '../../web/guard'
import { expandProxy, proxyAddressOf } from '../../web/proxy'
import type { Access, Rendering } from '../../web/types'
import type { Engine, Remote } from '../engine'
import type { QueueAddress } from './address'
import { ERRANDS } from './errands'
import { Link } from './link'
import { lendManners } from './manners'
import { LOST_IN_LOGIN, Notices, noWorker, otherVersion } from './notices'
import type { Call, Peer } from './peer'
import { cardOf, type Errands, type Lane, MACHINE, VERSION } from './protocol'
import { BEAT_MS, type Member } from './roll'
import { type Errand, Ticket } from './ticket'
import { TicketQueues } from './ticket-queues'

type Place = Peer | 'here'

const laneOf = ({ browser }: Access, { script }: Rendering): Lane => (browser || script ? 'browser' : 'plain')

/** On another machine, such an address would be that machine's. */
function namesLoopback({ startOrigins, proxy, defaultProxy, secrets }: Access): boolean {
  const chosen = proxy ?? defaultProxy
  const urls = [
    ...startOrigins.map((origin) => new URL(origin)),
    chosen && proxyAddressOf(expandProxy(chosen, secrets)),
  ]
  return urls.some((url) => url && isLoopback(url))
}

/** Hands scans' pages to workers, and paces their requests. It alone knows what is wanted, so Redis can lose nothing. */
export class Coordinator implements Remote {
  private readonly link: Link
  private readonly queues: TicketQueues
  private readonly notices: Notices
  private readonly timer: NodeJS.Timeout
  private readonly tickets = new Map<number, Ticket<Place>>()
  private readonly latestOfScan = new Map<string, Ticket<Place>>()
  private readonly pagesRead = new WeakMap<Member, number>()
  private lastNumber = 0
  private isClosed = false

  constructor(
    private readonly engine: Engine,
    private readonly address: QueueAddress,
    onNotice: (problem: Problem) => void,
  ) {
    this.link = new Link(address, cardOf('coordinator'), {
      ...lendManners(engine.web.manners),
      terms: async () => engine.web.terms,
      take: (number, call) => this.serve(number, call),
    })
    this.queues = new TicketQueues(this.link, address)
    this.notices = new Notices(onNotice)
    this.timer = setInterval(() => this.tick(), BEAT_MS)
  }

  /** Throws if Redis refuses us, and waits if it is only away. */
  static async start(...input: ConstructorParameters<typeof Coordinator>): Promise<Coordinator> {
    const coordinator = new Coordinator(...input)
    await coordinator.link.start().catch(async (error) => {
      await coordinator.close()
      throw error
    })
    return coordinator
  }

  /** Like a visit here, it never rejects: a stopped walk does not wait for the pages that it began. */
  readonly visit: Remote['visit'] = (job, signal) =>
    this.run('visit', job, job.access, laneOf(job.access, job.rendering), signal).catch((error) => ({
      kind: 'failed',
      problem: { url: job.link.url, ...problemOf(error) },
      cookies: [],
    }))

  readonly fetch: Remote['fetch'] = (request, signal) =>
    this.run('fetch', request, request.access, laneOf(request.access, request), signal).catch((error) => {
      signal?.throwIfAborted()
      return { outcome: 'failed', problem: problemOf(error), cookies: [] }
    })

  readonly logIn: Remote['logIn'] = (job, onTyping, signal) =>
    this.run('logIn', job, job.request.access, 'browser', signal, onTyping).catch((error) => {
      signal?.throwIfAborted()
      return { problem: problemOf(error), screenshot: undefined }
    })

  status(): QueueStatus {
    const tickets = [...this.tickets.values()]
    const pagesIn = (some: Ticket<Place>[]) => some.reduce((sum, { size }) => sum + size, 0)
    const waiting = tickets.filter(({ place }) => !place)
    const workers = this.link.members.map((member) => ({
      id: member.id,
      name: member.card.name,
      hasBrowser: member.card.hasBrowser,
      refusal: member.card.version === VERSION ? null : otherVersion(member.card),
      pagesInHand: pagesIn(tickets.filter(({ place }) => place !== 'here' && place?.member === member)),
      pagesRead: this.pagesRead.get(member) ?? 0,
    }))
    const able = workers.filter(({ refusal }) => !refusal)
    const waitingRendered = pagesIn(waiting.filter(({ lane }) => lane === 'browser'))
    const lacksBrowser = waitingRendered > 0 && !able.some(({ hasBrowser }) => hasBrowser)
    const lack = able.length === 0 || lacksBrowser ? noWorker(this.address, able.length > 0) : null
    return {
      address: this.address.shown,
      obstacle: this.link.problem ?? (waiting.length > 0 ? this.queues.problem : null) ?? lack,
      waiting: pagesIn(waiting),
      waitingRendered,
      workers: workers.sort(
        (a, b) => Number(!a.refusal) - Number(!b.refusal) || a.name.localeCompare(b.name, 'en', { numeric: true }),
      ),
    }
  }

  async close(): Promise<void> {
    this.isClosed = true
    clearInterval(this.timer)
    for (const ticket of this.tickets.values()) ticket.failAll(new ProblemError(CLOSED))
    await this.queues.close()
    await this.link.close()
  }

  private tick(): void {
    this.queues.post([...this.tickets.values()].filter(({ place }) => !place))
    const { obstacle, workers } = this.status()
    this.notices.tell([...workers.map(({ refusal }) => refusal), obstacle])
  }

  private ticketFor(access: Access, lane: Lane): Ticket<Place> {
    const scan = `${access.tabKey ?? randomUUID()} ${lane}`
    const latest = this.latestOfScan.get(scan)
    if (latest?.isOpen) return latest
    const ticket = new Ticket<Place>(++this.lastNumber, lane, namesLoopback(access))
    this.tickets.set(ticket.number, ticket)
    this.latestOfScan.set(scan, ticket)
    this.queues.post([ticket])
    return ticket
  }

  private forgetIfDone(ticket: Ticket<Place>): boolean {
    if (ticket.size > 0 || ticket.place) return false
    for (const [scan, latest] of this.latestOfScan) if (latest === ticket) this.latestOfScan.delete(scan)
    return this.tickets.delete(ticket.number)
  }

  private run<Name extends keyof Errands>(
    name: Name,
    input: Errands[Name]['input'],
    access: Access,
    lane: Lane,
    signal?: AbortSignal,
    onTyping: () => unknown = () => {},
  ): Promise<Errands[Name]['output']> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted()
      if (this.isClosed) throw new ProblemError(CLOSED)
      const ticket = this.ticketFor(access, lane)
      const end = () => {
        listener?.[Symbol.dispose]()
        ticket.remove(errand)
        if (this.forgetIfDone(ticket)) void this.queues.withdraw(ticket)
      }
      let hasTyped = false
      const onCallBack = () => {
        hasTyped = true
        return onTyping()
      }
      const errand: Errand<Place> = {
        runAt: async (place, stop) => {
          // Sites lock an account after a few tries, so the login's own back-off must decide on the next.
          if (hasTyped) throw new ProblemError(LOST_IN_LOGIN)
          const output = await (place === 'here'
            ? ERRANDS[name](input, this.engine, stop, onCallBack)
            : place.ask(name, input, stop, onCallBack))
          // A visit that is cut short still gives a result: a failure that is not the page's.
          stop.throwIfAborted()
          if (place !== 'here') this.pagesRead.set(place.member, (this.pagesRead.get(place.member) ?? 0) + 1)
          end()
          resolve(output)
        },
        fail(error) {
          end()
          reject(error)
        },
      }
      const listener = signal && addAbortListener(signal, () => errand.fail(signal.reason))
      ticket.add(errand)
    })
  }

  private async serve(number: number, { peer, signal }: Call<'take'>): Promise<void> {
    const ticket = this.tickets.get(number)
    // A worker that wakes from a pause may ask for what another has since taken over.
    if (!ticket || ticket.place) return
    ticket.noteConnection(this.link.id)
    await ticket.serve(ticket.isLocal && peer.member.card.machine !== MACHINE ? 'here' : peer, signal)
    this.forgetIfDone(ticket)
  }
}
