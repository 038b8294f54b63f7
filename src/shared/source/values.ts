import { isAlias, isMap, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap } from 'yaml'
import { LIMITS } from '../limits'
import { clipped, type Fault, MAX_FAULTS, type PlacedFault, quoted, type Range } from './fault'
import { childShape, type Shape, shapeAt, sourceShape, wantsList } from './shapes'
import { TOO_DEEP } from './syntax'
import { needsQuotes, trapOf, typedFrom } from './traps'
import type { KeyPath } from './types'

const MAX_DEPTH = 64
const ALIAS_BOMB: Fault = {
  message: 'With its aliases written out, the file would be larger than 1 MB.',
  fix: 'Use fewer aliases, and none inside what they refer to.',
}

const CONSTANTS = new Map<string, boolean | null>([
  ...['true', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', 'no', 'off'].map((word) => [word, false] as const),
  ...['null', '~', ''].map((word) => [word, null] as const),
])

export interface Values {
  /** Plain data for the schema to judge. */
  value: unknown
  /** What is wrong with the YAML itself, each with the value that it spoils. */
  faults: (PlacedFault & { path: KeyPath })[]
}

/** Turns a YAML tree into plain data, reading each scalar as what the schema expects in its place. */
export function readValues(text: string, root: ParsedNode | null): Values {
  const { targets, used } = resolveAliases(root)
  const faults: Values['faults'] = []
  let aliasBudget: number = LIMITS.sourceFileBytes

  function refuse(path: KeyPath, fault: PlacedFault): null {
    if (faults.length < MAX_FAULTS) faults.push({ ...fault, path })
    return null
  }

  function read(node: ParsedNode | null, shape: Shape | null, path: KeyPath): unknown {
    if (!node || aliasBudget < 0 || faults.length === MAX_FAULTS) return null
    if (!shape) return isScalar(node) ? node.source : null
    const range: Range = [node.range[0], node.range[1]]
    if (path.length > MAX_DEPTH) return refuse([], { ...TOO_DEEP, range })
    if (isAlias(node)) {
      const target = targets.get(node)
      if (!target) {
        const message = `YAML reads a leading "*" as an alias, and nothing above is named &${clipped(node.source)}.`
        return refuse(path, needsQuotes(text, range, message, text.slice(...range)))
      }
      aliasBudget -= target.range[1] - target.range[0] + 1
      return aliasBudget < 0 ? refuse([], { ...ALIAS_BOMB, range }) : read(target, shape, path)
    }
    const trap = markTrap(text, node, used.has(node)) ?? trapOf(text, node, shape)
    if (trap) return refuse(path, trap)
    if (isSeq(node)) return node.items.map((item, index) => read(item, childShape(shape, index), [...path, index]))
    if (wantsList(shape) && !isNothing(node)) {
      const trap = commaTrap(node, path)
      return trap ? refuse(path, trap) : [read(node, childShape(shape, 0), [...path, 0])]
    }
    return isMap(node) ? readMap(node, shape, path) : scalarValue(node, shape)
  }

  function readMap(node: YAMLMap.Parsed, shape: Shape, path: KeyPath): Record<string, unknown> {
    const entries = new Map<string, unknown>()
    const seen = new Set<string>()
    for (const { key, value } of node.items) {
      const name = isScalar(key) ? key.source : text.slice(key.range[0], key.range[1])
      const fault = keyFault(key, name, seen.has(name))
      const child = childShape(shape, name)
      seen.add(name)
      if (fault) refuse([...path, name], { ...fault, range: [key.range[0], key.range[1]] })
      else {
        const entry = read(value, child, [...path, name])
        if (entry !== null || !shape.keys || !child || !mayBeLeftEmpty(child)) entries.set(name, entry)
      }
    }
    return Object.fromEntries(entries)
  }

  return { value: read(root, sourceShape, []), faults }
}

// An empty rule is more likely unfinished than meant, and `proxy: null` is a value.
const mayBeLeftEmpty = ({ syntax, constants }: Shape): boolean =>
  syntax !== 'selector' && syntax !== 'regex' && !constants.includes(null)

const isNothing = (node: ParsedNode): boolean =>
  isScalar(node) && node.type === 'PLAIN' && CONSTANTS.get(node.source.toLowerCase()) === null

function scalarValue(node: Scalar.Parsed, shape: Shape): unknown {
  const text = node.type?.startsWith('BLOCK') ? node.source.trimEnd() : node.source
  const word = text.toLowerCase()
  const constant = CONSTANTS.get(word)
  if (shape.constants.includes(word)) return word
  if (shape.number && /^-?\d+(\.\d+)?$/.test(text)) return Number(text)
  if (constant === undefined || (node.type !== 'PLAIN' && shape.syntax)) return text
  // The text of a replacement or a header has no other reading; `true` is never meant as a selector.
  if (constant === null) return shape.syntax === 'text' && !shape.description && text !== '' ? text : null
  return !shape.syntax || shape.syntax === 'selector' || shape.constants.includes(constant) ? constant : text
}

function keyFault(key: ParsedNode, name: string, isRepeated: boolean): Fault | null {
  if (!isScalar(key))
    return { message: `${clipped(name)} cannot be a key.`, fix: `Write ${quoted(name)} if it is one text.` }
  if (name === '__proto__') return { message: '"__proto__" cannot be used as a name.', fix: 'Choose another.' }
  if (!isRepeated) return null
  return {
    message: `The key "${clipped(name)}" is repeated.`,
    fix: 'Keep one. Alternative rules go in a list, and each new step or configurator begins with "- ".',
  }
}

/** `begin: &copy; 2024` and `regex: !important x` would lose their first word, to an anchor and to a tag. */
function markTrap(text: string, node: ParsedNode, isAliased: boolean): PlacedFault | null {
  const isTagged = node.tag !== undefined && !/^tag:yaml.org,2002:(str|map|seq)$/.test(node.tag)
  if (!isTagged && !(isScalar(node) && node.anchor && !isAliased)) return null
  const start = text.lastIndexOf(isTagged ? '!' : `&${node.anchor}`, node.range[0] - 1)
  const message = isTagged ? 'YAML reads a leading "!" as a tag.' : 'YAML reads a leading "&" as the name of an anchor.'
  const range: Range = [start, node.range[1]]
  const isInFlow = /^\s*[,\]}]/.test(text.slice(range[1], range[1] + 8))
  return needsQuotes(text, range, message, isInFlow ? text.slice(...range).trim() : typedFrom(text, start))
}

