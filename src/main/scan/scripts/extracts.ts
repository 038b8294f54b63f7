import type { Problem } from '../../../shared/problem'
import type { Structure } from '../../../shared/source/types'
import type { Target, TargetOptions } from '../../extract/target'
import type { Cut, Download } from '../../web/types'
import { entryOfMessage } from '../paging/entries'
import { endingAt, PageBack, type Paged, type Paging } from '../paging/page-back'
import type { Pool } from '../pool'
import { readTarget } from './views'

/** An `extract` step that gives items beside those of its configurator's targets. Each is a list with gaps of its own. */
export interface ExtractJob {
  structure: Structure
  paging: Paging
}

export interface Extracted {
  url: string
  target: Target
  paged: Paged
  /** Why its list was not read to the end. */
  failure?: Problem
}

export const failureOf = (cut: Cut | undefined): Problem | undefined =>
  cut?.cause === 'failed' ? cut.problem : undefined

export async function readExtracts(
  pool: Pool,
  jobs: ExtractJob[],
  { extracts = [] }: Download,
  options: TargetOptions,
): Promise<Extracted[]> {
  const extracted: Extracted[] = []
  for (const [at, { structure, paging }] of jobs.entries()) {
    const page = extracts[at]
    // A reply that is not HTML runs no script.
    if (!page) break
    const { target } = await readTarget(pool, page, { options: { ...options, structure } })
    const pageBack = new PageBack(paging)
    pageBack.read(target.readings.map((each) => entryOfMessage(each, page.url, options.settings.ignoreParams)))
    extracted.push({ url: page.url, target, paged: pageBack.end(endingAt(page.cut)), failure: failureOf(page.cut) })
  }
  return extracted
}

/** As the messages of one page, so that one that has moved from one list to another is still the same. */
export function asOneTarget(targets: Target[]): Target {
  return {
    readings: targets.flatMap(({ readings }) => readings),
    missed: targets.findLast(({ missed }) => missed)?.missed ?? null,
    emptyCount: targets.reduce((sum, { emptyCount }) => sum + emptyCount, 0),
    next: null,
    canonical: null,
    mark: null,
  }
}
