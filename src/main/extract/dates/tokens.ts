import { hanCountsToDigits, toAsciiDigits } from './digits'

export interface Token {
  kind: 'number' | 'word' | 'mark'
  text: string
  /** What tables are keyed by: no case, accents or leading zeros. */
  key: string
  start: number
  end: number
}

// These scripts put no space between words, or none before a particle, so each letter is a token.
const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar', 'Tibetan']
  .map((script) => `\\p{sc=${script}}`)
  .join('')
const UNSPACED_LETTER = String.raw`(?=\p{L})[${UNSPACED}]\p{M}*`
// A capital starts a new word, because the texts of two elements often meet with no space: "AnnMarch 5".
const CASED_WORD = String.raw`\p{Lu}[\p{Lu}\p{M}]*[\p{Ll}\p{M}]*|\p{Ll}[\p{Ll}\p{M}]*`
const CASELESS_WORD = String.raw`(?:(?![${UNSPACED}])[\p{Lo}\p{Lm}\p{M}])+`
const TOKEN = new RegExp(String.raw`(\d+)|(${CASED_WORD}|${UNSPACED_LETTER}|${CASELESS_WORD})|\S`, 'gu')

// Accents, Hebrew and Arabic vowel signs, the Arabic stretch and the Devanagari nukta: all optional in print.
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u05b0-\u05c7]|[\u064b-\u065f]|\u0640|\u093c/g
const VARIANTS: Record<string, string> = { ı: 'i', ł: 'l', đ: 'd', ς: 'σ', ی: 'ي', ى: 'ي', ک: 'ك', ة: 'ه' }
const VARIANT = new RegExp(`[${Object.keys(VARIANTS).join('')}]`, 'g')
const PLAIN = /^[ -~]*$/

function fold(word: string): string {
  if (PLAIN.test(word)) return word.toLowerCase()
  const bare = word.toLowerCase().normalize('NFD').replace(OPTIONAL_MARKS, '')
  return bare.replace(VARIANT, (letter) => VARIANTS[letter] ?? letter)
}

/** Leaves one form of each digit, space, dash, comma and apostrophe, and no direction marks. */
export function normalize(text: string): string {
  if (PLAIN.test(text)) return text.replace(/ {2,}/g, ' ').trim()
  return hanCountsToDigits(toAsciiDigits(text.replace(/[´’‘ʼʻ׳]/g, "'").normalize('NFKC')))
    .replace(/[\u200c་]/g, ' ')
    .replaceAll('॰', '.')
    .replace(/\p{Cf}/gu, '')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[،、]/g, ',')
    .replace(/\s+/g, ' ')
    .trim()
}

export function tokenize(normalized: string): Token[] {
  return Array.from(normalized.matchAll(TOKEN), ({ 0: text, 1: digits, 2: letters, index: start }): Token => {
    const end = start + text.length
    if (digits) return { kind: 'number', text, key: String(Number(text)), start, end }
    return letters ? { kind: 'word', text, key: fold(text), start, end } : { kind: 'mark', text, key: text, start, end }
  })
}
