import type { Page } from '../../page/page'
import { anchorsOf } from './anchors'
import { mainCandidates, withoutOverlaps } from './ranking'
import { rate } from './rating'
import { repeatsOf } from './repeats'
import { surveyOf } from './survey'
import { pairsOf, threadOf } from './threads'
import { type Entry, type Region, spanOfRun } from './types'

/** A page's data regions, the main ones first and then by score. See docs/records.md. */
export function findRegions(page: Page): Region[] {
  const survey = surveyOf(page)
  const anchors = anchorsOf(survey)
  const rated = [
    ...repeatsOf(survey).map((runs) => rate(survey, anchors, runs)),
    ...pairsOf(survey, anchors)
      .map((runs) => rate(survey, anchors, runs))
      .filter(({ isThread }) => isThread),
  ]
  const candidates = withoutOverlaps(
    survey,
    rated.filter(({ score }) => score > 0),
  )
  const main = new Set(mainCandidates(survey, anchors, candidates))
  return [...new Set([...main, ...candidates])].map((candidate) => {
    const { kind, members, score } = candidate
    const isMain = main.has(candidate)
    const entries: Entry[] =
      kind === 'posts' && isMain
        ? threadOf(
            survey,
            anchors,
            members.map(({ nodes }) => nodes),
          )
        : members.map(({ nodes, headline }) => ({ nodes, headline: headline?.element }))
    return { kind, records: entries.map(({ nodes }) => spanOfRun(nodes)), entries, score, isMain }
  })
}
