import { setTimeout as sleep } from 'node:timers/promises'
import { Worker as Taker } from 'bullmq'
import type { Logger } from 'pino'
import { version } from '../../../../package.json'
import { ProblemError } from '../../../shared/problem'
import type { Web } from '../../web/types'
import { createWeb } from '../../web/web'
import { createPool } from '../pool'
import type { QueueAddress } from './address'
import { ERRANDS } from './errands'
import { Link } from './link'
import { borrowManners } from './manners'
import { Notices, otherVersion } from './notices'
import type { Call, Peer } from './peer'
import { cardOf, type Errands, type Lane, MOST_LOSSES, PREFIX, queueNameOf, type TicketData, VERSION } from './protocol'
import { BEAT_MS } from './roll'

export interface WorkerOptions {
  address: QueueAddress
  name?: string
  /** None where the machine has no browser. */
  browser?: { path: string; tabs: number }
  log: Logger
}

/** A dead worker's lock runs out, and the second check after that gives its job away: 20 s at most. */
const TAKEOVER = { lockDuration: 10_000, lockRenewTime: 2500, stalledInterval: 5000, maxStalledCount: MOST_LOSSES }
/** Plain scans mostly wait, for their sites and their turns. */
const PLAIN_SCANS = 128
/** For coordinators to answer its first beat. */
const GREETING_MS = 500
const FINISHING_MS = 10_000

/** Reads pages for any coordinator of its own version, and stores nothing. */
export class Worker {
  private readonly link: Link
  private readonly pool = createPool()
  private readonly webs = new Map<Peer, Promise<Web>>()
  private readonly closing = new Set<Promise<void>>()
  private takers: Taker<TicketData>[] = []
  private timer: NodeJS.Timeout | undefined

  constructor(private readonly options: WorkerOptions) {
    this.link = new Link(options.address, cardOf('worker', !!options.browser, options.name), {
      visit: (job, call) => this.run('visit', job, call),
      fetch: (request, call) => this.run('fetch', request, call),
      logIn: (job, call) => this.run('logIn', job, call),
    })
  }

  /** Throws if Redis refuses it, or if every coordinator does. */
  async start(): Promise<void> {
    const { link } = this
    const { browser, log } = this.options
    await link.start()
    await sleep(GREETING_MS)
    const strangers = () => link.members.filter(({ card }) => card.version !== VERSION)
    const [stranger] = strangers()
    if (stranger && strangers().length === link.members.length) throw new ProblemError(otherVersion(stranger.card))
    this.takers = [
      this.takeFrom('plain', PLAIN_SCANS),
      ...(browser ? [this.takeFrom('browser', 2 * browser.tabs)] : []),
    ]
    // Once running it stays, or one stray command of another version would end every worker.
    const notices = new Notices(({ message, ...problem }) => log.warn(problem, message))
    const tell = () => notices.tell([link.problem, ...strangers().map(({ card }) => otherVersion(card))])
    this.timer = setInterval(tell, BEAT_MS)
    tell()
  }

  /** The process must then exit: while Redis is away, BullMQ cannot close its own connections. */
  async close(): Promise<void> {
    clearInterval(this.timer)
    if (this.link.id) await this.finish()
    await this.link.close()
    await Promise.all([...this.closing, this.pool.close()])
  }

  /** Gives the pages in hand a little time, and hands back the jobs of those that are left. */
  private async finish(): Promise<void> {
    const finished = Promise.allSettled(this.takers.map((taker) => taker.close()))
    const within = (ms: number) => Promise.race([finished, sleep(ms, undefined, { ref: false })])
    await within(FINISHING_MS)
    this.link.hangUp()
    await within(BEAT_MS)
  }

  /** A job ends well even if its coordinator is lost: one that is still there posts it again. */
  private takeFrom(lane: Lane, concurrency: number): Taker<TicketData> {
    const take = ({ coordinator, number }: TicketData) => this.link.lineTo(coordinator)?.ask('take', number)
    return new Taker<TicketData>(queueNameOf(lane), async ({ data }) => void (await take(data)?.catch(() => {})), {
      connection: this.link.redis,
      prefix: PREFIX,
      skipVersionCheck: true,
      concurrency,
      runRetryDelay: BEAT_MS,
      ...TAKEOVER,
    }).on('error', () => {})
  }

  private async run<Name extends keyof Errands>(name: Name, input: Errands[Name]['input'], call: Call<Name>) {
    const web = await this.webOf(call.peer)
    return ERRANDS[name](input, { web, pool: this.pool }, call.signal, call.callBack)
  }

  /** Each coordinator's requests are made on its terms, and all that was kept for it goes when it does. */
  private webOf(coordinator: Peer): Promise<Web> {
    const known = this.webs.get(coordinator)
    if (known) return known
    const { browser, log } = this.options
    const manners = borrowManners(coordinator)
    const web = coordinator
      .ask('terms', null)
      .then((terms) => createWeb({ ...terms, manners, version, browserPath: () => browser?.path, tabs: browser?.tabs }))
    this.webs.set(coordinator, web)
    log.info({ coordinator: coordinator.member.card.name }, 'working')
    coordinator.gone.addEventListener('abort', () => {
      log.info({ coordinator: coordinator.member.card.name }, 'released')
      this.webs.delete(coordinator)
      const closing = web.then((each) => each.close()).catch(() => {})
      this.closing.add(closing)
      void closing.then(() => this.closing.delete(closing))
    })
    return web
  }
}
