import { randomBytes } from 'node:crypto'
import { LRUCache } from 'lru-cache'
import { typedAddressOrThrow } from '../../../shared/address'
import type { DraftRef, Match, Stage, Trial, TrialRequest } from '../../../shared/api'
import { type Problem, ProblemError, problemOf } from '../../../shared/problem'
import { readSource, sourceOrThrow } from '../../../shared/source/read'
import { closingExtractOf, targetStructureOf } from '../../../shared/source/script'
import {
  allStartsOf,
  type Configurator,
  type Source,
  startingAt,
  startsOf,
  stepsOf,
} from '../../../shared/source/types'
import { settingsOf } from '../../extract/context'
import { digest } from '../../extract/digest'
import { mergeCookies } from '../../web/cookies'
import type { Download, Reply, StoredCookie } from '../../web/types'
import { accessOfDraft, bindingOf, cookiesOfDraft } from '../access'
import { bytesOf, NO_PAGE, notAPage } from '../download'
import type { Engine } from '../engine'
import { NOT_READ } from '../import/site'
import { withLogin } from '../login'
import { Keyring } from '../login/keyring'
import { bytesIn, documentOf } from '../scripts/rendering'
import { actionsOf, type Place, probeExtracts, SCRIPT_NOT_RUN, viewingOf, whereWritten } from '../scripts/viewing'
import { sourceOf } from '../sources/catalogue'
import { linksBelowIndex } from './sitemap-sample'

/** A page that the operator is looking at. */
export interface OpenPage {
  key: string
  download: Download
  encoding: string | undefined
  viewer: Viewer
  problems: Problem[]
}

interface Viewer {
  id: string
  source: Source
  place?: Place
}

function pageOf(viewer: Viewer, download: Download, problems: Problem[]): OpenPage {
  return { key: randomBytes(12).toString('hex'), download, encoding: viewer.source.encoding, viewer, problems }
}

const jarKey = ({ id, source }: Viewer) => `${id} ${bindingOf(source)}`

const CACHE_BYTES = 100 * 1024 * 1024
const MOST_SAMPLES = 50

