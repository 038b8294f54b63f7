import type { SearchQuery } from '../../../../shared/archive'
import { LIMITS } from '../../../../shared/limits'
import type { Problem } from '../../../../shared/problem'
import { type Facet, withFacetValues } from '../../../analyze/search/query'
import type { Referent, StoredSearch } from '../../../store/archive/saved-searches'
import type { Store } from '../../../store/store'
import { keysNamed } from '../matching'

type Named = Pick<Referent, 'facet' | 'name'>

const isRenamable = (facet: Facet): facet is Referent['facet'] => facet === 'source' || facet === 'rubric'

/** The query, with each name of a source or a rubric changed, in its text and in its filters. */
function withNames(query: SearchQuery, change: (named: Named) => string): SearchQuery {
  const { text, sources, rubrics } = query
  return {
    ...query,
    text: withFacetValues(text, (facet, name) => (isRenamable(facet) ? change({ facet, name }) : name)),
    ...(sources && { sources: sources.map((name) => change({ facet: 'source', name })) }),
    ...(rubrics && { rubrics: rubrics.map((name) => change({ facet: 'rubric', name })) }),
  }
}

function namedIn(query: SearchQuery): Named[] {
  const all: Named[] = []
  withNames(query, (named) => {
    all.push(named)
    return named.name
  })
  return all
}

/** What the query's names stand for now. */
export function referentsOf(store: Store, query: SearchQuery): Referent[] {
  return namedIn(query).flatMap((named) => {
    const [key, ...others] = keysNamed(store, named.facet, named.name)
    return key === undefined || others.length > 0 ? [] : { ...named, key }
  })
}

/** A saved query under today's names for what it named. */
export function currentQuery(store: Store, { query, referents }: StoredSearch): SearchQuery {
  const renamed = withNames(query, ({ facet, name }) => {
    const key = referents.find((each) => each.facet === facet && each.name === name)?.key
    if (key === undefined || keysNamed(store, facet, name).includes(key)) return name
    return store.savedSearches.nameOf(facet, key) ?? name
  })
  // Its old names are then reported as missing.
  return renamed.text.length > LIMITS.queryChars ? { ...renamed, text: query.text } : renamed
}

export function missingProblem(store: Store, query: SearchQuery): Problem | null {
  const missing = namedIn(query).find(({ facet, name }) => keysNamed(store, facet, name).length === 0)
  if (!missing) return null
  return {
    code: 'no-such-name',
    message: `The search names the ${missing.facet} “${missing.name}”, and there is none.`,
    fix: 'That part of it matches nothing. Edit the search.',
  }
}
