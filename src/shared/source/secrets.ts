import { allStartsOf, type Source } from './types'

/** `${NAME}`, with the name in the first parentheses. */
export const SECRET_REFERENCE = /\$\{([A-Za-z_]\w*)\}/g

/** The secrets that a source needs, each once. */
export function secretNames(source: Source): string[] {
  const texts = [...Object.values(source.request?.headers ?? {}), source.request?.proxy || '', ...allStartsOf(source)]
  return [...new Set(texts.flatMap((text) => [...text.matchAll(SECRET_REFERENCE)].flatMap(([, name]) => name ?? [])))]
}