function commaTrap(node: ParsedNode, path: KeyPath): PlacedFault | null {
  if (!isScalar(node) || node.type !== 'PLAIN' || !node.source.includes(',')) return null
  if (childShape(shapeAt(path), 0)?.list) return null
  return {
    message: `${quoted(node.source)} could be one entry or several.`,
    fix: `Write [${clipped(node.source)}] for several, or ${quoted(node.source)} for one.`,
    range: [node.range[0], node.range[1]],
  }
}

/** In one pass; the library's own lookup walks the whole document for each alias. */
function resolveAliases(root: ParsedNode | null): { targets: Map<ParsedNode, ParsedNode>; used: Set<ParsedNode> } {
  const anchors = new Map<string, ParsedNode>()
  const targets = new Map<ParsedNode, ParsedNode>()
  const pending = [root]
  while (pending.length > 0) {
    const node = pending.pop()
    const target = isAlias(node) && anchors.get(node.source)
    if (node && target) targets.set(node, target)
    if (node?.anchor) anchors.set(node.anchor, node)
    if (isSeq(node)) for (const item of node.items.toReversed()) pending.push(item)
    if (isMap(node)) for (const { value } of node.items.toReversed()) pending.push(value)
  }
  return { targets, used: new Set(targets.values()) }
}
