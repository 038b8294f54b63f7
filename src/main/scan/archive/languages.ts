import type { ItemValues } from '../../../shared/item'
import type { Source } from '../../../shared/source/types'
import type { Engine } from '../engine'

/** Gives items that are not stored the language that the intake would. */
export async function withLanguages<Values extends ItemValues>(
  { pool }: Engine,
  source: Source,
  items: Values[],
): Promise<Values[]> {
  if (source.language || items.length === 0) return items
  const languages = await pool.identify(
    items.map(({ title, summary, text, language }) => ({ title, summary, text, language })),
  )
  return items.map((item, at) => ({ ...item, language: languages[at] ?? null }))
}
