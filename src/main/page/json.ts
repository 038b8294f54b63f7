import { type Node, type ParseError, parseTree } from 'jsonc-parser'
import { exec, type JsonValue } from 'jsonpath-rfc9535'
import { LIMITS } from '../../shared/limits'

/** A JSON value that knows where it is written. */
export interface Datum {
  value: JsonValue
  /** A string without its quotes and escapes; anything else as written, so that a long number keeps its digits. */
  text: string
  start: number
  end: number
  parent: Datum | null
  /** Its name or its position in its parent. */
  key: string | number
  /** Of an object or an array. */
  children?: Map<string | number, Datum>
}

/**
 * One that is cut off runs to the end, or each quote in it would begin another search for that. A repeat for each escape
 * would overflow the stack in a long one.
 */
const STRING = String.raw`".*?(?:(?<!\\)(?:\\\\)*"|$)`
// The lookahead keeps the string from being tried again with a later end.
const OPENING = new RegExp(String.raw`^\s*[{[]|\{\s*"|\[\s*["{[]|JSON\.parse\((?=(${STRING}))\1\)`, 'gs')
const NESTING = new RegExp(String.raw`${STRING}|[[\]{}]`, 'gs')
const STRING_OR_UNDEFINED = new RegExp(String.raw`${STRING}|\bundefined\b`, 'gs')

/** Where the bracket at `start` closes, and how deep it nests; null if it never does. */
function extentOf(text: string, start: number): { end: number; depth: number } | null {
  let [open, depth] = [0, 0]
  NESTING.lastIndex = start
  for (let token = NESTING.exec(text); token; token = NESTING.exec(text)) {
    if (token[0] === '{' || token[0] === '[') depth = Math.max(depth, ++open)
    else if (token[0].length === 1 && --open === 0) return { end: NESTING.lastIndex, depth }
  }
  return null
}

/** Pages write line breaks inside strings, and `undefined`. Both are mended in place, so that offsets hold. */
const mended = (json: string): string =>
  json.replace(STRING_OR_UNDEFINED, (token) => (token === 'undefined' ? 'null     ' : token.replace(/[\n\r\t]/g, ' ')))

function parsed(json: string, placeOf: (start: number, end: number) => [number, number]): Datum | null {
  function datumOf(node: Node, parent: Datum | null, key: Datum['key']): Datum {
    const [start, end] = placeOf(node.offset, node.offset + node.length)
    const text = node.type === 'string' ? node.value : json.slice(node.offset, node.offset + node.length)
    const datum: Datum = { value: node.value, text, start, end, parent, key }
    if (!node.children) return datum
    const entries = node.children.flatMap((child, at) => {
      const [name, held] = node.type === 'object' ? (child.children ?? []) : [undefined, child]
      return held ? datumOf(held, datum, name?.value ?? at) : []
    })
    datum.value =
      node.type === 'object'
        ? Object.fromEntries(entries.map(({ key, value }) => [key, value]))
        : entries.map(({ value }) => value)
    datum.children = new Map(entries.map((entry) => [entry.key, entry]))
    return datum
  }

  const errors: ParseError[] = []
  const root = parseTree(mended(json), errors, { allowTrailingComma: true })
  return root && errors.length === 0 ? datumOf(root, null, '') : null
}

/**
 * The objects and arrays that a text holds: all of a reply, or the data in a script or a JSONP call. `place` is where
 * the text stands in the page; unless it is written there letter for letter, every value gets that whole place.
 */
export function documentsIn(text: string, place: { start: number; end: number; isVerbatim: boolean }): Datum[] {
  const documents: Datum[] = []
  const placed = (start: number, end: number): [number, number] =>
    place.isVerbatim ? [place.start + start, place.start + end] : [place.start, place.end]
  const opening = new RegExp(OPENING)
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const [found, quoted] = match
    if (quoted) {
      const [start, end] = placed(match.index, opening.lastIndex)
      const inner = parsed(quoted, placed)?.text ?? ''
      documents.push(...documentsIn(inner, { start, end, isVerbatim: false }))
      continue
    }
    const from = match.index + found.search(/\S/)
    const extent = extentOf(text, from)
    // A part of a reply that was cut off must not pass for the whole.
    if (!extent) break
    const json = extent.depth <= LIMITS.treeDepth ? text.slice(from, extent.end) : ''
    const document = parsed(json, (start, end) => placed(from + start, from + end))
    if (document) documents.push(document)
    opening.lastIndex = extent.end
  }
  return documents
}

/** The library escapes the names in a path as RFC 9535 prints them. */
const unescaped = (key: string | number): string | number =>
  typeof key === 'string' && key.includes('\\')
    ? JSON.parse(`"${key.replace(/\\.|"/g, (part) => (part === "\\'" ? "'" : part === '"' ? '\\"' : part))}"`)
    : key

export const childrenOf = (datum: Datum | undefined): Datum[] => [...(datum?.children?.values() ?? [])]

export const isList = ({ value }: Datum): boolean => Array.isArray(value)

/** What a JSONPath takes, less the nulls. A list that is taken by its name stands for its entries. */
export function selectData(root: Datum, jsonPath: string): Datum[] {
  const found: Datum[] = []
  exec(root.value, jsonPath, (_, keys) => {
    const datum = keys.reduce<Datum | undefined>((at, key) => at?.children?.get(unescaped(key)), root)
    const isOpened = datum && isList(datum) && typeof keys.at(-1) !== 'number'
    for (const each of isOpened ? childrenOf(datum) : [datum]) if (each && each.value !== null) found.push(each)
  })
  return found
}
