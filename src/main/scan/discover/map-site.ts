import { typedAddressOrThrow } from '../../../shared/address'
import { type Problem, ProblemError, problemOf } from '../../../shared/problem'
import { DEFAULT_MAP_PAGES, type MapProgress, type SiteMap } from '../../../shared/site-map'
import type { Outline } from '../../learn/site/outline'
import { type SitePage, SiteWalk } from '../../learn/site/walk'
import type { PageBytes } from '../../page/page'
import { withoutLogin } from '../../web/address'
import { Downloader } from '../download'
import type { Engine } from '../engine'
import { accessToNamed } from './load-page'

export interface MapOptions {
  url: string
  /** The most pages to ask for. */
  pages?: number
  signal?: AbortSignal
  onProgress?(progress: MapProgress): void
}

type Outcome = { outline: Outline; bytes: PageBytes } | { problem: Problem }

const PAGES_AT_ONCE = 4
/** Pages are kept for their groups' templates up to this size in all. */
const MOST_KEPT_BYTES = 200 * 1024 * 1024
const MOST_COMPARED_PAGES = 10
const MOST_COMPARED_BYTES = 10 * 1024 * 1024

async function walkSite(engine: Engine, { url, pages = DEFAULT_MAP_PAGES, signal, onProgress }: MapOptions) {
  const start = typedAddressOrThrow(url)
  const downloader = new Downloader(engine.web, await accessToNamed(engine, start), signal)
  const walk = new SiteWalk(withoutLogin(start), pages)
  const kept = new Map<string, PageBytes>()
  const problems: Problem[] = []
  let [done, keptBytes] = [0, 0]

  async function read(address: string): Promise<Outcome> {
    const bytes = await downloader.page(address)
    return { bytes, outline: await engine.pool.run('outline', { bytes, settings: { nowMs: engine.now() } }) }
  }

  function tell(page: SitePage, outcome: Outcome): void {
    if ('outline' in outcome) {
      walk.read(page, outcome.outline)
      keptBytes += outcome.bytes.body.length
      if (keptBytes <= MOST_KEPT_BYTES) kept.set(page.url, outcome.bytes)
    } else if (page.parent === null) throw new ProblemError(outcome.problem)
    else if (outcome.problem.code === 'not-a-page') walk.dropped(page, 'media')
    else {
      walk.failed(page, outcome.problem)
      // The site has asked for a pause, which would fail every page that is left.
      if (outcome.problem.code === 'throttled' && problems.length === 0) problems.push(outcome.problem)
    }
  }

  // Replies are told in the order of asking, so that the same site always gives the same tree.
  const asked: { page: SitePage; outcome: Promise<Outcome> }[] = []
  for (;;) {
    while (asked.length < PAGES_AT_ONCE && problems.length === 0) {
      const page = walk.next()
      if (!page) break
      asked.push({ page, outcome: read(page.url).catch((error) => ({ problem: problemOf(error) })) })
    }
    const oldest = asked.shift()
    if (!oldest) return { site: walk.finish(), kept, problems }
    const outcome = await oldest.outcome
    signal?.throwIfAborted()
    tell(oldest.page, outcome)
    onProgress?.({ stage: 'walking', done: ++done, total: walk.expectedCount, url: oldest.page.url })
  }
}

/** Spread over the whole group, as its first pages may all be from one section. */
function samplesOf(pages: PageBytes[]): PageBytes[] {
  const stride = Math.max(1, pages.length / MOST_COMPARED_PAGES)
  const spread = Array.from({ length: MOST_COMPARED_PAGES }, (_, at) => pages[Math.floor(at * stride)] ?? []).flat()
  let size = 0
  return spread.filter(({ body }, at) => {
    size += body.length
    return at === 0 || size <= MOST_COMPARED_BYTES
  })
}

/** Walks a site, groups its pages and compares each group's. Fails only with its start page, or when cancelled. */
export async function mapSite(engine: Engine, options: MapOptions): Promise<SiteMap> {
  const { site, kept, problems } = await walkSite(engine, options)
  const map = await engine.pool.run('map', site)
  for (const group of map.groups) {
    options.signal?.throwIfAborted()
    const pages = samplesOf(map.tree.flatMap((page) => (page.group === group.id && kept.get(page.url)) || []))
    const url = group.samples[0]?.url ?? map.start
    options.onProgress?.({ stage: 'comparing', done: group.id, total: map.groups.length, url })
    if (pages.length === 0) continue
    try {
      Object.assign(
        group,
        await engine.pool.run('group', { kind: group.kind, pages, settings: { nowMs: engine.now() } }),
      )
    } catch (error) {
      problems.push({ url, ...problemOf(error) })
    }
  }
  return { ...map, problems }
}
