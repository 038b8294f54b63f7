import { type Problem, problemOf } from '../../../shared/problem'
import { addressesOf, allStartsOf, type Login, type Source } from '../../../shared/source/types'
import { addressKey } from '../../extract/address'
import { digest } from '../../extract/digest'
import { wallProblem } from '../../extract/walls/problem'
import { isGone, screenshotOf } from '../../web/failures'
import { siteOf } from '../../web/site'
import type { Download, Reply, WebRequest } from '../../web/types'
import { accessOfDraft } from '../access'
import type { Engine } from '../engine'
import { type Attempt, holdBack, isHeld, type Occasion, runLogin } from './attempt'
import type { Keyring } from './keyring'
import { hasMark } from './perform'
import { cookiesExpired, EXPIRED_AGAIN, logOutLink, ONLY_IN_BROWSER, REFUSED } from './problems'
import { askedAs, LOGS_OUT, lookingAt } from './requests'

/** A reply, and when it was asked for and had come, in the session's own count of events. */
interface Look {
  request: WebRequest
  reply: Reply
  generation: number
  sentAt: number
  doneAt: number
  showsMark: boolean
}

const downloadOf = (reply: Reply) => (reply.outcome === 'not-modified' ? undefined : reply.download)
const failed = (problem: Problem, download?: Download) =>
  ({ outcome: 'failed', problem, download, cookies: [] }) satisfies Reply

/** A failure that no login would mend. A guest may well be told that a members' page does not exist. */
const isBeyondLogin = (problem: Problem) =>
  !isGone(problem) &&
  ![401, 403].includes(problem.status ?? 0) &&
  !['too-many-redirects', 'step-failed'].includes(problem.code)

/**
 * Downloads the pages of one scan or one Browse, and lets through only those that were read while logged in: a page
 * shows `loggedIn` itself, or one that was asked for after it does. It logs in at most once.
 */
export class Session implements Attempt {
  private readonly sites: Set<string>
  private readonly starts: string[]
  private eventCount = 0
  /** The latest page that showed the mark. */
  private proof: Pick<Look, 'generation' | 'sentAt'> | undefined
  /** The first such page may have woken the session through a "remember me" cookie, too late for those before it. */
  private wokenAt = 0
  private check: { sentAt: number; outcome: Promise<Problem | undefined> } | undefined
  private renewal: Promise<void> | undefined
  private ownLogin: { generation: number; failures: number; landing: string | undefined } | undefined
  private loss: Problem | undefined
  private screenshot: Uint8Array | undefined

  constructor(
    readonly engine: Engine,
    readonly keyring: Keyring,
    readonly source: Source,
    readonly login: Login,
    private readonly occasion: Occasion,
  ) {
    this.sites = new Set(addressesOf(source).map((url) => siteOf(url)))
    this.starts = allStartsOf(source).map(askedAs)
  }

  /** Whether the login has a bearing on an address. */
  covers(url: string): boolean {
    return URL.canParse(url) && this.sites.has(siteOf(url))
  }

  async fetch(request: WebRequest, signal?: AbortSignal): Promise<Reply> {
    if (LOGS_OUT.test(request.url) && !this.starts.includes(request.url)) return failed(logOutLink(request.url))
    let look: Look | undefined
    try {
      for (await this.renewal; !this.loss; await this.renewal) {
        look = await this.look(request, signal)
        const reply = await this.vouchedFor(look, signal)
        if (reply) return reply
        const isOutdated = look.generation !== this.keyring.state.generation || look.sentAt < this.wokenAt
        if (isOutdated) continue
        this.renewal ??= this.renew(look, signal).finally(() => {
          this.renewal = undefined
        })
      }
      return { ...failed(this.loss, look && downloadOf(look.reply)), screenshot: this.screenshot }
    } catch (error) {
      signal?.throwIfAborted()
      return failed(problemOf(error))
    }
  }

  private async look(request: WebRequest, signal?: AbortSignal): Promise<Look> {
    const { cookies, generation } = this.keyring.state
    const sentAt = ++this.eventCount
    // "Not modified" cannot show the mark, and may be said of the page that a guest gets.
    const reply = await this.engine.web.fetch({ ...request, cookies, validators: undefined }, signal)
    const doneAt = ++this.eventCount
    this.keyring.receive(reply.cookies, generation)
    const download = downloadOf(reply)
    const showsMark =
      !!download &&
      this.covers(download.url) &&
      (await hasMark(this.engine.pool, download, this.login.loggedIn, this.source.encoding))
    const look = { request, reply: { ...reply, cookies: [] }, generation, sentAt, doneAt, showsMark }
    if (showsMark) this.prove(look, reply.cookies.length > 0)
    return look
  }

