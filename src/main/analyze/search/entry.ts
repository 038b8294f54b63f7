import type { FieldValue } from '../../../shared/item'
import { LIMITS } from '../../../shared/limits'
import { wordsOf } from '../words'
import { type Reading, readingsOf } from './reading'
import { charactersOf, pairsOf, type Word, wordOf } from './tokens'

export interface Indexable {
  title: string | null
  summary: string | null
  text: string | null
  author: string | null
  /** As JSON. */
  categories: string | null
  fields: string | null
}

/** Keeps a phrase from running from one value into the next. */
const GAP = '_'
const SUMMARY_SAMPLE = 60

/** The texts among custom fields, less addresses. */
function textsOf(value: FieldValue): string[] {
  if (value === null) return []
  if (typeof value === 'object') return Object.values(value).flatMap(textsOf)
  return /^https?:\/\/\S+$/.test(String(value)) ? [] : [String(value)]
}

/** What is searched besides the title, the author and the text. */
export function sideTextsOf({ summary, text, categories, fields }: Indexable): string[] {
  const isInText = summary && text?.includes(summary.replace(/…$/, '').slice(-SUMMARY_SAMPLE))
  const values = [isInText ? null : summary, JSON.parse(categories ?? 'null'), JSON.parse(fields ?? 'null')]
  let chars = 0
  return textsOf(values).flatMap((each) => {
    const kept = each.slice(0, Math.max(0, LIMITS.studiedChars - chars))
    chars += each.length
    return kept || []
  })
}

/** The tokens of some words in their order, and apart from them those that have no place. */
function columnsOf(written: string[], words: (Word | null)[], [reading, ...further]: [Reading, ...Reading[]]) {
  const placed: string[] = []
  const loose = new Set<string>()
  for (let at = 0; at < written.length; at++) {
    const word = words[at]
    if (!word) {
      const stretch = written[at] ?? GAP
      placed.push(stretch === GAP ? GAP : pairsOf(charactersOf(stretch)).join(' '))
      continue
    }
    const { main, others, form } = word.tokensAs(reading)
    placed.push(main)
    if (form) loose.add(form)
    for (const token of others) loose.add(token)
    for (const other of further) {
      const tokens = word.tokensAs(other)
      if (tokens.main !== main) loose.add(tokens.main)
    }
  }
  return [placed.join(' '), [...loose].join(' ')] as const
}

/** What the index holds of an item. `cut` spares cutting its title and text into words again. */
export function indexEntryOf(
  item: Indexable,
  language: string | null,
  cut: { title: string[]; text: string[] } = { title: wordsOf(item.title ?? ''), text: wordsOf(item.text ?? '') },
) {
  const body = cut.text.concat(sideTextsOf(item).flatMap((text) => [GAP, ...wordsOf(text)]))
  const byline = wordsOf(item.author ?? '')
  const known = (written: string[]) => written.map((each) => (each === GAP ? null : wordOf(each)))
  const [titleWords, bodyWords] = [known(cut.title), known(body)]
  const readings = readingsOf(titleWords.concat(bodyWords), language)
  const [text, textForms] = columnsOf(body, bodyWords, readings)
  const [title, titleForms] = columnsOf(cut.title, titleWords, readings)
  const [author, authorForms] = columnsOf(byline, known(byline), [readings[0]])
  return { text, textForms, title, titleForms, author, authorForms }
}
