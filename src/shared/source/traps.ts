import { isAlias, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml'
import { clipped, type Fault, type PlacedFault, quoted, type Range } from './fault'
import { selectorFault } from './rule-checks'
import { childShape, type Shape } from './shapes'
import { CURLY_QUOTES, ODD_SPACE } from './syntax'
import { lineAround } from './yaml'

// Valid YAML that most likely does not mean what its author meant.

const ELEMENTS = new Set(
  `a abbr address article aside audio b blockquote body br button canvas caption center cite code data dd del details
  dialog div dl dt em embed fieldset figcaption figure font footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html i
  iframe img input ins label legend li link main mark menu meta nav noscript object ol option p picture pre q s samp
  script section select small source span strike strong style sub summary sup svg table tbody td template textarea
  tfoot th thead time title tr tt u ul video`.split(/\s+/),
)
const ALSO_ATTRIBUTES = new Set(['abbr', 'cite', 'data', 'form', 'label', 'span', 'style', 'summary', 'title'])

const sourceOf = (text: string, node: ParsedNode): string => text.slice(node.range[0], node.range[1])
const isPlain = (node: ParsedNode | null | undefined): node is Scalar.Parsed => isScalar(node) && node.type === 'PLAIN'

/** The value as its author typed it, from `start` to the end of the line or an ordinary comment. */
export function typedFrom(text: string, start: number): string {
  const [value = ''] = text.slice(start, lineAround(text, start)[1]).split(/\s#\s/, 1)
  return value.trim()
}

/** A fault whose fix shows `typed` in quotes, after the key that stands before `range`. */
export function needsQuotes(text: string, range: Range, message: string, typed: string, otherwise = ''): PlacedFault {
  const key = /[\w-]+: *$/.exec(text.slice(Math.max(0, range[0] - 40), range[0]))?.[0].trim()
  return { message, fix: `Write ${key ? `${key} ` : ''}${quoted(typed)}${otherwise}`, range }
}

export function trapOf(text: string, node: ParsedNode, shape: Shape): PlacedFault | null {
  if (isScalar(node)) return scalarTrap(text, node, shape)
  if (isSeq(node)) return node.flow ? bracketTrap(text, node, shape) : null
  return isAlias(node) ? null : mapTrap(text, node, shape)
}

function scalarTrap(text: string, node: Scalar.Parsed, shape: Shape): PlacedFault | null {
  const range: Range = [node.range[0], node.range[1]]
  const typed = sourceOf(text, node)
  const syntax = shape.syntax ?? childShape(shape, 0)?.syntax
  if (node.type === 'QUOTE_DOUBLE') {
    const eaten = typed.match(/\\./g)?.find((pair) => /[0abeLNP_]/.test(pair))
    if (!eaten || !syntax) return null
    return needsQuotes(
      text,
      range,
      `Between double quotes, YAML reads ${eaten} as a special character.`,
      typed.slice(1, -1),
    )
  }
  if (node.type !== 'PLAIN') return null
  const fault = plainFault(typed, syntax === 'selector' || syntax === 'regex')
  if (fault) return { ...fault, range }
  if (!syntax || (syntax === 'word' && typed !== '') || /^false$/i.test(typed)) return null
  const rest = /^[ \t]*#.*/.exec(text.slice(range[1], range[1] + 1_000))?.[0].trim()
  const readsAsValue = rest && (/^#[^\s#]/.test(rest) || (syntax === 'regex' && /\\[dsw]|\([.[]/.test(rest)))
  if (!readsAsValue) return null
  const whole = typedFrom(text, range[0])
  const message = `YAML reads "${clipped(rest)}" as a comment.`
  const meant = whole.includes('#') ? whole : `${typed} ${rest}`
  const otherwise = ' if it is part of the value. For a comment, put a space after the "#" or quotes around the value.'
  return needsQuotes(text, [range[0], lineAround(text, range[1])[1]], message, meant, otherwise)
}

function plainFault(typed: string, isPattern: boolean): Fault | null {
  if (/^[‘’“”„].*[‘’“”]$/s.test(typed) || (isPattern && /=[‘’“”„]/.test(typed))) return CURLY_QUOTES
  if (/^[^\S ]|[^\S ]$/.test(typed)) return ODD_SPACE
  if (!/\n *- /.test(typed)) return null
  return {
    message: 'The next line is indented further than this one, so YAML joins the two into one value.',
    fix: 'Line up the dashes of a list.',
  }
}

function bracketTrap(text: string, node: YAMLSeq.Parsed, shape: Shape): PlacedFault | null {
  const typed = sourceOf(text, node)
  const range: Range = [node.range[0], node.range[1]]
  const message = `YAML reads ${clipped(typed)} as a list.`
  if (!shape.syntax || shape.syntax === 'word' || node.items.length === 0) return null
  const [first, second] = node.items
  if (!isPlain(first)) return null
  if (!shape.list) return shape.syntax === 'selector' && second ? null : needsQuotes(text, range, message, typed)
  const word = sourceOf(text, first)
  const asList = `, or [${node.items.map((item) => quoted(sourceOf(text, item))).join(', ')}] for a list.`
  if (shape.syntax === 'regex') {
    const mayBeClass = !/\s/.test(typed) && node.items.every(isPlain) && !/^<\/?\w/.test(word)
    return mayBeClass ? needsQuotes(text, range, message, typed, asList) : null
  }
  // A list of one is usual under `remove` but pointless as a rule, where [title] more likely means the attribute.
  const isElement = ELEMENTS.has(word.toLowerCase()) && !(shape.keys && ALSO_ATTRIBUTES.has(word))
  const mayBeAttribute =
    !second && !isElement && /^[\w:-]+\s*($|[~|^$*]?=)/.test(word) && !/:(first|last|not|empty)/.test(word)
  if (mayBeAttribute) return needsQuotes(text, range, message, typed, word.includes('=') ? '' : asList)
  return splitSelector(text, node)
}

/** `[a:is(b, c)]`: neither half is a selector, but the two together are. */
function splitSelector(text: string, { items }: YAMLSeq.Parsed): PlacedFault | null {
  const first = items.find((item) => isPlain(item) && item.source.lastIndexOf('(') > item.source.lastIndexOf(')'))
  const last = first && items.find((item) => item.range[0] > first.range[0] && sourceOf(text, item).includes(')'))
  if (!first || !last) return null
  const range: Range = [first.range[0], last.range[1]]
  const typed = text.slice(...range)
  return selectorFault(typed) ? null : needsQuotes(text, range, SPLIT_AT_COMMA, typed)
}

const SPLIT_AT_COMMA = 'Inside { } or [ ], YAML ends a value at the first comma.'

function mapTrap(text: string, node: YAMLMap.Parsed, shape: Shape): PlacedFault | null {
  if (shape.syntax && !shape.keys) {
    const typed = node.flow ? sourceOf(text, node) : typedFrom(text, node.range[0])
    const isOnKeysLine = node.flow || /- +$/.test(text.slice(Math.max(0, node.range[0] - 8), node.range[0]))
    if (!isOnKeysLine || shape.syntax === 'word') return null
    return needsQuotes(
      text,
      [node.range[0], node.range[0] + typed.length],
      `YAML reads ${clipped(typed)} as keys and values.`,
      typed,
    )
  }
  // In `{ css: h1, h2 }`, h2 is a key with no value.
  const stray = node.flow ? node.items.findIndex(({ value }) => value === null) : -1
  const before = node.items[stray - 1]?.value
  if (!isPlain(before)) return null
  const next = node.items.findIndex(({ value }, index) => index > stray && value !== null)
  const last = node.items.at(next === -1 ? -1 : next - 1)?.key
  if (!last || shape.keys?.has(String(last))) return null
  const range: Range = [before.range[0], last.range[1]]
  return needsQuotes(text, range, SPLIT_AT_COMMA, text.slice(...range))
}
