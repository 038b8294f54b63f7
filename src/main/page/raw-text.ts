type FindEnd = (source: string, from: number) => number

function closingTagOf(name: string): [string, FindEnd] {
  const closing = new RegExp(`</${name}[\\t\\n\\f\\r />]`, 'gi')
  return [
    name,
    (source, from) => {
      closing.lastIndex = from
      return closing.exec(source)?.index ?? source.length
    },
  ]
}

const SCRIPT_MARKS = /<!(?=--)|<\/script(?=[\s/>])/gi
const COMMENTED_SCRIPT_MARKS = /-->|<\/?script(?=[\s/>])/gi

/** After `<!--`, a script may write `<script></script>` without ending itself. */
function scriptEnd(source: string, from: number): number {
  let state: 'plain' | 'commented' | 'nested' = 'plain'
  for (let at = from; ; ) {
    const marks: RegExp = state === 'plain' ? SCRIPT_MARKS : COMMENTED_SCRIPT_MARKS
    marks.lastIndex = at
    const found = marks.exec(source)
    if (!found) return source.length
    const mark = found[0].slice(0, 2)
    if (mark === '</' && state !== 'nested') return found.index
    state = mark === '--' ? 'plain' : mark === '</' || mark === '<!' ? 'commented' : 'nested'
    at = marks.lastIndex
  }
}

/**
 * Where the content ends, for each HTML element that holds no markup. A browser with scripts counts `noscript` among
 * them: read as markup, `<noscript><iframe/>` swallows the page.
 */
export const TEXT_ENDS: ReadonlyMap<string, FindEnd> = new Map([
  ['script', scriptEnd],
  ['plaintext', (source) => source.length],
  ...'style noscript iframe xmp noembed noframes title textarea'.split(' ').map(closingTagOf),
])
