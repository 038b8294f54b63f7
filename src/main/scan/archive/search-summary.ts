import type { Count, SearchQuery, SearchSummary } from '../../../shared/archive'
import { LIMITS } from '../../../shared/limits'
import { primaryOf } from '../../analyze/language-tags'
import type { Watch } from '../../store/archive/finder'
import { timeMsOf } from '../../store/archive/shards'
import type { Store } from '../../store/store'
import { conditionOf } from './matching'
import { histogramOf } from './search-histogram'

const LANGUAGE_NAMES = new Intl.DisplayNames('en', { type: 'language' })

/** Adds up the counts of each value, whatever its case, the largest first. */
function summed(counts: Count[]): Count[] {
  const sums = new Map<string, Count>()
  for (const each of counts) {
    const known = sums.get(each.value.toLowerCase())
    if (known) known.count += each.count
    else sums.set(each.value.toLowerCase(), { ...each })
  }
  return [...sums.values()].sort((a, b) => b.count - a.count || (a.label < b.label ? -1 : 1))
}

function facetsOf(store: Store, seqs: number[]): SearchSummary['facets'] {
  const known = new Map(store.facets.sources().map((source) => [source.key, source]))
  const origins = store.facets.countOrigins(seqs).flatMap(({ source: key, language, count }) => {
    const source = known.get(key)
    return source ? { ...source, language: primaryOf(language), count } : []
  })
  const languages = summed(origins.map(({ language, count }) => ({ value: language, label: language, count })))
  return {
    sources: summed(origins.map(({ id, title, count }) => ({ value: id, label: title, count }))),
    tags: summed(origins.flatMap(({ tags, count }) => tags.map((tag) => ({ value: tag, label: tag, count })))),
    languages: languages
      .filter(({ value }) => /^[a-z]{2,3}$/.test(value))
      .map((each) => ({ ...each, label: LANGUAGE_NAMES.of(each.value) ?? each.value })),
    rubrics: summed(store.facets.countRubrics(seqs)),
  }
}

export function summarise(
  store: Store,
  { query, timeZone }: { query: SearchQuery; timeZone: string },
  watch?: Watch,
): SearchSummary {
  const found = store.finder.newest(conditionOf(store, query), LIMITS.countedItems + 1, { watch })
  const spots = found.slice(0, LIMITS.countedItems).reverse()
  watch?.()
  return {
    total: spots.length,
    isPartial: found.length > spots.length,
    facets: facetsOf(
      store,
      spots.map(({ seq }) => seq),
    ),
    histogram: histogramOf(
      spots.map(({ second }) => timeMsOf(second)),
      timeZone,
    ),
  }
}
