import { LRUCache } from 'lru-cache'
import { hashOf } from './hash'
import { baseLanguage } from './language-tags'
import { stemmerOf } from './stems'
import { dateWordsOf, stopWordsOf } from './stop-words'
import { TRAIT, type Wording } from './traits'
import { byWord, isUnspaced, lowered } from './words'

/** A text, and its words as `wordsOf` gives them. */
export interface Passage {
  text: string
  words: string[]
}

const MOST_TITLE_WORDS = 40
const MOST_WORDS = 2000
/** The segmenter's time grows with the square of what it is given. */
const MOST_RUN_CHARS = 200
const CACHED_LANGUAGES = 12
const CACHED_WORDS = 12_000

const HANGUL = /^\p{sc=Hang}/u
const KOREAN_PARTICLE = /(?<=..)(?:에서는|에서|에게|으로|까지|부터|에는|은|는|이|가|을|를|의|에|와|과|도|로)$/
/** Japanese endings and particles, and Korean verbs. */
const GRAMMAR = /^[\p{sc=Hira}ー]+$|\p{sc=Hang}(?:다|다고|하고|하며|면서|지만|하는|라고)$/u
const ADDRESS = /^:\/\/[!-~]+/
const BREAK = /[.!?:\n“„«"‘。！？]/

const segmenter = new Intl.Segmenter('und', { granularity: 'word' })

/** The words in a stretch without spaces, by the dictionaries of the platform's ICU. */
function* piecesOf(run: string): Iterable<string> {
  if (HANGUL.test(run)) yield run.replace(KOREAN_PARTICLE, '')
  else
    for (let at = 0; at < run.length; at += MOST_RUN_CHARS)
      for (const { segment } of segmenter.segment(run.slice(at, at + MOST_RUN_CHARS))) yield segment
}

function caseOf(word: string): number {
  if (/\p{N}/u.test(word)) return TRAIT.number | (/^\p{Lu}/u.test(word) ? TRAIT.capital : 0)
  if (/^\p{Ll}?\p{Lu}/u.test(word)) return TRAIT.capital
  return /^\p{Ll}/u.test(word) ? 0 : TRAIT.caseless
}

type Reader = (word: string) => { id: number; traits: number }

function newReader(language: string): Reader {
  const [stem, stopWords] = [stemmerOf(language), stopWordsOf(language)]
  const dateWords = dateWordsOf(language)
  return byWord(CACHED_WORDS, (word) => ({
    id: hashOf(stem(word)),
    traits:
      caseOf(word) |
      (stopWords.has(lowered(word)) || dateWords.has(lowered(word)) || GRAMMAR.test(word) ? TRAIT.stop : 0),
  }))
}

const readers = new LRUCache<string, Reader>({ max: CACHED_LANGUAGES, memoMethod: newReader })

export function wordingOf(title: Passage, body: Passage, language: string | null): Wording {
  const read = readers.memo(baseLanguage(language))
  const [ids, starts, ends, traits]: [number[], number[], number[], number[]] = [[], [], [], []]

  function take({ text, words }: Passage, most: number, isTitle: boolean): void {
    let [end, next, addressEnd] = [0, 0, 0]
    function add(word: string): void {
      const start = text.indexOf(word, next)
      next = start + word.length
      // An address is no part of what a text says.
      if (text.charCodeAt(next) === 0x3a)
        addressEnd = Math.max(addressEnd, next + (ADDRESS.exec(text.slice(next, next + 500))?.[0].length ?? -1))
      if (next <= addressEnd) return
      const gap = start - end === 1 ? text.charCodeAt(end) : 0
      const isJoined = end > 0 && (start === end || gap === 0x20 || gap === 0x2d || gap === 0xa0)
      const isOpening = isTitle || end === 0 || (!isJoined && BREAK.test(text.slice(end, start)))
      const known = read(word)
      end = next
      ids.push(known.id)
      starts.push(start)
      ends.push(end)
      const link = isJoined ? TRAIT.joined | (gap === 0x2d ? TRAIT.hyphened : 0) : 0
      traits.push(known.traits | link | (isOpening ? TRAIT.opening : 0))
    }
    for (const word of words) {
      if (ids.length >= most) return
      if (!isUnspaced(word)) add(word)
      else
        for (const piece of piecesOf(word)) {
          if (ids.length >= most) return
          add(piece)
        }
    }
  }

  take(title, MOST_TITLE_WORDS, true)
  const titleWords = ids.length
  take(body, MOST_WORDS, false)
  return {
    titleWords,
    ids: new Uint32Array(ids),
    starts: new Uint32Array(starts),
    ends: new Uint32Array(ends),
    traits: new Uint8Array(traits),
  }
}
