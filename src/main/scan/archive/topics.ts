import type { HotTerm, Story } from '../../../shared/archive'
import { countsOf } from '../../../shared/counts'
import { DAY_MS, HOUR_MS } from '../../../shared/duration'
import { risingTerms } from '../../analyze/hot-terms'
import { LABELLED_TERMS } from '../../analyze/labels'
import { centreOf, likenessOf } from '../../analyze/terms'
import type { Period, Topics } from '../../store/archive/topics'
import type { Store } from '../../store/store'

const MOST_STORIES = 30
const MOST_HOT_TERMS = 20
const STORY_KEYWORDS = 6
const ARTICLES_READ = 20
const SAMPLED_ITEMS = 8000
/** A site's clock or zone may be wrong, and put today's articles a little ahead. */
const AHEAD_MS = 14 * HOUR_MS
/** The usual rate is that of the two weeks before a period, or of four such periods if that is longer. */
const USUAL_MS = 14 * DAY_MS
const USUAL_PERIODS = 4

/** The distinct labels, the commonest first. */
const byFrequency = (labels: string[]) => [...countsOf(labels)].sort((a, b) => b[1] - a[1]).map(([label]) => label)

/** Leaves out each that is a part of an earlier one or holds it, as “Swift” after “Taylor Swift”. */
function distinct<Value>(values: Value[], labelOf: (value: Value) => string): Value[] {
  const kept: { value: Value; words: string }[] = []
  for (const value of values) {
    const words = ` ${labelOf(value).toLowerCase()} `
    if (!kept.some((each) => each.words.includes(words) || words.includes(each.words))) kept.push({ value, words })
  }
  return kept.map(({ value }) => value)
}

function storyOf(topics: Topics, id: number): Story {
  const [sources, articles] = [topics.sourcesOf(id), topics.articlesOf(id, ARTICLES_READ)]
  const centre = centreOf(articles.map(({ terms }) => terms))
  const [typical] = articles
    .map((article) => ({ ...article, fit: article.title ? likenessOf(article.terms, centre).cosine : 0 }))
    .sort((a, b) => b.fit - a.fit)
  const labels = Array.from(centre.ids).flatMap((term) =>
    byFrequency(articles.flatMap(({ terms, labels }) => labels[terms.ids.indexOf(term)] ?? [])).slice(0, 1),
  )
  const keywords = distinct(labels, String).slice(0, STORY_KEYWORDS)
  return {
    id,
    title: typical?.title ?? keywords.join(', '),
    language: typical?.language ?? null,
    keywords,
    sources: sources.map(({ id, title }) => ({ id, title })),
    itemCount: sources.reduce((sum, { itemCount }) => sum + itemCount, 0),
    first: new Date(Math.min(...sources.map(({ firstMs }) => firstMs))).toISOString(),
    last: new Date(Math.max(...sources.map(({ lastMs }) => lastMs))).toISOString(),
  }
}

function hotTermsOf(topics: Topics, period: Period, usualMs: number): HotTerm[] {
  const current = topics.sample(period, SAMPLED_ITEMS, LABELLED_TERMS)
  const earlier = topics.sample({ fromMs: period.fromMs - usualMs, toMs: period.fromMs }, SAMPLED_ITEMS, LABELLED_TERMS)
  const terms = risingTerms(current.items, earlier.items)
    .slice(0, 3 * MOST_HOT_TERMS)
    .map(({ id, items, usual }) => {
      const labels = items.slice(-ARTICLES_READ).flatMap(({ seq, ids }) => topics.labelsOf(seq)[ids.indexOf(id)] ?? [])
      const [term = ''] = byFrequency(labels)
      return { term, count: items.length * current.step, usual: Number((usual * current.step).toFixed(1)) }
    })
  return distinct(terms, ({ term }) => term).slice(0, MOST_HOT_TERMS)
}

/** The stories that most sources carry, and the terms that rose most, in the last hours. Call it in a snapshot. */
export function topicsOf(
  { topics }: Store,
  { hours, nowMs }: { hours: number; nowMs: number },
): { stories: Story[]; terms: HotTerm[] } {
  const lengthMs = hours * HOUR_MS
  const period = { fromMs: nowMs - lengthMs, toMs: nowMs + AHEAD_MS }
  return {
    stories: topics
      .leadingStories(period, MOST_STORIES)
      .map((id) => storyOf(topics, id))
      .filter(({ sources }) => sources.length > 1)
      .sort((a, b) => b.sources.length - a.sources.length || b.itemCount - a.itemCount),
    terms: hotTermsOf(topics, period, Math.max(USUAL_MS, USUAL_PERIODS * lengthMs)),
  }
}