  private prove({ request: { url }, reply, generation, sentAt, doneAt }: Look, setsCookies: boolean): void {
    if (!this.proof && setsCookies) this.wokenAt = doneAt
    if (sentAt > (this.proof?.sentAt ?? 0)) this.proof = { generation, sentAt }
    const { witness, hold, generation: latest } = this.keyring.state
    if (hold?.failures && generation === latest) this.keyring.setHold(undefined)
    const isBetter = !witness || (this.starts.includes(url) && !this.starts.includes(witness))
    if (isBetter && reply.outcome === 'downloaded') this.keyring.setWitness(url)
  }

  private isProven({ generation, sentAt, doneAt, showsMark }: Look): boolean {
    return this.proof?.generation === generation && this.proof.sentAt > doneAt && (showsMark || sentAt > this.wokenAt)
  }

  /** What may be made of a reply. Undefined if it is not known to have been a member's. */
  private async vouchedFor(look: Look, signal?: AbortSignal): Promise<Reply | undefined> {
    const { reply, request } = look
    // A page keeps its mark though the session ends while its script runs.
    const hasRun = !!request.script?.length
    if ((look.showsMark && !hasRun) || (reply.outcome === 'failed' && isBeyondLogin(reply.problem))) return reply
    if (look.generation !== this.keyring.state.generation) return undefined
    const isWitness = reply.outcome === 'downloaded' && !hasRun && request.url === this.keyring.state.witness
    if (isWitness && this.starts.includes(request.url)) return undefined
    if (!this.isProven(look)) {
      if (!this.check || this.check.sentAt < look.doneAt)
        this.check = { sentAt: ++this.eventCount, outcome: this.askWitnesses(look, signal) }
      const outage = await this.check.outcome
      if (!this.isProven(look)) return outage && failed(outage)
    }
    const download = downloadOf(reply)
    const isSentToLogin = download && this.isLoginPage(download.url) && !this.isLoginPage(request.url)
    return isSentToLogin ? failed(wallProblem('login', request.url), download) : reply
  }

  private isLoginPage(url: string): boolean {
    const { url: loginUrl } = this.login
    if (!loginUrl || this.starts.some((start) => addressKey(start) === addressKey(loginUrl))) return false
    const [page, login] = [new URL(url), new URL(loginUrl)]
    const hasQuery = [...login.searchParams].every(([name, value]) => page.searchParams.get(name) === value)
    return (
      page.origin === login.origin && page.pathname === login.pathname && hasQuery && login.href !== `${login.origin}/`
    )
  }

  /** Asks for pages that would show the mark, until one does. Gives the problem that left the question open. */
  private async askWitnesses({ request }: Look, signal?: AbortSignal): Promise<Problem | undefined> {
    const { witness } = this.keyring.state
    const isEnough = witness && witness !== request.url && this.starts.includes(witness)
    const urls = isEnough ? [witness] : [witness, this.starts[0], this.login.url, this.ownLogin?.landing]
    const access = await accessOfDraft(this.engine, this.keyring.id, this.source)
    for (const url of new Set(urls)) {
      if (!url || (url === request.url && !request.script?.length)) continue
      const seen = await this.look(lookingAt(url, this.source, access), signal)
      if (seen.showsMark) {
        if (url !== witness && seen.reply.outcome === 'downloaded') this.keyring.setWitness(url)
        return undefined
      }
      if (url === witness && seen.reply.outcome === 'failed' && isBeyondLogin(seen.reply.problem))
        return seen.reply.problem
    }
    return undefined
  }

  /** Ends with newer cookies, or with `loss` set. */
  private async renew({ request, generation }: Look, signal?: AbortSignal): Promise<void> {
    const { engine, keyring, login, ownLogin } = this
    if (!login.script) this.loss = cookiesExpired(keyring.id, generation > 0)
    else if (ownLogin && (this.proof?.generation ?? 0) >= ownLogin.generation) this.loss = EXPIRED_AGAIN
    else if (ownLogin) this.loss = holdBack(this, ownLogin.failures, ownLogin.landing ? ONLY_IN_BROWSER : REFUSED)
    if (this.loss) return

    const lock = await engine.store.lock(`login-${digest(keyring.id.toLowerCase())}`, signal)
    try {
      const { hold, cookies, generation: latest } = keyring.state
      if (latest !== generation) return
      if (hold && isHeld(hold, login, this.occasion, engine.now())) this.loss = hold.problem
      else {
        const access = await accessOfDraft(engine, keyring.id, this.source)
        const page = { ...lookingAt(login.url ?? request.url, this.source, access), cookies }
        const failures = (hold?.rules === digest(login) ? hold.failures : 0) + 1
        const landing = await runLogin(this, page, failures, signal)
        if (landing) keyring.setHold(undefined)
        else holdBack(this, failures, REFUSED)
        this.ownLogin = { generation: keyring.state.generation, failures, landing }
      }
    } catch (error) {
      signal?.throwIfAborted()
      this.loss = problemOf(error)
      this.screenshot = screenshotOf(error)
    } finally {
      lock.release()
    }
  }
}
