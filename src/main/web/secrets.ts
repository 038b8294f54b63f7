import { ProblemError } from '../../shared/problem'

type Secrets = Record<string, string>

const PLACEHOLDER = /\$\{(\w+)\}/g
const PLACEHOLDER_IN_ADDRESS = /(?:\$|%24)(?:\{|%7B)(\w+)(?:\}|%7D)/gi
/** Shorter values turn up in ordinary text by chance. */
const LEAST_SCRUBBED_CHARS = 6
const ENTITY_NAMES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' }

function valueOfSecret(name: string, secrets: Secrets): string {
  const value = Object.hasOwn(secrets, name) ? secrets[name] : undefined
  if (value !== undefined) return value
  throw new ProblemError({
    code: 'secret-missing',
    message: `The secret ${name} is not set for this source.`,
    fix: `Set it in the workbench, or run: feedwright secret set ID ${name}`,
  })
}

/** Fills in each `${NAME}`. Throws `secret-missing`. */
export const expandSecrets = (text: string, secrets: Secrets): string =>
  text.replace(PLACEHOLDER, (_, name: string) => valueOfSecret(name, secrets))

/** The same for an address. Values are encoded, so none can change its shape. */
export const expandSecretsInAddress = (address: string, secrets: Secrets): string =>
  address.replace(PLACEHOLDER_IN_ADDRESS, (_, name: string) => encodeURIComponent(valueOfSecret(name, secrets)))

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

const hexPattern = (value: number, digits: number): string =>
  value
    .toString(16)
    .padStart(digits, '0')
    .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`)

/** Matches a character as text, as UTF-8 bytes, and as an address, HTML or JSON would escape it. */
function spellingsOf(character: string): string {
  if (/[a-z\d]/i.test(character)) return character
  const bytes = Buffer.from(character)
  const codePoint = character.codePointAt(0) ?? 0
  const spellings = new Set([
    [...bytes].map((byte) => `%(?:25)?${hexPattern(byte, 2)}`).join(''),
    `&#0*${codePoint};`,
    `&#[xX]0*${hexPattern(codePoint, 1)};`,
    `\\\\u${hexPattern(codePoint, 4)}`,
  ])
  if (character in ENTITY_NAMES) spellings.add(`&${ENTITY_NAMES[character]};`)
  if ('"/\\'.includes(character)) spellings.add(literal(`\\${character}`))
  if (character === ' ') spellings.add('\\+')
  spellings.add(literal(character)).add(literal(bytes.toString('latin1')))
  return `(?:${[...spellings].join('|')})`
}

/** Puts `${NAME}` back wherever a secret's value shows. */
export class Scrubber {
  readonly #patterns: { placeholder: string; pattern: RegExp; isShort: boolean }[]

  constructor(secrets: Secrets) {
    this.#patterns = Object.entries(secrets)
      .filter(([, value]) => value !== '')
      // Longest first, since one secret may contain another.
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([name, value]) => {
        const source = [...value].map(spellingsOf).join('')
        const isShort = value.length < LEAST_SCRUBBED_CHARS
        const pattern = new RegExp(isShort ? `(?<=[/=])${source}(?=[/?&#]|$)` : source, 'g')
        return { placeholder: `\${${name}}`, pattern, isShort }
      })
  }

  text(text: string): string {
    return this.#scrub(text, '')
  }

  /** Works on bytes, so the page keeps whatever encoding it has. */
  body(bytes: Uint8Array): Uint8Array {
    if (this.#patterns.length === 0) return bytes
    return Buffer.from(this.text(Buffer.from(bytes).toString('latin1')), 'latin1')
  }

  /** A short secret is scrubbed too if `template` names it, where it is a whole parameter or path segment. */
  address(url: URL, template: string): string {
    const named = template.replace(PLACEHOLDER_IN_ADDRESS, (_, name: string) => `\${${name}}`)
    return url.origin + this.#scrub(url.pathname + url.search + url.hash, named)
  }

  #scrub(text: string, template: string): string {
    return this.#patterns
      .filter(({ isShort, placeholder }) => !isShort || template.includes(placeholder))
      .reduce((scrubbed, { pattern, placeholder }) => scrubbed.replace(pattern, () => placeholder), text)
  }
}
