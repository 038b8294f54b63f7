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

const UNSPACED_RUN = /(?<!\S)(?:(?=\p{L})[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]){3,}(?!\S)/gu
const PARTICLE = /^[\p{sc=Hiragana}的]$/u
const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' })

/** The text with spaces between its Chinese or Japanese words; null if it has none to part, or may mean them as they stand. */
export function parted(text: string): string | null {
  if (/["“”„«»]|\bNOT\b/.test(text)) return null
  const spaced = text.replace(UNSPACED_RUN, (run) => {
    const words = [...segmenter.segment(run)].map(({ segment }) => segment).filter((word) => !PARTICLE.test(word))
    // Single characters are what is left of a name that the dictionary lacks, and would match nearly anything.
    return words.some((word) => word.length > 1) ? words.join(' ') : run
  })
  return spaced === text ? null : spaced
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
