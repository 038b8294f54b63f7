import { diffArrays } from 'diff'
import type { ItemValues } from '../../../shared/item'
import { fieldText } from '../../common/fieldText'
import { formatPublished } from '../../common/format'

export interface Piece {
  kind: 'same' | 'added' | 'removed'
  text: string
}

const CONTEXT_WORDS = 16
/** Comparing takes the square of this. Texts that differ by more are shown whole. */
const MOST_EDITS = 1000

const segmenter = new Intl.Segmenter('en', { granularity: 'word' })

/** Each with the spaces after it, so that a changed phrase is not cut up by the spaces that it kept. */
const wordsOf = (text: string): string[] =>
  Array.from(segmenter.segment(text), ({ segment }) => segment).reduce<string[]>((words, segment) => {
    words.push(segment.trim() ? segment : (words.pop() ?? '') + segment)
    return words
  }, [])

/** Word by word, with long stretches that stayed the same cut short. */
export function piecesOf(before: string, after: string): Piece[] {
  const parts = diffArrays(wordsOf(before), wordsOf(after), {
    maxEditLength: MOST_EDITS,
    comparator: (one, other) => one === other || one.trimEnd() === other.trimEnd(),
  })
  if (!parts) {
    const whole: Piece[] = [
      { kind: 'removed', text: before },
      { kind: 'added', text: after },
    ]
    return whole.filter(({ text }) => text)
  }
  return parts.map(({ value, added, removed }, at): Piece => {
    if (added || removed) return { kind: added ? 'added' : 'removed', text: value.join('') }
    const head = at === 0 ? [] : value.slice(0, CONTEXT_WORDS)
    const tail = at === parts.length - 1 ? [] : value.slice(-CONTEXT_WORDS)
    const isLong = value.length > head.length + tail.length + CONTEXT_WORDS
    return { kind: 'same', text: (isLong ? [...head, '[…] ', ...tail] : value).join('') }
  })
}

function textsOf(values: ItemValues): Map<string, string> {
  const { title, author, published, link, summary, text, image, categories, enclosure, fields } = values
  const core = {
    Title: title,
    Author: author,
    Published: published && formatPublished(published),
    Link: link,
    Summary: summary,
    Text: text,
    Image: image,
    Categories: categories?.join(', '),
    Enclosure: enclosure?.url,
  }
  const custom = Object.entries(fields ?? {}).map(([name, value]) => [`Field ${name}`, value] as const)
  return new Map([...Object.entries(core), ...custom].map(([name, value]) => [name, fieldText(value)]))
}

/** The values that differ between two versions of an item. */
export function changesOf(before: ItemValues, after: ItemValues): { name: string; pieces: Piece[] }[] {
  const [old, fresh] = [textsOf(before), textsOf(after)]
  return [...new Set([...fresh.keys(), ...old.keys()])]
    .map((name) => ({ name, pieces: piecesOf(old.get(name) ?? '', fresh.get(name) ?? '') }))
    .filter(({ pieces }) => pieces.some(({ kind }) => kind !== 'same'))
}
