import { withoutAnchor } from './address'
import { compileRegex, escapeRegex } from './regex'

/** An address in the parts that a mask speaks of, decoded. */
interface Address {
  host: string
  hasPort: boolean
  /** Without the last one's extension. A route such as `#/news/7` goes on from the path. */
  segments: string[]
  /** What follows the last segment: an extension, `/`, `/index.html` or nothing. */
  ending: string
  params: [name: string, value: string][]
}

/** The ways to narrow a mask. Each costs some readability or some of tomorrow's links, so it must keep others out. */
interface Narrowing {
  fromRoot?: boolean
  onHost?: boolean
  withNumbers?: boolean
  withWholeQuery?: boolean
  withFolders?: boolean
  withNames?: boolean
  withHyphen?: boolean
  /** The addresses to keep out by their names. */
  without?: Address[]
}

const MOST_SHAPES = 3
const MOST_NAMES = 8
const ENDING = /(?:\/(?:index\.[a-z]{3,5})?|\.(?:[sx]?html?|php\d?|aspx?|jsp|cfm|cgi|pl|do|ece|pdf|xml|json|md|txt))$/i
const YEAR = /^(?:19|20)\d\d$/
const DIGITS = /^\d+$/

const distinct = <T>(values: T[]): T[] => [...new Set(values)]
const anyOf = (patterns: string[]) => (patterns.length > 1 ? `(${patterns.join('|')})` : (patterns[0] ?? ''))
const wordCount = (text: string) => text.split(/[-_+ ]+/).length

/** Such as `news` or `press-releases`: a part of the site, where a slug or a number is one story. */
const isName = (text: string) => !/\d/.test(text) && wordCount(text) <= 2 && !/[^\0-\u2e7f]{5}/.test(text)

function readable(text: string): string {
  try {
    return decodeURI(text)
  } catch {
    return text
  }
}

