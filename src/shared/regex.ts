import { LRUCache } from 'lru-cache'
import { messageOf } from './problem'

const WORD = String.raw`\p{L}\p{M}\p{N}\p{Pc}`
// Every other general category. Spelled out because one class cannot hold the negation of another.
const NOT_WORD = String.raw`\p{Z}\p{C}\p{S}\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Po}`
const SETS: Record<string, string> = { '\\w': WORD, '\\W': NOT_WORD, '\\h': String.raw`\t\p{Zs}` }
const OUTSIDE_CLASSES: Record<string, string> = {
  '\\b': `(?:(?<![${WORD}])(?=[${WORD}])|(?<=[${WORD}])(?![${WORD}]))`,
  '\\B': `(?:(?<=[${WORD}])(?=[${WORD}])|(?<![${WORD}])(?![${WORD}]))`,
  '\\A': '(?<!.)',
  '\\z': '(?!.)',
  '\\Z': '(?!.)',
  '(?P<': '(?<',
  '{': '\\{',
  '}': '\\}',
  ']': '\\]',
}

const ESCAPE = String.raw`\\(?:[pPu]\{[\w=]*\}|[pP][A-Z]|u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|.)`
// An unclosed class runs to the end, so that a pattern full of "[" is still read in one pass.
const CLASS = String.raw`\[\^?(?:\](?=\]))?(?:\\.|[^\]\\])*\]?`
const TOKEN = new RegExp(String.raw`${ESCAPE}|${CLASS}|\{\d+(?:,\d*)?\}|\(\?P?<(?![=!])|\((?!\?)|[{}\]]`, 'gsu')
const MEMBER = new RegExp(`(${ESCAPE}|.)(?:-(${ESCAPE}|.))?`, 'gsu')
const FLAGS_ALREADY_ON = /^\(\?[isu]+\)/

const PLAIN_REASONS: Record<string, string> = {
  'Unterminated group': 'a "(" is never closed; write \\( for the character itself',
  "Unmatched ')'": 'a ")" was never opened; write \\) for the character itself',
  'Nothing to repeat': 'a "*", "+" or "?" has nothing before it to repeat; write \\*, \\+ or \\? for the character',
  '\\ at end of pattern': 'it ends in a backslash; write \\\\ for the character itself',
  'Invalid property name': 'a \\p{…} names no Unicode property; write one such as \\p{L} or \\p{Script=Greek}',
}

const translations = new LRUCache<string, string>({ max: 2_000 })

/**
 * Compiles a pattern from a source file: case is ignored, `.` crosses lines, `\w` and `\b` know every script,
 * and a backslash before punctuation means that character. Throws a SyntaxError that a person can read.
 */
export function compileRegex(pattern: string, extraFlags = ''): RegExp {
  const flags = [...new Set(`isu${extraFlags}`)].join('')
  try {
    const source = translations.get(pattern) ?? pattern.replace(FLAGS_ALREADY_ON, '').replace(TOKEN, translateToken)
    translations.set(pattern, source)
    return new RegExp(source, flags)
  } catch (error) {
    // The engine's message quotes the translation, which the author has never seen.
    const reason = messageOf(error).replace(/^Invalid regular expression: \/.*\/\w*: /s, '')
    const plain = PLAIN_REASONS[reason] ?? reason.charAt(0).toLowerCase() + reason.slice(1)
    throw new SyntaxError(`Not a valid regular expression: ${plain}.`)
  }
}

/** How many capturing parentheses a valid pattern has. */
export const groupCount = (pattern: string): number =>
  (pattern.match(TOKEN) ?? []).filter((token) => token.startsWith('(')).length

export const escapeRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

function translateToken(token: string, offset: number, pattern: string): string {
  // Half the test is enough before a letter, and lets the engine skip ahead to that letter.
  if (token === '\\b' && /^\p{L}(?![*?{])/u.test(pattern.slice(offset + 2, offset + 5))) return `(?<![${WORD}])`
  if (token.startsWith('[')) return translateClass(token)
  if (SETS[token]) return `[${SETS[token]}]`
  return OUTSIDE_CLASSES[token] ?? (token.startsWith('\\') ? translateEscape(token) : token)
}

function translateClass(token: string): string {
  const [, opening, body] = /^(\[\^?)((?:\\.|[^\\])*)\]$/su.exec(token) ?? []
  if (body === undefined) throw new SyntaxError('a "[" is never closed; write \\[ for the character itself')
  if (/\[:[a-z]+:$/.test(body))
    throw new SyntaxError('classes such as [:alpha:] are not known; write \\p{L}, \\d or \\s')
  const members = body.replace(MEMBER, (_match, first: string, last: string | undefined) => {
    if (last === undefined) return translateMember(first)
    const dash = isSet(first) || isSet(last) ? '\\-' : '-'
    return translateMember(first) + dash + translateMember(last)
  })
  return `${opening}${members}]`
}

const isSet = (member: string): boolean => /^\\[dDsSwWpPh]/.test(member)

function translateMember(member: string): string {
  if (member.startsWith('\\')) return SETS[member] ?? translateEscape(member)
  return member === '-' || member === ']' ? `\\${member}` : member
}

function translateEscape(token: string): string {
  if (/^\\[^a-zA-Z\d]$/u.test(token)) return `\\u{${token.codePointAt(1)?.toString(16)}}`
  if (/^\\[pP][A-Z]$/.test(token)) return `${token.slice(0, 2)}{${token.slice(2)}}`
  if (token.length > 2 || /[\dbdDfknrsStv]/.test(token)) return token
  throw new SyntaxError(`${token} means nothing here; write \\${token} for a backslash and that letter`)
}
