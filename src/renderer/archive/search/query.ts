import type { SearchOrder, SearchQuery, SearchSummary } from '../../../shared/archive'

export type FacetName = keyof SearchSummary['facets']

export const FACETS = [
  { name: 'sources', title: 'Sources', one: 'Source' },
  { name: 'rubrics', title: 'Rubrics', one: 'Rubric' },
  { name: 'tags', title: 'Tags', one: 'Tag' },
  { name: 'languages', title: 'Languages', one: 'Language' },
] as const

export const NO_DATES = { from: undefined, to: undefined }

const OPERATOR = /^(AND|OR|NOT)$/

/** The text with its last word as a prefix; null unless it ends in a plain word. */
export function completed(text: string): string | null {
  const word = /(?:^|\s)([\p{L}\p{M}\p{N}]{2,})$/u.exec(text)?.[1]
  return word && !OPERATOR.test(word) ? `${text}*` : null
}

/** Search text that finds a keyword or a term, whatever signs it holds. */
export const literally = (term: string): string =>
  /^[\p{L}\p{M}\p{N}]+$/u.test(term) && !OPERATOR.test(term) ? term : `"${term.replace(/["“”„«»]/g, ' ').trim()}"`

/** With no words, nothing is a better match than anything else. */
export const orderOf = ({ query, order }: { query: SearchQuery; order: SearchOrder }): SearchOrder =>
  query.text ? order : 'newest'

export function toggled(query: SearchQuery, facet: FacetName, value: string): Partial<SearchQuery> {
  const last = query[facet] ?? []
  const values = last.includes(value) ? last.filter((each) => each !== value) : [...last, value]
  return { [facet]: values.length > 0 ? values : undefined }
}

export const hasFilters = (query: SearchQuery): boolean =>
  FACETS.some(({ name }) => query[name]?.length) || Boolean(query.from ?? query.to) || query.story !== undefined

export const withoutFilters = ({ text, standing }: SearchQuery): SearchQuery => ({ text, standing })

const languageNames = new Intl.DisplayNames('en', { type: 'language' })

export function languageName(code: string): string {
  try {
    return languageNames.of(code) ?? code
  } catch {
    // A page may declare anything.
    return code
  }
}
