import type { SearchQuery } from '../../../shared/archive'

const named = (facet: string, value: string) =>
  `${facet}:${/^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$/u.test(value) && !/^(?:AND|OR|NOT)$/.test(value) ? value : `"${value}"`}`

/** A search as text alone. Its dates and its story are left out, as they would keep every new item away. */
export function textOf({ text, sources, tags, languages, rubrics }: SearchQuery): string {
  const facets = Object.entries({ source: sources, tag: tags, lang: languages, rubric: rubrics })
  const choices = facets.map(([facet, values = []]) => values.map((value) => named(facet, value)).join(' OR '))
  const parts = [text.trim(), ...choices].filter(Boolean)
  return parts.map((part) => (parts.length > 1 && /\bOR\b/.test(part) ? `(${part})` : part)).join(' ')
}
