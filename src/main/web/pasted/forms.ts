/** A cookie as a person's text gives it. A header says nothing but names and values. */
export interface PastedCookie {
  name: string
  value: string
  /** With a leading dot where subdomains get it too. */
  domain?: string
  path?: string
  /** Absent for a session cookie. */
  expiresMs?: number
  isSecure?: boolean
  isHttpOnly?: boolean
}

export interface Pasted {
  cookies: PastedCookie[]
  /** The address of the request that was copied. */
  url?: string
}

type Row = Record<string, unknown>

const HOST = /^\.?(?:[\p{L}\d_-]+\.)*[\p{L}\d_-]+(?::\d+)?$|^\[[\d:a-f]+\]$/iu
const FLAG = /^(?:true|false)$/i
const TABLE_COLUMNS = ['name', 'value', 'domain', 'path', 'expires', 'size', 'httponly', 'secure']
const ATTRIBUTE = /^(?:domain|path|expires|max-age|samesite)$/i
const SHELL_WORD = /(?:\$'(?:[^'\\]|\\.)*'|'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\])+/gs
const SHELL_PART = /\$'((?:[^'\\]|\\.)*)'|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs
/** No expiry in seconds is this late, and none in milliseconds this early. */
const LEAST_MS = 1e12

const isTrue = (flag: unknown) => /^(?:true|✓|yes)$/i.test(String(flag))
const isRow = (value: unknown): value is Row => typeof value === 'object' && value !== null

/** Words such as "Session", and 0 or -1, say that there is none. */
function expiryOf(written: unknown): number | undefined {
  const number = Number(written)
  const ms = Number.isNaN(number) ? Date.parse(String(written)) : number < LEAST_MS ? number * 1000 : number
  return ms > 0 ? ms : undefined
}

function scoped(domain: string, isHostOnly: boolean | undefined): string {
  const host = domain.replace(/^https?:\/\/|\/$/g, '')
  return isHostOnly === undefined ? host : host.replace(/^\.?/, isHostOnly ? '' : '.')
}

function pairsIn(header: string): PastedCookie[] {
  return header.split(';').flatMap((pair) => {
    const [, name, value = ''] = /^([^\s=]+)=(.*)$/.exec(pair.trim()) ?? []
    return name && !ATTRIBUTE.test(name) ? { name, value: value.trim() } : []
  })
}

/** Extensions and browser drivers agree on little but the sense of their keys. */
function cookieOfRow(row: Row): PastedCookie | [] {
  const fields = new Map(
    Object.entries(row).map(([key, value]) => [key.toLowerCase().replace(/ raw$|[ _]/g, ''), value]),
  )
  const field = (...keys: string[]) => keys.map((key) => fields.get(key)).find((value) => value !== undefined)
  const [name, value, domain, path] = [
    field('name', 'key'),
    field('value', 'content'),
    field('domain', 'host'),
    field('path'),
  ]
  if (typeof name !== 'string' || !name || value === undefined || isRow(value)) return []
  const hostOnly = field('hostonly', 'thisdomainonly')
  return {
    name: name.trim(),
    value: String(value ?? ''),
    domain:
      typeof domain === 'string' && domain
        ? scoped(domain, hostOnly === undefined ? undefined : isTrue(hostOnly))
        : undefined,
    path: typeof path === 'string' ? path : undefined,
    expiresMs: expiryOf(field('expirationdate', 'expires', 'expiry')),
    isSecure: isTrue(field('secure', 'sendfor')),
    isHttpOnly: isTrue(field('httponly')),
  }
}

function cookiesInJson(json: unknown): PastedCookie[] {
  if (typeof json === 'string') return readPasted(json).cookies
  if (Array.isArray(json)) return json.filter(isRow).flatMap(cookieOfRow)
  if (!isRow(json)) return []
  const inner = json.cookies ?? Object.values(json).find(isRow)
  if (inner) return cookiesInJson(inner)
  return [cookieOfRow(json)].flat().length > 0
    ? cookiesInJson([json])
    : Object.entries(json).map(([name, value]) => ({ name, value: String(value) }))
}

