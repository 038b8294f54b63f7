import type { ItemValues } from '../../../shared/item'
import { type Problem, ProblemError } from '../../../shared/problem'
import { targetStructureOf } from '../../../shared/source/script'
import type { Source } from '../../../shared/source/types'
import { startingAt } from '../../../shared/source/types'
import { settingsOf } from '../../extract/context'
import { filterReason } from '../../extract/filter'
import type { PageBytes } from '../../page/page'
import { withLanguages } from '../archive/languages'
import { NO_PAGE } from '../download'
import type { Engine } from '../engine'
import { healthOf } from '../health'
import { renderingOf } from '../scripts/rendering'
import { Tally } from '../tally'
import { type Job, type TargetVisit, visit } from '../visit'
import { accessToNamed, loadPage } from './load-page'

/** An item that has not been stored, and so has no id of ours and was never first seen. */
export type LooseItem = { source: string | null; id: null; firstSeen: null; updated: null } & ItemValues

type Read = Pick<TargetVisit, 'url' | 'target' | 'problems'>
type Rules = Pick<Job, 'structure' | 'settings'>

async function readAddress(engine: Engine, url: string, id: string, source: Source, rules: Rules): Promise<Read> {
  const access = await accessToNamed(engine, url, id, source)
  const rendering = renderingOf({ path: [url], structure: rules.structure }, 0)
  const job = {
    ...rules,
    rendering,
    link: { url, headline: '' },
    access,
    cookies: [],
    isStart: false,
    isRevisit: false,
  }
  const result = await visit(job, engine.web, engine.pool)
  if (result.kind === 'failed') throw new ProblemError(result.problem)
  if (result.kind !== 'target') throw new ProblemError(NO_PAGE)
  return { ...result, problems: [...result.problems, ...(result.partFailure ? [result.partFailure] : [])] }
}

async function readSaved(engine: Engine, saved: PageBytes, options: Rules): Promise<Read> {
  const bytes = await loadPage(engine, saved, options.settings.encoding)
  return { url: bytes.url, ...(await engine.pool.run('target', { bytes, options })) }
}

/** The items of one page, by a source's first structure or with automatic fields alone. */
export async function extractPage(
  engine: Engine,
  page: string | PageBytes,
  named: { id: string; source: Source } | undefined,
  encoding?: string,
): Promise<{ items: LooseItem[]; problems: Problem[] }> {
  const pageUrl = typeof page === 'string' ? page : page.url
  const source: Source = named?.source ?? startingAt(pageUrl)
  const structure = (source.configurators[0] && targetStructureOf(source.configurators[0])) ?? {}
  const rules = { structure, settings: { ...settingsOf(source, engine.now()), encoding: encoding ?? source.encoding } }
  const { url, target, problems } = await (typeof page === 'string'
    ? readAddress(engine, page, named?.id ?? '', source, rules)
    : readSaved(engine, page, rules))

  const alone: Source = { configurators: [{ path: [pageUrl], structure }] }
  const [tally, place] = [new Tally(alone), { configurator: 0, depth: 0, key: '' }]
  tally.problems.push(...problems)
  tally.readings(place, target.readings, url)
  for (const reading of target.readings) tally.item({ ...place, url, headline: '' }, reading)
  if (target.readings.length === 0) tally.emptied(place, target.missed ?? 'title', url)

  const items = target.readings
    .filter(({ verdict }) => filterReason(verdict) === null)
    .map(({ values }) => {
      const link = values.link?.startsWith('file:') ? null : values.link
      return { source: named?.id ?? null, id: null, ...values, link, firstSeen: null, updated: null }
    })
  return { items: await withLanguages(engine, source, items), problems: healthOf(alone, tally).problems }
}
