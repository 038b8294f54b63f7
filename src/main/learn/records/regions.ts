import type { Page } from '../../page/page'
import { anchorsOf } from './anchors'
import { mainCandidates, withoutOverlaps } from './ranking'
import { type Candidate, rate } from './rating'
import { repeatsOf } from './repeats'
import { type Survey, surveyOf } from './survey'
import { threadOf } from './threads'
import { type Entry, type Region, spanOfRun } from './types'

function entriesOf(survey: Survey, { kind, members }: Candidate, isMain: boolean): Entry[] {
  if (kind === 'posts' && isMain)
    return threadOf(
      survey,
      members.map(({ nodes }) => nodes),
    )
  return members.map(({ nodes, headline }) => ({ nodes, headline: headline?.element }))
}

/** A page's data regions, the main ones first and then by score. See docs/records.md. */
export function findRegions(page: Page): Region[] {
  const survey = surveyOf(page)
  const anchors = anchorsOf(survey)
  const rated = repeatsOf(survey).map((runs) => rate(survey, anchors, runs))
  const candidates = withoutOverlaps(
    page,
    rated.filter(({ members, score }) => members.length > 1 && score > 0),
  )
  const main = new Set(mainCandidates(candidates))
  return [...new Set([...main, ...candidates])].map((candidate) => {
    const isMain = main.has(candidate)
    const entries = entriesOf(survey, candidate, isMain)
    const { kind, score } = candidate
    return { kind, records: entries.map(({ nodes }) => spanOfRun(nodes)), entries, score, isMain }
  })
}