function fromJson(text: string): Pasted | undefined {
  try {
    return { cookies: cookiesInJson(JSON.parse(text)) }
  } catch {
    return /^[[{]/.test(text) ? { cookies: [] } : undefined
  }
}

function unquoted(word: string): string {
  const decoded = (_: string, hex?: string, character = '') =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : character
  return word.replace(
    SHELL_PART,
    (_, escaped?: string, single?: string, double?: string, character = '') =>
      escaped?.replace(/\\(?:[ux]((?<=u)[\da-f]{4}|[\da-f]{2})|(.))/gi, decoded) ??
      single ??
      double?.replace(/\\(["\\$`])/g, '$1') ??
      character,
  )
}

function fromCurl(text: string): Pasted | undefined {
  if (!/^(?:\$ )?curl(?:\.exe)?\s/i.test(text)) return undefined
  // Windows' cmd escapes with a caret, inside quotes too.
  const command = /\s\^["\n]/.test(text) ? text.replace(/\^(.)/gs, '$1') : text
  const words = (command.replace(/[\\`]\n/g, ' ').match(SHELL_WORD) ?? []).map(unquoted)
  const headers = words.flatMap((word, at) =>
    /^(?:-b|--cookie)$/.test(words[at - 1] ?? '')
      ? word
      : (/^(?:(?:-H)?cookie:|--cookie=)(.*)/is.exec(word)?.[1] ?? []),
  )
  return { cookies: headers.flatMap(pairsIn), url: words.find((word) => /^https?:\/\//i.test(word)) }
}

function fromNetscape(text: string): Pasted | undefined {
  const cookies = text.split('\n').flatMap((line) => {
    // A mail or a chat turns tabs into spaces.
    const cells = line.trim().split(line.trim().includes('\t') ? '\t' : / +/)
    const [host = '', subdomains = '', path, secure = '', expires, name, ...value] = cells.map((cell) => cell.trim())
    const domain = host.replace(/^#HttpOnly_/i, '')
    if (!name || !HOST.test(domain) || !FLAG.test(subdomains) || !FLAG.test(secure)) return []
    const flags = { isSecure: isTrue(secure), isHttpOnly: domain !== host }
    const scope = isTrue(subdomains) ? scoped(domain, false) : domain
    return { name, value: value.join(' '), domain: scope, path, expiresMs: expiryOf(expires), ...flags }
  })
  return cookies.length > 0 ? { cookies } : undefined
}

/** Browsers copy the rows without their header, and begin them alike. */
function fromTable(text: string): Pasted | undefined {
  const [first = [], ...rest] = text.split('\n').map((line) => line.split('\t').map((cell) => cell.trim()))
  const header = first.map((cell) => cell.toLowerCase().replace(/ .*/, ''))
  const [columns, rows] =
    header.includes('name') && header.includes('value') ? [header, rest] : [TABLE_COLUMNS, [first, ...rest]]
  const cookies = rows
    .flatMap((cells) => cookieOfRow(Object.fromEntries(columns.map((column, at) => [column, cells[at]]))))
    .filter(({ domain = '', path }) => HOST.test(domain) && path?.startsWith('/'))
  return cookies.length > 0 ? { cookies } : undefined
}

/** A Cookie header, alone or among a request's others. Chrome puts a header's value on the line below its name. */
function fromHeaders(text: string): Pasted | undefined {
  const headers = [...text.matchAll(/^[ \t]*(?:cookie(?::[ \t]*\n?|\t|\n)(.*)|"cookie": *"(.*)",?$)/gim)]
  const cookies = headers.flatMap(([, plain, quoted = '']) => pairsIn(plain ?? quoted.replace(/\\(.)/g, '$1')))
  return headers.length > 0 ? { cookies } : undefined
}

function fromPairs(text: string): Pasted {
  const lines = text.replace(/^'(.*)'$|^"(.*)"$/s, '$1$2').split('\n')
  const isPairs = lines.every((line) => /^\s*(?:[^\s=/?<]+=|#|$)/.test(line))
  return { cookies: isPairs ? lines.filter((line) => !line.startsWith('#')).flatMap(pairsIn) : [] }
}

/** Reads whichever form a text is in. */
export function readPasted(pasted: string): Pasted {
  const text = pasted.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ').trim()
  return (
    fromJson(text) ?? fromCurl(text) ?? fromNetscape(text) ?? fromTable(text) ?? fromHeaders(text) ?? fromPairs(text)
  )
}