/** Downloads pages for the workbench as their source would, keeps them, and tries rules on them. */
export class Inspector {
  private readonly pages = new LRUCache<string, OpenPage>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ download }) => bytesIn(download) + 1000,
  })
  private readonly keys = new LRUCache<string, string>({ max: 5000 })
  private readonly loading = new Map<string, Promise<OpenPage>>()
  /** So that a dead link is not asked for at every pause in typing. */
  private readonly failures = new LRUCache<string, Problem>({ max: 500, ttl: 30_000 })
  /** The page that each start address last gave, whatever the script was then; empty if it gave none. */
  private readonly lastOpened = new LRUCache<string, string>({ max: 500 })
  private readonly jars = new LRUCache<string, StoredCookie[]>({ max: 100 })

  constructor(private readonly engine: Engine) {}

  /** A draft with errors browses as its saved text does; with neither, the address is its own source. */
  viewerOf(draft: DraftRef | undefined, url: string): Viewer {
    const read = draft && readSource(draft.text)
    const source = read?.ok ? read.source : draft && sourceOf(this.engine.store.sources.byId(draft.id))
    return draft && source ? { id: draft.id, source } : { id: '', source: startingAt(typedAddressOrThrow(url)) }
  }

  get(key: string): OpenPage {
    const page = this.pages.get(key)
    if (page) return page
    throw new ProblemError(
      { code: 'page-expired', message: 'The page is no longer in the cache.', fix: 'Open it again.' },
      'not-found',
    )
  }

  /** Everything that the reply depends on. */
  private requestKey({ id, source, place }: Viewer, url: string): string {
    const login = source.login && new Keyring(this.engine.store, id, source).state.generation
    return digest(id, login, source.request, source.encoding, url, actionsOf(viewingOf(source, url, place)))
  }

  /** Whether a script has been typed since the page was last opened, and has not been saved. */
  private isScriptUnproven({ id, source, place }: Viewer, url: string): boolean {
    const saved = sourceOf(this.engine.store.sources.byId(id))
    const [actions, savedActions] = [source, saved].map((each) => each && actionsOf(viewingOf(each, url, place)))
    return !!actions && this.lastOpened.has(`${id} ${url}`) && digest(actions) !== digest(savedActions)
  }

  cached(viewer: Viewer, url: string): OpenPage | undefined {
    return this.pages.get(this.keys.get(this.requestKey(viewer, typedAddressOrThrow(url))) ?? '')
  }

  async open(viewer: Viewer, typed: string, reload = false): Promise<OpenPage> {
    const url = typedAddressOrThrow(typed)
    const requestKey = this.requestKey(viewer, url)
    const known = (!reload && this.cached(viewer, url)) || this.loading.get(requestKey)
    if (known) return known
    const loading = this.download(viewer, url, reload)
      .then((page) => this.keep(page, url))
      .finally(() => this.loading.delete(requestKey))
    this.loading.set(requestKey, loading)
    return loading
  }

  private async download(viewer: Viewer, url: string, isReload = false): Promise<OpenPage> {
    const { id, source } = viewer
    const stored = this.engine.store.sources.byId(id)
    // Merely choosing it in the list must not send the request that adding it held back.
    if (stored?.awaitsRules && stored.isPaused) throw new ProblemError(NOT_READ)
    const access = await accessOfDraft(this.engine, id, source)
    const cookies = () => this.jars.get(jarKey(viewer)) ?? cookiesOfDraft(this.engine, id, source)
    const expandsSecrets = allStartsOf(source).some((start) => typedAddressOrThrow(start) === url)
    const { web } = withLogin(this.engine, id, source, isReload ? 'by-hand' : 'editing')
    const { rendering, endsInExtract } = viewingOf(source, url, viewer.place)
    if (expandsSecrets && !this.lastOpened.has(`${id} ${url}`)) this.lastOpened.set(`${id} ${url}`, '')
    const reply = await web.fetch({ url, access, cookies: cookies(), expandsSecrets, purpose: 'page', ...rendering })
    this.jars.set(jarKey(viewer), mergeCookies(cookies(), reply.cookies))
    const problems = reply.outcome === 'failed' ? [this.engine.screenshots.keep(reply.problem, reply.screenshot)] : []
    const download = reply.outcome === 'not-modified' ? undefined : reply.download
    if (download?.nature !== 'text') {
      const problem = problems[0] ?? (download ? notAPage(download) : NO_PAGE)
      this.failures.set(this.requestKey(viewer, url), problem)
      throw new ProblemError(problem)
    }
    return pageOf(viewer, { ...documentOf(download, endsInExtract), extracts: download.extracts }, problems)
  }

  private keep(page: OpenPage, url: string): OpenPage {
    this.pages.set(page.key, page)
    const { id, source, place } = page.viewer
    if (this.lastOpened.has(`${id} ${url}`)) this.lastOpened.set(`${id} ${url}`, page.key)
    // The address that a script ends at does not give the same page by itself.
    const urls = viewingOf(source, url, place).rendering.script ? [url] : [url, page.download.url]
    for (const each of urls) this.keys.set(this.requestKey(page.viewer, each), page.key)
    return page
  }

  /** Keeps a document that no address leads to, such as a recording's. */
  add(viewer: Viewer, download: Download): OpenPage {
    const page = pageOf(viewer, download, [])
    this.pages.set(page.key, page)
    return page
  }

  /** As `open`, but the page is not kept. */
  async openInPassing(viewer: Viewer, url: string): Promise<OpenPage> {
    return this.cached(viewer, url) ?? this.download(viewer, typedAddressOrThrow(url))
  }

  /** After a change of secret, every page may answer otherwise. */
  forgetReplies(): void {
    this.failures.clear()
    this.keys.clear()
    this.lastOpened.clear()
  }

  async fetchAsset(viewer: Viewer, url: string, signal: AbortSignal): Promise<Reply> {
    const access = await accessOfDraft(this.engine, viewer.id, viewer.source)
    return withLogin(this.engine, viewer.id, viewer.source, 'editing').web.fetch(
      { url, access, cookies: this.jars.get(jarKey(viewer)) ?? [], purpose: 'asset' },
      signal,
    )
  }

  /** Follows each path through one sample page a depth, and counts what every step and rule matches there. */
  async tryRules(request: TrialRequest): Promise<Trial> {
    const viewer = { id: request.id, source: sourceOrThrow(request.text) }
    const trials = await Promise.all(
      viewer.source.configurators.map((each, at) => this.tryConfigurator(viewer, each, at, request)),
    )
    return { stages: trials.flatMap(({ stages }) => stages), matches: trials.flatMap(({ matches }) => matches) }
  }

  private async tryConfigurator(
    draft: Viewer,
    owner: Configurator,
    configurator: number,
    request: TrialRequest,
  ): Promise<Trial> {
    const [structure = {}, extract] = [targetStructureOf(owner), closingExtractOf(owner)?.at]
    const settings = settingsOf(draft.source, this.engine.now())
    const stages: Stage[] = []
    const matches: Match[] = []
    let reached = startsOf(owner).map(typedAddressOrThrow)
    for (const [depth, step] of [...stepsOf(owner), undefined].entries()) {
      const chosen = request.chosen.find((each) => each.configurator === configurator && each.depth === depth)?.url
      const url = (chosen && reached.includes(chosen) ? chosen : reached[0]) ?? null
      const stage: Stage = { configurator, depth, samples: reached.slice(0, MOST_SAMPLES), url, pageKey: null }
      stages.push(stage)
      reached = []
      if (!url) continue
      const viewer = { ...draft, place: { configurator, depth } }
      try {
        stage.problem = this.failures.get(this.requestKey(viewer, url))
        const cached = this.cached(viewer, url)
        const isStale = !cached && !stage.problem && this.isScriptUnproven(viewer, url)
        if (isStale) stage.problem = SCRIPT_NOT_RUN
        const known = isStale ? this.pages.get(this.lastOpened.get(`${draft.id} ${url}`) ?? '') : cached
        const page = known ?? (request.download && !stage.problem ? await this.open(viewer, url) : undefined)
        if (!page) continue
        Object.assign(stage, { pageKey: page.key, problem: isStale ? SCRIPT_NOT_RUN : page.problems[0] })
        matches.push(...(await probeExtracts(this.engine.pool, owner, page.download, { configurator, settings })))
        const probed = await this.engine.pool.run('probe', {
          bytes: bytesOf(page.download),
          probe: { configurator, depth, step, structure, extract },
          settings,
        })
        matches.push(...probed.matches)
        reached = probed.links
        const open = async (url: string) => (request.download ? this.open(viewer, url) : this.cached(viewer, url))
        if (probed.sitemaps.length > 0 && step)
          reached = await linksBelowIndex(this.engine.pool, { url, sitemaps: probed.sitemaps, step, settings }, open)
      } catch (error) {
        stage.problem = problemOf(error)
      }
    }
    return { stages, matches: matches.map((match) => whereWritten(owner, match)) }
  }
}
