import { distance } from 'fastest-levenshtein'
import type { z } from 'zod'
import { clipped, type Fault, listed, quoted } from './fault'
import { childShape, type Shape, shapeAt, sourceShape } from './shapes'
import type { KeyPath } from './types'

/** `at` says whether the key at `path` is at fault, or its value. */
export type SchemaFault = Fault & { path: KeyPath; at: 'key' | 'value' }

// What other tools call the same thing, where spelling would not lead to it.
const SYNONYMS = new Map(
  Object.entries({
    path: 'url urls start steps',
    css: 'selector',
    attr: 'attribute',
    json: 'jsonpath',
    do: 'action',
    element: 'css selector',
    published: 'date pubdate time',
    content: 'body text',
    summary: 'description',
    link: 'url href',
    categories: 'tags',
    title: 'name headline',
    every: 'interval schedule cron',
    encoding: 'charset',
    language: 'lang',
    timezone: 'tz',
    begin: 'start',
  }).map(([key, words]) => [key, words.split(' ')]),
)

const SECTIONS: [name: string, path: KeyPath][] = [
  ['at the top of the file', []],
  ['in an entry of "configurators"', ['configurators', 0]],
  ['under "structure"', ['configurators', 0, 'structure']],
  ['in a step of "path"', ['configurators', 0, 'path', 1]],
  ['in a rule', ['configurators', 0, 'structure', 'title']],
  ['under "request"', ['request']],
  ['under "filter"', ['filter']],
]

const SMALLEST_SOURCE = 'configurators: [{ path: [https://example.org/] }]'

/** Says the schema's findings in a source file's terms. They must be made with `reportInput`. */
export function* schemaFaults(issues: z.core.$ZodIssue[], base: KeyPath = []): Generator<SchemaFault> {
  // With a misspelt key, "this rule is empty" would only mislead.
  const misspelt = new Set(issues.filter(({ code }) => code === 'unrecognized_keys').map(({ path }) => path.join('/')))
  for (const issue of issues) {
    if (issue.code === 'custom' && misspelt.has(issue.path.join('/'))) continue
    const path = [...base, ...issue.path.filter((step) => typeof step !== 'symbol')]
    const meant = issue.code === 'invalid_union' && issue.errors.find((option) => !option.some(isOtherKindOfValue))
    if (meant) yield* schemaFaults(meant, path)
    else if (issue.code === 'invalid_key') {
      for (const fault of schemaFaults(issue.issues, path)) yield { ...fault, at: 'key' }
    } else if (issue.code === 'unrecognized_keys') {
      for (const key of issue.keys)
        yield { ...unknownKey(key, issue.input?.[key], shapeAt(path)), path: [...path, key], at: 'key' }
    } else if (issue.code === 'custom') yield { message: issue.message, fix: issue.params?.fix, path, at: 'value' }
    else yield { ...wrongValue(path, issue.input), path, at: 'value' }
  }
}

/** Tells the options of a union that a value was never meant for from the one that it got wrong. */
function isOtherKindOfValue(issue: z.core.$ZodIssue): boolean {
  if (issue.path.length > 0) return false
  if (issue.code === 'invalid_union') return issue.errors.every((option) => option.some(isOtherKindOfValue))
  return issue.code === 'invalid_type' || issue.code === 'invalid_value'
}

function unknownKey(key: string, value: unknown, shape: Shape | null): Fault {
  const known = [...(shape?.keys?.keys() ?? [])]
  const word = clipped(key).toLowerCase()
  const gap = (name: string) => (SYNONYMS.get(name)?.includes(word) ? 1 : distance(word, name.toLowerCase()))
  const [nearest = ''] = known.toSorted((a, b) => gap(a) - gap(b))
  const unknown = `Unknown key "${clipped(key)}"`
  if (gap(nearest) === 0)
    return { message: `${unknown}; did you mean "${nearest}"?`, fix: 'Keys are sensitive to letter case.' }
  const homes = SECTIONS.filter(([, path]) => shapeAt(path)?.keys?.has(key)).map(([name]) => name)
  const isClose = gap(nearest) <= Math.max(2, word.length / 3)
  const hints = [
    homes.length > 0 && `"${key}" belongs ${listed(homes)}; check its indentation.`,
    /\S:\S/.test(key) && 'Put a space after the colon.',
    `The keys here are ${listed(known, 'and')}.`,
    !isClose && known.includes('author') && 'A field of your own goes under "fields".',
    shape?.syntax && typeof value === 'string' && `If this is one text, write ${quoted(`${key}: ${value}`.trim())}`,
  ]
  return {
    message: isClose ? `${unknown}; did you mean "${nearest}"?` : `${unknown}; the nearest known key is "${nearest}".`,
    fix: hints.filter(Boolean).join(' '),
  }
}

function wrongValue(path: KeyPath, value: unknown): Fault {
  const shape = shapeAt(path) ?? sourceShape
  const key = path.findLast((step) => typeof step === 'string')
  if (key === undefined) {
    const message =
      value === null ? 'The file is empty.' : `A source file is made of keys and values, but this is ${found(value)}.`
    return { message, fix: `The smallest source file is: ${SMALLEST_SOURCE}` }
  }
  if (key === 'replace' && shape.list) {
    return {
      message: 'A row of "replace" is a list of two: a regular expression and the text to put in its place.',
      fix: "Write each row as - ['regex', 'text'], with both in quotes.",
    }
  }
  if (key === 'path' && path.at(-1) === 0) {
    return { message: 'A path must begin with its start address.', fix: 'Make "- https://…" its first entry.' }
  }
  const name = path.at(-1) === key ? `"${clipped(key)}"` : `An entry of "${clipped(key)}"`
  const fix = `Write ${expected(shape)}.`
  if (value === undefined) {
    const example = shape.list ? `The smallest source file is: ${SMALLEST_SOURCE}` : fix
    return { message: `${name} is missing or empty.`, fix: example }
  }
  if (value === null || value === '' || (Array.isArray(value) && value.length === 0)) {
    return { message: `${name} is empty.`, fix }
  }
  const lacksSpace = typeof value === 'string' && /^\w+:(?!\/\/)\S/.test(value)
  return { message: `${name} cannot be ${found(value)}.`, fix: lacksSpace ? 'Put a space after the colon.' : fix }
}

function found(value: unknown): string {
  if (Array.isArray(value)) return 'a list'
  if (typeof value === 'object') return 'keys and values'
  return typeof value === 'string' ? quoted(value) : String(value)
}

const SYNTAX_NAMES = { selector: 'a CSS selector', regex: 'a regular expression', text: 'a text', word: 'a text' }

function expected(shape: Shape): string {
  const keys = [...(shape.keys?.keys() ?? [])].slice(0, 3).map((key) => `"${key}"`)
  const entry = childShape(shape, 0)
  const options = [
    shape.syntax && SYNTAX_NAMES[shape.syntax],
    shape.number && (shape.syntax ? 'a number' : 'a whole number from 1 up'),
    shape.keys && `keys such as ${keys.join(', ')}`,
    shape.named && 'lines of "name: value"',
    entry && 'a list',
    ...shape.constants.map(String),
  ]
  return listed(options.filter((option) => typeof option === 'string'))
}