function parse(text: string): Address[] {
  const [, host, port, path = '', query = ''] =
    /^https?:\/\/(?:[^/?#]*@)?([^/?#]+?)(:\d+)?(\/[^?]*)?(?:\?(.*))?$/is.exec(readable(withoutAnchor(text))) ?? []
  if (!host) return []
  const ending = ENDING.exec(path)?.[0] ?? ''
  const params = (query.match(/[^&]+/g) ?? []).map((pair): [string, string] => {
    const [name = '', ...value] = pair.split('=')
    return [name, value.join('=')]
  })
  const segments = path.slice(0, path.length - ending.length).split('/')
  return [{ host: host.replace(/^www\./, ''), hasPort: Boolean(port), segments: segments.slice(1), ending, params }]
}

/** Tries a mask as a `links` step does. */
export function maskTest(mask: string): (address: string) => boolean {
  const pattern = compileRegex(mask)
  const matches = (text: string) => pattern.test(text) || (text.includes('%') && pattern.test(readable(text)))
  return (address) => matches(address) || (address.includes('#') && matches(withoutAnchor(address)))
}

function numberPattern(numbers: string[], isInDate: boolean): string {
  if (numbers.every((each) => YEAR.test(each))) return '\\d{4}'
  if (!isInDate || numbers.some(({ length }) => length > 2)) return '\\d+'
  // Samples from November say nothing of how January is written.
  const isPadded = numbers.every(({ length }) => length === 2) && numbers.some((each) => each.startsWith('0'))
  return isPadded ? '\\d\\d' : '\\d\\d?'
}

/** For texts that differ in their numbers alone, such as `2026-03` or `n2238`. */
function numberedPattern(texts: string[], isInDate: boolean): string | null {
  const pieces = texts.map((text) => text.split(/(\d+)/))
  const [skeleton = '', ...rest] = distinct(texts.map((text) => text.replace(/\d+/g, '0')))
  const words = skeleton.replace(/[-_.,0]+/g, ' ').trim()
  const mayBeSlug = distinct(texts).length < 3 ? words.length > 2 && !/^(?:page|index)$/.test(words) : !isName(words)
  if (rest.length > 0 || !skeleton.includes('0') || mayBeSlug) return null
  let followsYear = isInDate
  const patterns = (pieces[0] ?? []).map((piece, at) => {
    if (at % 2 === 0) return escapeRegex(piece)
    const numbers = pieces.map((each) => each[at] ?? '')
    const pattern = numberPattern(numbers, followsYear)
    followsYear ||= pattern === '\\d{4}'
    return pattern
  })
  return patterns.join('')
}

function slugPattern(texts: string[], any: string, { withNumbers, withHyphen }: Narrowing): string {
  const all = (pattern: RegExp) => texts.every((text) => pattern.test(text))
  if (all(/^\d{4}-\d\d-\d\d-./)) return `\\d{4}-\\d\\d-\\d\\d-${any}+`
  if (all(/^\d{5,}-./) || (withNumbers && all(/^\d+-./))) return `\\d+-${any}+`
  if (all(/.-\d{5,}$/)) return `${any}+-\\d+`
  if (withNumbers && all(/.\d{5}$/)) return `${any}+\\d{5}`
  if (withHyphen && all(/.-./)) return `${any}+-${any}+`
  return `${any}+`
}

/** A look-ahead that refuses the short names which other addresses have in this place. */
function refusal(texts: string[], at: number, { without = [] }: Narrowing): string {
  const taken = new Set(texts.map((text) => text.replace(/\d+$/, '\\d*')))
  const names = without.flatMap(({ segments }) => {
    const text = segments[at] ?? ''
    if (DIGITS.test(text)) return texts.some((each) => DIGITS.test(each)) ? [] : '\\d+'
    return text && isName(text.replace(/\d+$/, '')) ? escapeRegex(text).replace(/\d+$/, '\\d*') : []
  })
  const refused = distinct(names).filter((name) => !taken.has(name) && !names.includes(`${name}\\d*`))
  return refused.length > 0 && refused.length <= MOST_NAMES ? `(?!${anyOf(refused.sort())}([/.?#]|$))` : ''
}

function endingPattern(addresses: Address[]): string {
  const endings = distinct(addresses.map(({ ending }) => ending)).sort()
  const written = endings.filter(Boolean).map(escapeRegex)
  if (written.length === endings.length) return anyOf(written)
  return written.length === 0 ? '' : written.join() === '/' ? '/?' : `(${written.join('|')})?`
}

function pathPattern(addresses: Address[], hasKeys: boolean, narrowing: Narrowing): string {
  const depth = addresses[0]?.segments.length ?? 0
  const ending = endingPattern(addresses)
  const isOnePage = distinct(addresses.map(({ segments }) => segments.join('/'))).length === 1
  let isInDate = false
  const columns = Array.from({ length: depth }, (_, at) => {
    const texts = distinct(addresses.map(({ segments }) => segments[at] ?? ''))
    const isLast = at === depth - 1
    const numbered = numberedPattern(texts, isInDate)
    isInDate ||= numbered?.startsWith('\\d{4}') ?? false
    if (numbered) return numbered
    const areNames = texts.every(isName) && !isInDate
    const isSection = depth === 1 && areNames && wordCount(texts.join()) === 1
    const isFixed = texts.length === 1 && (isLast ? hasKeys || !isOnePage || isSection : areNames)
    const areListed = isLast
      ? narrowing.withNames && texts.filter((text) => wordCount(text) === 1).length > texts.length / 2
      : narrowing.withFolders
    if (isFixed || (areListed && areNames && texts.length <= MOST_NAMES)) return anyOf(texts.sort().map(escapeRegex))
    const endsOpen = isLast && (ending === '' || ending.endsWith('?')) && !texts.some((text) => text.includes('#'))
    const any = endsOpen ? '[^/?#]' : '[^/]'
    return refusal(texts, at, narrowing) + slugPattern(texts, any, narrowing)
  })
  return columns.map((column) => `/${column}`).join('') + ending
}

/** The parameters that say which page it is. Beside a slug or a number in the path, there are none. */
function keysOf({ segments, params }: Address): Address['params'] {
  const keys = params.filter(([name]) => !name.startsWith('utm_'))
  return segments.every(isName) ? keys : keys.filter(([name]) => /^(?:page|paged|start|offset)$/i.test(name))
}

function queryPattern(addresses: Address[], { withWholeQuery, withFolders }: Narrowing): string {
  const keys = addresses.map(keysOf)
  const names = (keys[0] ?? []).map(([name]) => name)
  if (names.length === 0) return addresses.some(({ params }) => params.length > 0) ? '(\\?|$)' : '$'
  const pairs = names.map((name, at) => {
    const values = distinct(keys.map((each) => each[at]?.[1] ?? ''))
    const isFixed = values.length === 1 && values.every(isName) && (names.length > 1 || withFolders)
    const value = values.every((each) => DIGITS.test(each)) ? '\\d+' : isFixed ? escapeRegex(values.join()) : '[^&]*'
    return values.join() === '' ? escapeRegex(name) : `${escapeRegex(name)}=${value}`
  })
  const comeFirst = addresses.every(({ params }) => names.every((name, at) => params[at]?.[0] === name))
  return `\\?${pairs.map((pair) => (comeFirst ? pair : `(.*&)?${pair}`)).join('&')}${withWholeQuery ? '$' : ''}`
}

function shapesOf(addresses: Address[]): Address[][] {
  const shapes = new Map<string, Address[]>()
  for (const address of addresses) {
    const folders = address.segments.slice(0, -1).map((segment) => (DIGITS.test(segment) ? '0' : 'a'))
    const key = JSON.stringify([address.segments.length, folders, keysOf(address).map(([name]) => name)])
    const shape = shapes.get(key) ?? []
    shape.push(address)
    shapes.set(key, shape)
  }
  return [...shapes.values()]
}

/** For addresses of many shapes: the folders that they share, anything, then their last segment. */
function loosePattern(addresses: Address[], narrowing: Narrowing): string {
  const sharesFolder = (name: string, at: number) =>
    isName(name) && addresses.every(({ segments }) => segments[at] === name && at < segments.length - 1)
  const first = addresses[0]?.segments ?? []
  const sharedCount = first.findIndex((name, at) => !sharesFolder(name, at))
  const folders = first.slice(0, sharedCount).map((name) => `/${escapeRegex(name)}`)
  const tails = addresses.map((address) => ({ ...address, segments: [address.segments.at(-1) ?? ''] }))
  const between = addresses.every(({ segments }) => segments.length > sharedCount + 1) ? '/.+' : '(/.+)?'
  const end = addresses.some(({ params }) => params.length > 0) ? '(\\?|$)' : '$'
  return folders.join('') + between + pathPattern(tails, false, { ...narrowing, without: [] }) + end
}

function write(addresses: Address[], shapes: Address[][], narrowing: Narrowing): string {
  const patternOf = (shape: Address[]) => {
    const hasKeys = shape.some((address) => keysOf(address).length > 0)
    return pathPattern(shape, hasKeys, narrowing) + queryPattern(shape, narrowing)
  }
  const paths = shapes.length > MOST_SHAPES ? [loosePattern(addresses, narrowing)] : distinct(shapes.map(patternOf))
  // With no word or number to go by, the path alone would match half the web.
  const isVague = paths.some((path) => !/\\d|[/(]\p{L}|=/u.test(path.replace(/\(\?!.*?\$\)\)|\/index\\\./g, '')))
  const hosts = distinct(addresses.map(({ host }) => host))
  if ((narrowing.onHost || isVague) && hosts.length <= MOST_SHAPES) {
    const host = anyOf(hosts.map(escapeRegex))
    const www = hosts.some((each) => /\p{L}.*\./u.test(each)) ? '(www\\.)?' : ''
    return `^[^/]+//${www}${host}${addresses.some(({ hasPort }) => hasPort) ? '(:\\d+)?' : ''}${anyOf(paths)}`
  }
  return narrowing.fromRoot || isVague ? `^[^/]+//[^/]+${anyOf(paths)}` : paths.join('|')
}

const NARROWINGS = [
  'withNumbers',
  'withWholeQuery',
  'fromRoot',
  'onHost',
  'withFolders',
  'withNames',
  'without',
  'withHyphen',
] as const

/**
 * A short pattern for a `links` step that covers the wanted addresses and their like, and as few `others` as it
 * readably can. Null where no web address is wanted, or no one pattern covers them all.
 */
export function maskOf(wanted: string[], others: string[] = []): string | null {
  const covered = new Set(wanted.filter((address) => /^https?:\/\/[^/?#]/i.test(address)).map(withoutAnchor))
  const addresses = [...covered].flatMap(parse)
  const shapes = shapesOf(addresses)
  const covers = (mask: string) => [...covered].every(maskTest(mask))
  let narrowing: Narrowing = {}
  let mask = write(addresses, shapes, narrowing)
  if (addresses.length === 0 || !covers(mask)) return null

  let strays = others.filter(maskTest(mask)).filter((address) => !covered.has(withoutAnchor(address)))
  for (const way of NARROWINGS) {
    // A hyphen shuts out tomorrow's one-word slugs, so it takes a crowd of strays and many samples to call for one.
    if (strays.length === 0 || (way === 'withHyphen' && Math.min(strays.length, covered.size) <= MOST_NAMES)) break
    const narrower = { ...narrowing, [way]: way === 'without' ? strays.flatMap(parse) : true }
    const candidate = write(addresses, shapes, narrower)
    const left = strays.filter(maskTest(candidate))
    if (left.length < strays.length && covers(candidate)) [narrowing, mask, strays] = [narrower, candidate, left]
  }
  return mask
}
