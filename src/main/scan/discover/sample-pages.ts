import { type Problem, ProblemError } from '../../../shared/problem'
import type { Settings } from '../../extract/context'
import { builtLike } from '../../learn/category/build'
import { frontOf } from '../../learn/category/glance'
import { Sampling } from '../../learn/category/sampling'
import { pageKey } from '../../learn/suggest/addresses'
import type { PageBytes } from '../../page/page'
import type { Engine } from '../engine'

export interface SampleRequest {
  engine: Engine
  read(url: string): Promise<PageBytes>
  /** The marked page. */
  example: PageBytes
  /** Addresses that the source's path is known to reach. With none, the example's links are followed. */
  reached: string[]
  count: number
  settings: Settings
  signal?: AbortSignal
  /** Told of each page that could not be read. */
  onProblem?(problem: Problem): void
}

/** For listings on the way, dead links and pages of another kind. */
const SPARE_REQUESTS = 10
/** Learning holds the trees of all samples at once. */
const MOST_BYTES = 16 * 1024 * 1024

/**
 * Up to `count` other pages built like the example, drawn at random from its page group and then from the groups beside
 * it. The draw is seeded by the example's address, so a larger count extends a smaller one. Rejects only when cancelled.
 */
export async function samplePages(request: SampleRequest): Promise<PageBytes[]> {
  const { engine, read, example, reached, count, settings, signal, onProblem } = request
  if (count <= 0 || !/^https?:/.test(example.url)) return []

  let isThrottled = false
  async function look(page: string | PageBytes) {
    signal?.throwIfAborted()
    try {
      const bytes = typeof page === 'string' ? await read(page) : page
      return { bytes, glance: await engine.pool.run('glance', { bytes, encoding: settings.encoding }) }
    } catch (error) {
      signal?.throwIfAborted()
      if (!(error instanceof ProblemError)) throw error
      isThrottled ||= error.problem.code === 'throttled'
      onProblem?.(error.problem)
      return undefined
    }
  }

  const own = (await look(example))?.glance
  if (!own) return []
  const sampling = new Sampling(example.url)
  const followsLinks = reached.length === 0
  sampling.offerReached(reached)
  const contrasts = []
  for (const url of [frontOf(own), ...own.trail.slice(-1).map((crumb) => crumb.url)]) {
    if (followsLinks) sampling.isNew(url)
    contrasts.push((await look(url))?.glance)
  }
  const isLike = builtLike(own, contrasts)
  for (const glance of followsLinks ? [own, ...contrasts.toReversed()] : []) if (glance) sampling.offerWays(glance)

  const samples = new Map<string, PageBytes>()
  let bytesLeft = MOST_BYTES
  for (
    let left = 2 * count + SPARE_REQUESTS;
    left > 0 && samples.size < count && !isThrottled && bytesLeft > 0;
    left--
  ) {
    const option = sampling.next()
    if (!option) break
    const found = await look(option.url)
    const key = found && pageKey(found.bytes.url)
    const isSample = !!found && key !== pageKey(example.url) && isLike(found.glance.build)
    option.settle(isSample)
    if (isSample && key) samples.set(key, found.bytes)
    if (isSample) bytesLeft -= found.bytes.body.length
    if (found && followsLinks) sampling.offerWays(found.glance)
  }
  return [...samples.values()]
}
