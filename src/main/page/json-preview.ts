import { escapeUTF8 } from 'entities/escape'
import { childrenOf, type Datum, documentsIn, isList } from './json'

/** A longer reply has more values than a frame can draw without a stall. */
const LONGEST_LAID_OUT = 1_000_000
const STYLE = `<style>:root{color-scheme:light dark}
body{margin:12px;font:13px/1.5 ui-monospace,monospace;overflow-wrap:anywhere}
div div{margin-left:2ch}b{font-weight:400;color:light-dark(#364fc7,#91a7ff)}span{unicode-bidi:isolate}</style>`

/** A reply that is all JSON, a value a line and with its escapes undone. Each is stamped with its place in the source. */
export function jsonPreview(source: string): string | undefined {
  if (source.length > LONGEST_LAID_OUT || !/^\s*[{[]/.test(source)) return undefined
  const [root] = documentsIn(source, { start: 0, end: source.length, isVerbatim: true })
  if (root?.text !== source.trim()) return undefined
  const parts = [`<!doctype html>${STYLE}`]

  function write(datum: Datum): void {
    const { key, parent, value, text, start, end, children } = datum
    const name = parent && typeof key === 'string' ? `<b>${escapeUTF8(key)}</b>: ` : ''
    const stamp = `data-fw-range="${start},${end}"`
    if (!children) {
      const shown = typeof value === 'string' ? `"${text}"` : text
      parts.push(`<div>${name}<span ${stamp}>${escapeUTF8(shown)}</span></div>`)
      return
    }
    const [opening, closing] = isList(datum) ? '[]' : '{}'
    parts.push(`<div ${stamp}>${name}${opening}`)
    childrenOf(datum).forEach(write)
    parts.push(`${closing}</div>`)
  }

  write(root)
  return parts.join('')
}
