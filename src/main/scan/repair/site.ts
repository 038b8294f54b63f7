import { LIMITS } from '../../../shared/limits'
import { type Problem, ProblemError } from '../../../shared/problem'
import { allStartsOf, type Configurator, type Source, type StepObject, startsOf } from '../../../shared/source/types'
import { type Settings, settingsOf } from '../../extract/context'
import type { Link } from '../../extract/links'
import type { Known, Name } from '../../learn/repair/known'
import type { Survey } from '../../learn/repair/survey'
import type { Fetched } from '../../learn/suggest/samples'
import type { PageBytes } from '../../page/page'
import type { StoredSource } from '../../store/sources'
import { withoutLogin } from '../../web/address'
import { mergeCookies } from '../../web/cookies'
import type { Access, Reply, StoredCookie, Web, WebRequest } from '../../web/types'
import { storedAccessOf } from '../access'
import { bytesOf, NO_PAGE, notAPage } from '../download'
import type { Engine } from '../engine'
import { withLogin } from '../login'
import { isLoggedOut } from '../login/problems'
import { bytesIn } from '../scripts/rendering'
import { troubleBeganMs } from './archive'

/** A page that may list known items. `url` is the address that was asked for. */
export interface Place extends Survey {
  url: string
  bytes: PageBytes
}

const MOST_SHARES = 4
const MOST_BYTES = 2 * LIMITS.pageBytes

const SPENT: Problem = {
  code: 'page-limit',
  message: 'The repair has read as many pages as one attempt may.',
  fix: 'Mend the rules in the workbench.',
}

export const hostOf = (url: string): string => new URL(url).host.replace(/^www\./, '')
export const addressOfStart = (start: string): string => withoutLogin(new URL(start).href)

/** A site as one attempt at a repair reads it: as its source would, each page once, and only so many. */
export class Site {
  /** Its requests share the attempt's pages and its limit. */
  readonly engine: Engine
  readonly settings: Settings
  /** Links that the source took while its rules worked, and whose pages could not be read. */
  readonly tried: Name[]
  private readonly access: Access
  private readonly starts: Set<string>
  private readonly replies = new Map<string, Promise<Reply>>()
  private cookies: StoredCookie[]
  private readonly mostPages: number
  private byteCount = 0
  /** The one that is being examined, whose start pages are read through its script. */
  configurator: Configurator | undefined

  constructor(
    engine: Engine,
    stored: StoredSource,
    source: Source,
    readonly signal?: AbortSignal,
  ) {
    const member = withLogin(engine, stored.id, source, 'by-hand')
    this.engine = { ...member, web: { ...member.web, fetch: (request) => this.reply(member.web, request) } }
    this.settings = {
      ...settingsOf(source, engine.now()),
      dateOrder: source.dateOrder ?? stored.dateOrder ?? undefined,
    }
    this.access = storedAccessOf(engine.store, stored.id, source, stored.hostKinds)
    this.starts = new Set(allStartsOf(source).map(addressOfStart))
    this.cookies = stored.cookies
    this.mostPages = LIMITS.repairPages * Math.min(source.configurators.length, MOST_SHARES)
    const sinceMs = troubleBeganMs(engine, stored.key)
    const failing = engine.store
      .pagesOf(stored.key)
      .pending()
      .filter(({ failingSinceMs }) => failingSinceMs && failingSinceMs < sinceMs)
    this.tried = failing.map(({ url, headline }) => ({ url, headline }))
  }

  private reply(web: Web, request: WebRequest): Promise<Reply> {
    const download = async (): Promise<Reply> => {
      const reply = await web.fetch({ ...request, cookies: this.cookies, validators: undefined }, this.signal)
      this.cookies = mergeCookies(this.cookies, reply.cookies)
      if (reply.outcome === 'downloaded') this.byteCount += bytesIn(reply.download)
      return reply.outcome === 'failed' ? { ...reply, download: undefined } : reply
    }
    const isSpent = this.replies.size >= this.mostPages || this.byteCount > MOST_BYTES
    const key = JSON.stringify([request.url, request.script])
    if (!isSpent && !this.replies.has(key)) this.replies.set(key, download())
    return this.replies.get(key) ?? Promise.resolve({ outcome: 'failed', problem: SPENT, cookies: [] })
  }

  /** A site that asks us to wait, a lost login or a failed script ends the attempt. */
  async fetch(url: string): Promise<Fetched> {
    const request = { url, access: this.access, cookies: [], expandsSecrets: this.starts.has(url) }
    // With no selector to wait for, as the old ones may be what has broken.
    const isStart = this.configurator && startsOf(this.configurator).map(addressOfStart).includes(url)
    const script = isStart ? this.configurator?.script : undefined
    const reply = await this.engine.web.fetch({ ...request, script, purpose: 'page' })
    if (reply.outcome === 'not-modified') return { url, problem: NO_PAGE }
    if (reply.outcome === 'failed') {
      if (reply.problem.code === 'throttled' || isLoggedOut(reply.problem) || script)
        throw new ProblemError(reply.problem)
      return { url, problem: reply.problem }
    }
    // The latest items are at the top of a list, which one that recycles its rows has dropped.
    const download = reply.download.earlier?.[0] ?? reply.download
    if (download.nature === 'text') return { url, bytes: bytesOf(download) }
    if (download.nature === 'picture') return { url, problem: notAPage(download) }
    return { url, enclosure: { url: download.url, type: download.mediaType, length: download.length } }
  }

  fetchAll(urls: string[]): Promise<Fetched[]> {
    return Promise.all([...new Set(urls)].map((url) => this.fetch(url)))
  }

  async survey(url: string, bytes: PageBytes, known: Known[]): Promise<Place> {
    return {
      url,
      bytes,
      ...(await this.engine.pool.run('survey', { bytes, known, tried: this.tried, settings: this.settings })),
    }
  }

  /** Those of some pages that can be read and are no walls. */
  async open(urls: string[], known: Known[]): Promise<Place[]> {
    const places: Place[] = []
    for (const fetched of await this.fetchAll(urls)) {
      if ('bytes' in fetched) places.push(await this.survey(fetched.url, fetched.bytes, known))
    }
    return places.filter(({ wall }) => !wall)
  }

  async follow({ bytes }: Place, step: StepObject): Promise<{ links: Link[]; next: string | null }> {
    return this.engine.pool.run('listing', { bytes, step, options: { structure: {}, settings: this.settings } })
  }

  /** The step that takes just these links from each of some pages. */
  stepTo(aims: [place: Place, links: { url: string }[]][], prefersMask = false): Promise<StepObject | null> {
    const pages = aims.map(([{ bytes }, links]) => ({ bytes, urls: links.map(({ url }) => url) }))
    return this.engine.pool.run('stepTo', { pages, prefersMask, settings: this.settings })
  }
}
