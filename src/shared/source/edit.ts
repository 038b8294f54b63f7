import { CST, isMap, isScalar, isSeq, Lexer, type ParsedNode } from 'yaml'
import { ProblemError } from '../problem'
import type { Range } from './fault'
import { locator } from './locate'
import { readSource, sourceOrThrow } from './read'
import { sourceSchema } from './schema'
import type { KeyPath } from './types'
import { yamlOf } from './write'
import { lineAround, parseYaml } from './yaml'

type Step = KeyPath[number]

const isContainer = (value: unknown): value is Record<Step, unknown> => typeof value === 'object' && value !== null
const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b)
const childOf = (value: unknown, step: Step) =>
  isContainer(value) && Object.hasOwn(value, step) ? value[step] : undefined

/** What stands at a path of a source that has been read. */
export const valueAt = (source: unknown, path: KeyPath): unknown => path.reduce(childOf, source)

/** A copy with one value set. A map that loses its last key goes too. */
function changed(old: unknown, [step, ...rest]: KeyPath, value: unknown): unknown {
  if (step === undefined) return value
  const child = changed(childOf(old, step), rest, value)
  if (typeof step === 'number') {
    const list: unknown[] = Array.isArray(old) ? old : []
    return [...list.slice(0, step), ...(child === undefined ? [] : [child]), ...list.slice(step + 1)]
  }
  const entries = Object.entries({ ...(isContainer(old) ? old : {}), [step]: child })
  const kept = entries.filter(([, each]) => each !== undefined)
  return kept.length > 0 ? Object.fromEntries(kept) : undefined
}

function nodeAt(root: ParsedNode | null, path: KeyPath): ParsedNode | null | undefined {
  return path.reduce<ParsedNode | null | undefined>((node, step) => {
    if (isSeq(node)) return node.items[Number(step)]
    return isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.source === step)?.value : undefined
  }, root)
}

const columnAt = (text: string, offset: number) =>
  text.slice(lineAround(text, offset)[0], offset).replace('\ufeff', '').length
const spliced = (text: string, [start, end]: Range, put: string) => text.slice(0, start) + put + text.slice(end)

/** Writes one entry of a map or a list that the text already has, and touches no other. */
class EntryWriter {
  private readonly located
  private readonly parent
  private readonly lineEnd

  constructor(
    private readonly text: string,
    private readonly path: KeyPath,
  ) {
    const { contents } = parseYaml(text)
    this.located = locator(text, contents)
    this.parent = nodeAt(contents, path)
    this.lineEnd = text.includes('\r\n') ? '\r\n' : '\n'
  }

  private get isFlow(): boolean {
    return (isMap(this.parent) || isSeq(this.parent)) && !!this.parent.flow
  }

