import { parse } from 'csv-parse/sync'
import { parse as parseHost } from 'tldts'
import { typedAddress } from '../../../shared/address'
import { closest, type Element, parentElement } from '../../page/nodes'
import { decodePage } from '../../page/page'
import { oneLine } from '../../page/text'

/** One site of a list. `address` is null for a row that should have had one. */
export interface ListEntry {
  /** Where it stands, for a message. */
  line: number
  address: string | null
  /** The address is a feed's, which names its site. */
  isFeed?: boolean
  title?: string
  tags: string[]
}

const SEPARATORS = ['\t', ';', ',', '|']
const COLUMNS = {
  address: /^(?:(?:web ?)?site|home ?page|start)?[ _-]?(?:url|address|link)?$/i,
  title: /^(?:(?:site|source)[ _-]?)?(?:title|name)$/i,
  tags: /^(?:tags?|categor(?:y|ies)|folder|group)$/i,
}

const hasScheme = (text: string) => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text)

/** A web address, or a host with a real ending such as `gazette.co.uk/news`. */
export function addressOf(cell: string): string | null {
  const text = cell.trim().replace(/^[<"'“‘]+|[>"'”’,;]+$/g, '')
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
  const filled = rows.filter(({ cells }) => cells.some(Boolean) && !cells[0]?.startsWith('#'))
  const isHeader = ({ cells }: (typeof rows)[number]) => cells.some((cell) => cell && COLUMNS.address.test(cell))
  const firstAt = filled.findIndex(({ cells }) => addressAmong(cells))
  const header = filled.slice(0, Math.max(firstAt, 0)).findLast(isHeader)
  const columnOf = (name: keyof typeof COLUMNS) =>
    header?.cells.findIndex((cell) => cell && COLUMNS[name].test(cell)) ?? -1
  const [addressAt, titleAt, tagsAt] = [columnOf('address'), columnOf('title'), columnOf('tags')]
  const body = firstAt < 0 ? [] : filled.slice(header ? filled.indexOf(header) + 1 : firstAt)
  return body.map(({ line, cells }) => ({
    line,
    address: header ? addressOf(cells[addressAt] ?? '') : addressAmong(cells),
    title: oneLine(cells[titleAt] ?? '') || undefined,
    tags: tagsOf(cells[tagsAt]),
  }))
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
    const hasHeader = rows.some(
      ({ line, cells }) =>
        cells.length > 1 && !lines.has(line) && cells.some((cell) => cell && COLUMNS.address.test(cell)),
    )
    return isTable || hasHeader ? [entries] : []
  })
  const found = (entries: ListEntry[]) => entries.filter(({ address }) => address).length
  return [...tables, byWords].reduce((best, entries) => (found(entries) > found(best) ? entries : best))
}

/** The sites of a feed reader's subscriptions, with their folders as tags. */
export function readOpml(body: Uint8Array): ListEntry[] {
  const { source, tree } = decodePage({ url: 'about:blank', body, mediaType: 'text/xml', charset: null })
  const read = ({ attribs }: Element, name: string) =>
    oneLine(Object.entries(attribs).find(([key]) => key.toLowerCase() === name)?.[1] ?? '')
  const isOutline = ({ name }: Element) => name.toLowerCase() === 'outline'
  const nameOf = (outline: Element) => read(outline, 'title') || read(outline, 'text')
  const addressesOf = (outline: Element) => [read(outline, 'htmlurl'), read(outline, 'xmlurl'), read(outline, 'url')]
  const foldersOf = (outline: Element): string[] => {
    const folder = closest(parentElement(outline), (each) => isOutline(each) && !addressesOf(each).some(Boolean))
    return folder ? [...foldersOf(folder), nameOf(folder)].filter(Boolean) : []
  }

  let [line, counted] = [1, 0]
  return tree.elements.filter(isOutline).flatMap((outline) => {
    const written = addressesOf(outline)
    if (!written.some(Boolean)) return []
    line += source.slice(counted, outline.start).split('\n').length - 1
    counted = outline.start
    const [site, feed, link] = written.map(addressOf)
    return {
      line,
      address: site ?? feed ?? link ?? null,
      isFeed: !site && !!feed,
      title: nameOf(outline) || undefined,
      tags: foldersOf(outline),
    }
  })
}
