import { escapeRegex } from '../../../shared/regex'
import { type Element, firstIndex, type PageNode, type Text } from '../../page/nodes'
import type { Page } from '../../page/page'
import { decodeText } from '../../page/parse'
import type { Span } from '../../page/span'
import { RAW_TEXT, UNREAD } from '../../page/tags'
import { oneLine, withoutControls } from '../../page/text'

/** A text node that holds more than white space. */
export interface Run {
  node: Text
  text: string
  /** False in the head, a drop-down list and the like. */
  isShown: boolean
  /** Where it begins in the page's compact text. */
  offset: number
}

interface PageText {
  runs: Run[]
  compactText: string
}

/** Text as it is compared with what someone typed: whatever its case, spacing and style of quotes and dashes. */
export const compact = (text: string): string =>
  withoutControls(text)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\s\p{Cf}]+/gu, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐-―−]/g, '-')
    .replaceAll('ς', 'σ')

const texts = new WeakMap<Page, PageText>()

function readText(page: Page): PageText {
  const [runs, parts]: [Run[], string[]] = [[], []]
  let offset = 0
  const hides = ({ name }: Element) => page.kind === 'html' && UNREAD.has(name) && name !== 'button'

  function visit(node: PageNode, isShown: boolean): void {
    if (node.type === 'tag' && !(page.kind === 'html' && RAW_TEXT.has(node.name))) {
      for (const child of node.children) visit(child, isShown && !hides(node))
    } else if (node.type === 'text') {
      const part = node.data.trim() && compact(node.data)
      if (!part) return
      runs.push({ node, text: oneLine(node.data), isShown, offset })
      parts.push(part)
      offset += part.length
    }
  }

  for (const node of page.tree.root.children) visit(node, true)
  return { runs, compactText: parts.join('') }
}

function textOfPage(page: Page): PageText {
  const text = texts.get(page) ?? readText(page)
  texts.set(page, text)
  return text
}

const indexFrom = (runs: Run[], start: number) => firstIndex(runs, ({ node }) => node.end > start)
const indexPast = (runs: Run[], end: number) => firstIndex(runs, ({ node }) => node.start >= end)

/** The runs that a span touches. */
export function runsIn(page: Page, { start, end }: Span): Run[] {
  const { runs } = textOfPage(page)
  return runs.slice(indexFrom(runs, start), indexPast(runs, end))
}

/** Up to `count` runs of a scope on either side of a span, the nearest first. */
export function runsAround(page: Page, scope: Span, span: Span, count: number): { before: Run[]; after: Run[] } {
  const { runs } = textOfPage(page)
  const [from, past] = [indexFrom(runs, span.start), indexPast(runs, span.end)]
  const isNeighbour = ({ node, isShown }: Run) => isShown && node.end > scope.start && node.start < scope.end
  return {
    before: runs
      .slice(Math.max(from - count, 0), from)
      .filter(isNeighbour)
      .reverse(),
    after: runs.slice(past, past + count).filter(isNeighbour),
  }
}

const SOURCE_TOKEN = /(&#?\w+;?)|./suy

/** Turns rising offsets of the compact text into offsets of the source, in one pass. */
function sourceCursor(page: Page, runs: Run[]): (offset: number, edge: 'start' | 'end') => number {
  let at = { run: -1, source: 0, offset: 0 }
  return (offset, edge) => {
    const index = firstIndex(runs, (run) => (edge === 'start' ? run.offset > offset : run.offset >= offset)) - 1
    const run = runs[index]
    if (!run) return 0
    if (index !== at.run) at = { run: index, source: run.node.start, offset: run.offset }
    while (at.source < run.node.end && !(edge === 'end' && at.offset >= offset)) {
      SOURCE_TOKEN.lastIndex = at.source
      const [token = ' ', entity] = SOURCE_TOKEN.exec(page.source) ?? []
      const decoded = entity && (page.kind === 'html' || page.kind === 'xml') ? decodeText(entity) : token
      const isBareAmpersand = decoded === entity
      const length = isBareAmpersand ? 1 : compact(decoded).length
      if (edge === 'start' && at.offset + length > offset) break
      at.source += isBareAmpersand ? 1 : token.length
      at.offset += length
    }
    return at.source
  }
}

type Seek = (text: string, from: number) => [start: number, end: number] | null

function* rangesBy(page: Page, scope: Span, seek: Seek): Generator<Span> {
  const { runs, compactText } = textOfPage(page)
  const from = runs[indexFrom(runs, scope.start)]?.offset ?? compactText.length
  const within = compactText.slice(from, runs[indexPast(runs, scope.end)]?.offset)
  const sourceOffset = sourceCursor(page, runs)
  for (let found = seek(within, 0); found; found = seek(within, found[1])) {
    const range = { start: sourceOffset(from + found[0], 'start'), end: sourceOffset(from + found[1], 'end') }
    if (range.start >= scope.start && range.end <= scope.end) yield range
  }
}

/** Where a text stands in a scope, across any tags. */
export function rangesOfText(page: Page, scope: Span, text: string): Generator<Span> {
  const wanted = compact(text)
  return rangesBy(page, scope, (within, from) => {
    const at = wanted ? within.indexOf(wanted, from) : -1
    return at < 0 ? null : [at, at + wanted.length]
  })
}

const MOST_WORDS = 100

/** Where a text's words stand, whatever the marks between them. Those inside a number count. */
export function rangesOfWords(page: Page, scope: Span, text: string): Generator<Span> {
  const words = text.split(/\s+/).flatMap((part) => compact(part).match(/[\p{L}\p{M}]+|\p{N}+(?:[.,]\p{N}+)*/gu) ?? [])
  const pattern = new RegExp(words.slice(0, MOST_WORDS).map(escapeRegex).join('[^\\p{L}\\p{N}]{0,8}'), 'gu')
  return rangesBy(page, scope, (within, from) => {
    pattern.lastIndex = from
    const found = words.length > 1 && words.length <= MOST_WORDS ? pattern.exec(within) : null
    return found && [found.index, found.index + found[0].length]
  })
}
