/** Scripts that put no space between words, and Hangul, which puts none before a word's endings. */
const UNSPACED = String.raw`[[[\p{L}\p{M}\p{Nl}]--[\0-\u036f]]&&[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]]`
const LETTER = String.raw`[[\p{L}\p{N}]--${UNSPACED}--[ʼ]]`
const INVISIBLE = String.raw`\u00ad\u200c\u200d\u2060`
const APOSTROPHE = "['’ʼ`´]"
const CYRILLIC = String.raw`\p{sc=Cyrl}`
const SPACED = String.raw`${LETTER}[${LETTER}[\p{M}--${UNSPACED}]${INVISIBLE}]*`

// An apostrophe parts words, but for Ukrainian, where it is a letter.
const ANY_WORD = `${SPACED}(?:${APOSTROPHE}(?<=${CYRILLIC}.)(?=${CYRILLIC})${SPACED})*|${UNSPACED}+`
// The same, but spaces, commas and plain Latin words are settled without a search through Unicode's classes.
const WORD = new RegExp(String.raw`[a-zA-Z\d]+(?=[\0-\/])|(?![\0-\/])(?:${ANY_WORD})`, 'gv')
const BEGINS_UNSPACED = new RegExp(`^${UNSPACED}`, 'v')
const UNWRITTEN = new RegExp(`[${INVISIBLE}]|${APOSTROPHE}`, 'gu')
const PLAIN = /^[a-zа-яіїє\d]*$/
// Accents, Hebrew and Arabic vowel signs, and variation selectors. The marks of other scripts are letters.
const ACCENTS =
  /(?<!и)\u0306|(?<!і)\u0308|(?![\u0306\u0308])[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0670|\u0640|\p{VS}/gu
const SPELLINGS: Record<string, string> = {
  ...{ ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ', ґ: 'г' },
  ...{ ى: 'ي', ی: 'ي', ک: 'ك', ة: 'ه', ٱ: 'ا' },
}
const RESPELLED = new RegExp(`[${Object.keys(SPELLINGS).join('')}]`, 'g')

/** A text's words as they are written. A stretch of Chinese, Japanese, Korean or Thai comes whole: see `isUnspaced`. */
export const wordsOf = (text: string): string[] => text.match(WORD) ?? []

export const isUnspaced = (word: string): boolean => word.charCodeAt(0) >= 0xe00 && BEGINS_UNSPACED.test(word)

/** In small letters of the usual width, with its accents. */
export function lowered(word: string): string {
  const small = word.toLowerCase()
  return PLAIN.test(small) ? small : word.replace(UNWRITTEN, '').normalize('NFKC').toLowerCase()
}

/** What is left of a word however it is typed: no case, no accents, ё as е and ß as ss. */
export function folded(word: string): string {
  const small = word.toLowerCase()
  if (PLAIN.test(small)) return small
  return lowered(word)
    .normalize('NFD')
    .replace(ACCENTS, '')
    .normalize('NFC')
    .replace(RESPELLED, (letter) => SPELLINGS[letter] ?? letter)
    .replace(/[^\p{L}\p{N}\p{M}]/gu, '')
}

/** Remembers what `work` gives for each word, and forgets all of it when there are `most`. */
export function byWord<Value>(most: number, work: (word: string) => Value): (word: string) => Value {
  const known = new Map<string, Value>()
  return (word) => {
    let value = known.get(word)
    if (value === undefined) {
      if (known.size >= most) known.clear()
      // A copy, since a long slice of a text keeps the whole text in memory.
      const own = word.length > 12 ? [...word].join('') : word
      value = work(own)
      known.set(own, value)
    }
    return value
  }
}
