import { parse } from 'csv-parse/sync'
import { parse as parseHost } from 'tldts'
import { typedAddress } from '../../../shared/address'
import { oneLine } from '../../page/text'

/** One site of a list. `address` is null for a row that should have had one. */
export interface ListEntry {
  /** Where it stands, for a message. */
  line: number
  address: string | null
  /** The list says that the address is a feed's, and may name its site too. */
  isFeed?: boolean
  siteAddress?: string
  title?: string
  tags: string[]
}

const SEPARATORS = ['\t', ';', ',', '|']
const COLUMNS = {
  address: /^(?:(?:web ?)?site|home ?page|start)?[ _-]?(?:url|address|link)?$/i,
  feed: /^(?:(?:rss|atom)(?:[ _-]?feed)?|feed|xml(?=.))[ _-]?(?:url|address|link)?$/i,
  title: /^(?:(?:site|source|feed)[ _-]?)?(?:title|name)$/i,
  tags: /^(?:tags?|categor(?:y|ies)|folder|group)$/i,
}

const namesAddresses = (cell: string) => !!cell && (COLUMNS.address.test(cell) || COLUMNS.feed.test(cell))

/** What "subscribe" links begin with, to open a reader or a podcast player. */
const READER_SCHEME = /^(?:feed|rss|itpc|pcast|podcast):(?:\/\/)?(?:(https?):?\/\/)?/i

const hasScheme = (text: string) => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text)

/** A web address, or a host with a real ending such as `gazette.co.uk/news`. */
export function addressOf(cell: string): string | null {
  const text = cell
    .trim()
    .replace(/^[<"'“‘]+|[>"'”’,;]+$/g, '')
    .replace(READER_SCHEME, (_, scheme = 'http') => `${scheme}://`)
  if (hasScheme(text)) return text
  const { isIcann, isIp, domain } = parseHost(text)
  const isHost =
    /^[^\s@/:]+(?::\d+)?(?:[/?]\S*)?$/.test(text) && ((isIcann && !!domain) || (isIp && text.split('.').length > 3))
  return (isHost && typedAddress(text)?.href) || null
}

/** A name such as "Lenta.ru" looks like a host too, so a whole address goes first. */
const addressAmong = (cells: string[]) =>
  [...cells.filter((cell) => /^\W*https?:/i.test(cell)), ...cells].map(addressOf).find(Boolean) ?? null

const tagsOf = (text = '') => text.split(/[,;|]/).map(oneLine).filter(Boolean)

/** Leaves out the rows above the first address, which are a title or a header, and the comments. */
function entriesOf(rows: { line: number; cells: string[] }[]): ListEntry[] {
  const filled = rows.filter(({ cells }) => cells.some(Boolean) && !/^(?:#|```)/.test(cells[0] ?? ''))
  const isHeader = ({ cells }: (typeof rows)[number]) => cells.some(namesAddresses)
  const firstAt = filled.findIndex(({ cells }) => addressAmong(cells))
  const header = filled.slice(0, Math.max(firstAt, 0)).findLast(isHeader)
  const columnOf = (name: keyof typeof COLUMNS) =>
    header?.cells.findIndex((cell) => cell && COLUMNS[name].test(cell)) ?? -1
  const [addressAt, titleAt, tagsAt] = [columnOf('address'), columnOf('title'), columnOf('tags')]
  const body = firstAt < 0 ? [] : filled.slice(header ? filled.indexOf(header) + 1 : firstAt)
  const feedAt = columnOf('feed')
  return body.map(({ line, cells }) => {
    const site = header ? addressOf(cells[addressAt] ?? '') : addressAmong(cells)
    const feed = addressOf(cells[feedAt] ?? '')
    return {
      line,
      address: feed ?? site,
      title: oneLine(cells[titleAt] ?? '') || undefined,
      tags: tagsOf(cells[tagsAt]),
      ...(feed && { isFeed: true, siteAddress: site ?? undefined }),
    }
  })
}

function rowsOf(text: string, delimiter: string): { line: number; cells: string[] }[] {
  const rows: { line: number; cells: string[] }[] = []
  parse(text, {
    delimiter,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_error: true,
    on_record: (cells: string[], { lines }) => void rows.push({ line: lines, cells: cells.map((cell) => cell.trim()) }),
  })
  return rows
}

/** An address a line, with or without words around it, or a table with any usual separator. */
export function readAddressList(typed: string): ListEntry[] {
  const text = typed.replace(/\r\n?/g, '\n')
  const byWords = entriesOf(
    text.split('\n').map((line, at) => ({ line: at + 1, cells: [line.trim(), ...line.trim().split(/\s+/)] })),
  )
  // A comma or a semicolon may be part of an address, so it separates only if every row of the list has it.
  const tables = SEPARATORS.flatMap((separator) => {
    const rows = rowsOf(text, separator)
    const entries = entriesOf(rows)
    const lines = new Set(entries.flatMap(({ line, address }) => (address ? line : [])))
    const isTable = rows.every(({ line, cells }) => !lines.has(line) || cells.length > 1)
    const hasHeader = rows.some(({ line, cells }) => cells.length > 1 && !lines.has(line) && cells.some(namesAddresses))
    return isTable || hasHeader ? [entries] : []
  })
  const found = (entries: ListEntry[]) => entries.filter(({ address }) => address).length
  return [...tables, byWords].reduce((best, entries) => (found(entries) > found(best) ? entries : best))
}
