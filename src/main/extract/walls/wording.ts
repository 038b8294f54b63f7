import { once } from '../../page/remember'
import { fold } from '../../page/text'
import { ASSENT, FILLERS, HINTS, MORE, PHRASES } from './phrases'

export type WallKind = keyof typeof PHRASES

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]/u

function patternOf(phrase: string): string {
  if (UNSPACED.test(phrase)) return phrase.replaceAll('~', '.{0,8}').replaceAll('*', '')
  return ` ${phrase.replaceAll('*', '[^ ]*').replaceAll('~', '(?: [^ ]+){0,5}? ')}(?= )`
}

/** Compiled on first use: most scans never meet a page that needs it. */
function matcher(list: string, flags = ''): () => RegExp {
  return once(() => {
    const phrases = list.normalize('NFKC').split(/,\s+/)
    const longestFirst = phrases.sort((a, b) => b.length - a.length)
    return new RegExp(longestFirst.map(patternOf).join('|'), flags)
  })
}

const VOCABULARY = Object.entries(PHRASES).map(([kind, { speech, topics }]) => ({
  kind: kind as WallKind,
  speech: matcher(speech),
  topics: matcher(topics),
  all: matcher(`${speech}, ${topics}, ${FILLERS}`, 'g'),
}))
const hints = Object.entries(HINTS).map(([kind, list]) => ({ kind: kind as WallKind, pattern: matcher(list) }))
const [assent, more] = [matcher(ASSENT, 'y'), matcher(MORE, 'y')]

export const WALL_KINDS = VOCABULARY.map(({ kind }) => kind)

/** `name` is a text that says little else, as the heading "Page not found" does. */
export type Wording = Partial<Record<WallKind, 'name' | 'speech' | 'topic'>>

const padded = (text: string) => ` ${fold(text)} `
const LONGEST_NAME = 80
/** The word for "error" in any language, and the number. */
const NUMBERED_ERROR = /^ (?:[^ ]+ 404|404(?: [^ ]+){1,3}) $/

export function wordingOf(text: string, mayBeName = false): Wording {
  const words = padded(text)
  const wording: Wording = {}
  for (const { kind, speech, topics, all } of VOCABULARY) {
    const level =
      speech().test(words) || (kind === 'missing' && mayBeName && NUMBERED_ERROR.test(words))
        ? 'speech'
        : topics().test(words)
          ? 'topic'
          : undefined
    if (!level) continue
    // A topic names a wall only by itself: "Cookie recipes" and "Login woes" are headlines.
    const mostLeft = level === 'speech' ? 0.4 : 0.15
    const isName =
      mayBeName && words.length <= LONGEST_NAME && words.replace(all(), '').trim().length <= mostLeft * words.length
    wording[kind] = isName ? 'name' : level
  }
  return wording
}

export function kindsHintedBy(text: string): WallKind[] {
  const words = padded(text)
  return hints.filter(({ pattern }) => pattern().test(words)).map(({ kind }) => kind)
}

function beginsWith(pattern: RegExp, text: string): boolean {
  pattern.lastIndex = 0
  if (pattern.test(padded(text))) return true
  return pattern.test(fold(text))
}

export const isAssent = (label: string): boolean => label.length <= 50 && beginsWith(assent(), label)
export const isReadMore = (text: string): boolean => text.length <= 25 && beginsWith(more(), text)