  /** From its key or dash to the end of its value. */
  private rangeOf(step: Step | undefined): Range | null {
    const path = step === undefined ? null : [...this.path, step]
    const value = path && this.located.rangeOf(path)
    if (!path || !value) return null
    const dash = this.isFlow ? value[0] : this.text.slice(0, value[0]).search(/-(?:\s|#.*|&\S+)*$/)
    const start = this.located.keyRangeOf(path)?.[0] ?? dash
    // The range of an empty value is its key's, without the colon.
    const colon = /^[ \t]*:/.exec(this.text.slice(value[1]))?.[0] ?? ''
    return [start, value[1] + colon.length]
  }

  private commentsIn(range: Range): string[] {
    const tokens = [...new Lexer().lex(this.text.slice(...range))]
    // The token after a scalar's marker is that scalar, whatever it begins with.
    return tokens.filter((token, at) => token.startsWith('#') && tokens[at - 1] !== CST.SCALAR)
  }

  private written(step: Step, value: unknown, column: number): string {
    const entry = typeof step === 'number' ? [value] : { [step]: value }
    const indented = (yaml: string) => yaml.trim().replaceAll('\n', this.lineEnd + ' '.repeat(column))
    if (!this.isFlow) return indented(yamlOf(entry))
    const isJson = /^\ufeff?\s*\{\s*"/.test(this.text)
    return indented((isJson ? JSON.stringify(entry) : yamlOf(entry, true).trim()).slice(1, -1))
  }

  set(step: Step, value: unknown): string {
    const { text, located, path } = this
    const own = this.rangeOf(step)
    if (own) {
      const column = columnAt(text, own[0])
      const comments = this.commentsIn(own).map((comment) => comment + this.lineEnd + ' '.repeat(column))
      return spliced(text, own, comments.join('') + this.written(step, value, column))
    }
    const last = this.rangeOf(located.stepsUnder(path).at(-1))
    // With no entry yet, it goes below the key.
    const [start, end] = last ?? located.keyRangeOf(path) ?? [0, 0]
    const column = columnAt(text, start) + (last ? 0 : 2)
    if (this.isFlow) return spliced(text, [end, end], `, ${this.written(step, value, column)}`)
    const [, lastLineEnd] = lineAround(text, end)
    // Comments that are indented under the last entry are its own.
    const under = new RegExp(`^(?:\\r?\\n {${column + 1},}#[^\\r\\n]*)*`).exec(text.slice(lastLineEnd))
    const at = lastLineEnd + (under?.[0].length ?? 0)
    return spliced(text, [at, at], this.lineEnd + ' '.repeat(column) + this.written(step, value, column))
  }

  remove(step: Step): string {
    const { text } = this
    const steps = this.located.stepsUnder(this.path)
    const own = this.rangeOf(step)
    if (!own) return text
    const [before, after] = [-1, 1].map((by) => this.rangeOf(steps[steps.indexOf(step) + by]))
    const [lineStart] = lineAround(text, own[0])
    const comments = this.commentsIn(own).map((comment) => text.slice(lineStart, own[0]) + comment + this.lineEnd)
    if (!this.isFlow && /^[ \t]*$/.test(text.slice(lineStart, own[0]))) {
      return spliced(text, [lineStart, lineAround(text, own[1])[1] + this.lineEnd.length], comments.join(''))
    }
    const range: Range = after ? [own[0], after[0]] : [before?.[1] ?? own[0], own[1]]
    return spliced(text, range, '')
  }
}

/** Whether the entries of a value can be changed one by one, which keeps the comments between them. */
function isOpen(text: string, path: KeyPath, old: unknown, wanted: unknown): boolean {
  const node = nodeAt(parseYaml(text).contents, path)
  if (!isContainer(wanted)) return false
  if (Array.isArray(wanted)) return isSeq(node) && node.items.length > 0 && Array.isArray(old)
  const isBare = isScalar(node) && node.source === '' && old === undefined
  return isBare || (isMap(node) && node.items.length > 0)
}

function rewritten(text: string, path: KeyPath, old: unknown, wanted: unknown): string {
  const step = path.at(-1)
  if (isSame(old, wanted)) return text
  if (step !== undefined && !isOpen(text, path, old, wanted)) {
    const writer = new EntryWriter(text, path.slice(0, -1))
    return wanted === undefined ? writer.remove(step) : writer.set(step, wanted)
  }
  const stepsOf = (value: unknown): Step[] =>
    Array.isArray(value) ? [...value.keys()] : isContainer(value) ? Object.keys(value) : []
  // What goes is taken from the end, and last, so that no position shifts and no map is empty meanwhile.
  const steps = new Set([...stepsOf(wanted), ...stepsOf(old).reverse()])
  return [...steps].reduce<string>(
    (edited, each) => rewritten(edited, [...path, each], childOf(old, each), childOf(wanted, each)),
    text,
  )
}

/** The text of a source file with one value set, or removed if it is undefined. All else stays as it was typed. */
export function withValue(text: string, path: KeyPath, value: unknown): string {
  const old = sourceOrThrow(text)
  const wanted = changed(old, path, value === undefined ? value : JSON.parse(JSON.stringify(value)))
  const edited = rewritten(text, [], old, wanted)
  const result = readSource(edited)
  if (result.ok && isSame(result.source, sourceSchema.safeParse(wanted).data)) return edited
  const cause = result.ok ? 'Other parts of the file would change with it.' : result.errors[0]?.message
  throw new ProblemError(
    {
      code: 'cannot-edit',
      message: `“${path.at(-1)}” could not be written into the source file. ${cause}`,
      fix: 'If that part is shared through a YAML anchor (&name), write it out in full first.',
    },
    'wrong-input',
  )
}
