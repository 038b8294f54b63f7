import { DEFAULTS, LIMITS } from '../../shared/limits'
import { type Problem, ProblemError, problemOf } from '../../shared/problem'
import { resourceOf } from './address'
import { badStatus, statusText, throttled, tooManyRedirects } from './failures'
import type { Guard } from './guard'
import type { Manners } from './manners'
import { requestedWaitMs } from './pacing'
import { locationOf, refreshOf } from './redirect'
import { admit, ROBOTS_OPT_OUT } from './robots'
import { siteOf } from './site'
import type { Answer, Hop } from './transport'
import { Trip } from './trip'
import type { Access, Reply } from './types'

/** What the hops of every request share. */
export interface Services extends Manners {
  guard: Guard
  send(hop: Hop, signal: AbortSignal): Promise<Answer>
  version: string
  leastGapMs: number | undefined
  now(): number
}

export interface Stop {
  url: URL
  /** Its time includes the hops before it. */
  answer: Answer
  /** Set where the answer asked for a pause. */
  heldUntilMs: number | null
}

const allowsPrivate = (url: URL, access: Access): boolean => access.privateHosts.includes(url.host)

async function crawlDelayOf(url: URL, trip: Trip, services: Services, signal: AbortSignal): Promise<number> {
  if (trip.purpose === 'asset' || trip.purpose === 'robots' || !trip.access.obeysRobots) return 0
  const route = `${allowsPrivate(url, trip.access)} ${trip.proxyTo(url)}`
  const load = () => loadRobots(url, trip.access, services)
  return admit(url, await services.robots.rulesOf(url.origin, { route, load }, signal))
}

/** Makes one request, in its turn and if it is allowed. */
export async function hop(
  url: URL,
  last: Stop | null,
  trip: Trip,
  services: Services,
  signal: AbortSignal,
): Promise<Stop> {
  const { access, purpose } = trip
  const { guard, pacer, leastGapMs, now } = services
  // The transport checks again, with DNS; this spares a hopeless request its wait.
  guard.checkWritten(url, allowsPrivate(url, access))
  const site = siteOf(url)
  const turn = {
    site,
    purpose,
    gapMs: Math.max(leastGapMs ?? 0, access.delayMs ?? leastGapMs ?? access.defaultDelayMs ?? DEFAULTS.delayMs),
    crawlDelayMs: await crawlDelayOf(url, trip, services, signal),
    continuesVisit: last === null ? !!trip.sent : siteOf(last.url) === site,
  }
  const outgoing: Hop = {
    url: resourceOf(url),
    method: trip.sent?.method,
    body: trip.sent?.body,
    headers: trip.headersFor(url),
    purpose,
    allowsPrivate: allowsPrivate(url, access),
    proxy: trip.proxyTo(url),
    timeoutMs: access.timeoutMs ?? LIMITS.requestMs,
    spentMs: last?.answer.elapsedMs ?? 0,
  }
  return pacer.run(turn, signal, async () => {
    const answer = await services.send(outgoing, signal)
    trip.jar.receive(url, answer.setCookies)
    // Held before the slot is given up, so that the next in line cannot slip through.
    const waitMs = requestedWaitMs(answer.status, answer.headers['retry-after'], now())
    const heldUntilMs = waitMs === null ? null : await pacer.hold(site, waitMs)
    return { url, answer: { ...answer, elapsedMs: outgoing.spentMs + answer.elapsedMs }, heldUntilMs }
  })
}

async function followRedirects(first: Stop, trip: Trip, services: Services, signal: AbortSignal): Promise<Stop> {
  let stop = first
  for (let redirects = 0; ; redirects++) {
    const { answer, url } = stop
    const target = locationOf(answer, url) ?? (trip.purpose === 'page' ? refreshOf(answer, url) : null)
    if (!target) return stop
    if (redirects === LIMITS.redirects) throw new ProblemError(tooManyRedirects(trip.shown(target)))
    stop = await hop(trip.redirectedTo(target), stop, trip, services, signal)
  }
}

const pauseProblem = ({ answer }: Stop, untilMs: number) =>
  throttled(`The site answered ${statusText(answer.status)}`, untilMs)

/** The text of the robots.txt that governs `page`; empty where the site has none. */
async function loadRobots(page: URL, access: Access, services: Services): Promise<string> {
  const trip = new Trip({ url: `${page.origin}/robots.txt`, access, cookies: [], purpose: 'robots' }, services.version)
  // Other requests may be waiting for the same file, so none of them can cancel it.
  const { signal } = new AbortController()
  const first = await hop(trip.start, null, trip, services, signal)
  const stop = await followRedirects(first, trip, services, signal).catch((error) => {
    if (['too-many-redirects', 'not-a-web-address', 'private-address'].includes(problemOf(error).code)) return null
    throw error
  })
  if (!stop) return ''
  const { status, body } = trip.downloadOf(stop.url, stop.answer)
  if (stop.heldUntilMs !== null) throw new ProblemError(pauseProblem(stop, stop.heldUntilMs))
  if (status < 500) return status < 300 ? new TextDecoder().decode(body) : ''
  throw new ProblemError({
    code: 'robots-unavailable',
    message: `${page.host} answered ${statusText(status)} for its robots.txt, so no page is known to be allowed.`,
    fix: `The next scan tries again. ${ROBOTS_OPT_OUT}`,
  })
}

/** Takes a request to its last hop. Throws where no page came of it. */
export async function follow(trip: Trip, services: Services, signal: AbortSignal): Promise<Stop> {
  return followRedirects(await hop(trip.start, null, trip, services, signal), trip, services, signal)
}

/** What is wrong with an answer that is no whole page. */
export function statusProblem(stop: Stop): Problem {
  const { status } = stop.answer
  return { ...(stop.heldUntilMs === null ? badStatus(status) : pauseProblem(stop, stop.heldUntilMs)), status }
}

export function replyOf(stop: Stop, trip: Trip): Reply {
  const { status } = stop.answer
  const cookies = trip.jar.changes
  if (status === 304 && trip.isConditional(stop.url)) return { outcome: 'not-modified', cookies }
  const download = trip.downloadOf(stop.url, stop.answer)
  // 206 is a part of a page.
  if (status < 300 && status !== 206) return { outcome: 'downloaded', download, cookies }
  return { outcome: 'failed', problem: { ...statusProblem(stop), url: trip.shown(trip.start) }, download, cookies }
}
