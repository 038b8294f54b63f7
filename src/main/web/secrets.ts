import { ProblemError } from '../../shared/problem'
import { escapeRegex } from '../../shared/regex'
import { SECRET_IN_ADDRESS, SECRET_REFERENCE } from '../../shared/source/secrets'
import type { Access } from './types'

type Secrets = Record<string, string>

/** Shorter values turn up in ordinary text by chance. */
const LEAST_SCRUBBED_CHARS = 6
const HEAD_CHARS = 32
const ENTITY_NAMES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' }

function valueOfSecret(name: string, secrets: Secrets): string {
  const value = Object.hasOwn(secrets, name) ? secrets[name] : undefined
  if (value !== undefined) return value
  throw new ProblemError({
    code: 'secret-missing',
    message: `The secret ${name} is not set for this source.`,
    fix: `Set it in the workbench, or run “feedwright secret set ID ${name}” with the source’s id for ID.`,
  })
}

/** Fills in each `${NAME}`. Throws `secret-missing`. */
export const expandSecrets = (text: string, secrets: Secrets): string =>
  text.replace(SECRET_REFERENCE, (_, name: string) => valueOfSecret(name, secrets))

/** The same for an address. Values are encoded, so none can change its shape. */
export const expandSecretsInAddress = (address: string, secrets: Secrets): string =>
  address.replace(SECRET_IN_ADDRESS, (_, name: string) => encodeURIComponent(valueOfSecret(name, secrets)))

/**
 * A later page of a start address, as in an API that wants its key in the query. Only the parameters that the start
 * itself sends to that very path are filled in, so a site can have no secret sent anywhere new.
 */
export function withStartsSecrets(url: URL, { logins = [], secrets }: Access): URL {
  if (!url.href.match(SECRET_IN_ADDRESS)) return url
  const isSamePlace = (start: URL) => start.origin === url.origin && start.pathname === url.pathname
  const starts = logins.map((start) => new URL(start)).filter(isSamePlace)
  if (starts.length === 0) return url
  const spelled = (pair: string) => pair.replace(SECRET_IN_ADDRESS, (_, name: string) => placeholderOf(name))
  const own = new Set(starts.flatMap(({ search }) => search.slice(1).split('&').map(spelled)))
  const filled = new URL(url)
  filled.pathname = expandSecretsInAddress(url.pathname, secrets)
  filled.search = url.search
    .slice(1)
    .split('&')
    .map((pair) => (own.has(spelled(pair)) ? expandSecretsInAddress(pair, secrets) : pair))
    .join('&')
  return filled
}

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
  if ('"/\\'.includes(character)) spellings.add(escapeRegex(`\\${character}`))
  if (character === ' ') spellings.add('\\+')
  spellings.add(escapeRegex(character)).add(escapeRegex(bytes.toString('latin1')))
  return `(?:${[...spellings].join('|')})`
}

interface Sought {
  name: string
  isShort: boolean
  /** Only the start is one pattern: that of a long value, such as a pasted Cookie header, takes minutes to compile. */
  head: RegExp
  tail: string
}

function soughtOf(name: string, value: string): Sought {
  const characters = [...value]
  const isShort = value.length < LEAST_SCRUBBED_CHARS
  const spelled = characters.slice(0, HEAD_CHARS).map(spellingsOf).join('')
  const head = new RegExp(isShort ? `(?<=[/=])${spelled}(?=[/?&#]|$)` : spelled, 'y')
  return { name, isShort, head, tail: characters.slice(HEAD_CHARS).join('') }
}

/** Where a secret that begins at `start` ends, or null if it is not there. */
function endOf({ head, tail }: Sought, text: string, start: number): number | null {
  let end = start
  const advances = (pattern: RegExp) => {
    pattern.lastIndex = end
    const isThere = pattern.test(text)
    end = pattern.lastIndex
    return isThere
  }
  const isWhole = advances(head) && [...tail].every((character) => advances(new RegExp(spellingsOf(character), 'y')))
  return isWhole ? end : null
}

const placeholderOf = (name: string): string => `\${${name}}`

/** Puts `${NAME}` back wherever a secret's value shows. */
export class Scrubber {
  readonly #secrets: Sought[]

  constructor(secrets: Secrets) {
    this.#secrets = Object.entries(secrets)
      .map(([name, value]) => ({ name, value: value.trim() }))
      .filter(({ value }) => value !== '')
      // Longest first, since one secret may contain another.
      .sort((a, b) => b.value.length - a.value.length)
      .map(({ name, value }) => soughtOf(name, value))
  }

  text(text: string): string {
    return this.#scrub(text, [])
  }

  /** Works on bytes, so the page keeps whatever encoding it has. */
  body(bytes: Uint8Array): Uint8Array {
    if (this.#secrets.length === 0) return bytes
    return Buffer.from(this.text(Buffer.from(bytes).toString('latin1')), 'latin1')
  }

  /** Drops the login too. A short secret goes only if `template` names it, and it is a whole parameter or segment. */
  address(url: URL, template = ''): string {
    const named = [...template.matchAll(SECRET_IN_ADDRESS)].flatMap(([, name]) => name ?? [])
    const scrubbed = this.#scrub(url.pathname + url.search + url.hash, named)
    const decoded = (written: string, name: string) =>
      this.#secrets.some((secret) => secret.name === name) ? placeholderOf(name) : written
    return url.origin + scrubbed.replace(SECRET_IN_ADDRESS, decoded)
  }

  #scrub(text: string, shortNames: string[]): string {
    const sought = this.#secrets.filter(({ name, isShort }) => !isShort || shortNames.includes(name))
    if (sought.length === 0) return text
    const anyHead = new RegExp(sought.map(({ head }) => head.source).join('|'), 'g')
    let scrubbed = ''
    let copiedTo = 0
    for (let match = anyHead.exec(text); match; match = anyHead.exec(text)) {
      for (const secret of sought) {
        const end = endOf(secret, text, match.index)
        if (end === null) continue
        scrubbed += text.slice(copiedTo, match.index) + placeholderOf(secret.name)
        copiedTo = end
        break
      }
      anyHead.lastIndex = Math.max(copiedTo, match.index + 1)
    }
    return scrubbed + text.slice(copiedTo)
  }
}
