import { escapeUTF8 } from 'entities/escape'
import { rewriteCss } from './assets'
import { doctypeOf } from './doctype'
import { inertAttributes, isStylesheet } from './inert-attributes'
import { jsonPreview } from './json-preview'
import type { Element, PageNode, Parent } from './nodes'
import type { Page } from './page'
import { tagSet, VOID } from './tags'

export { rewriteCss } from './assets'
export { itemDocument } from './item-document'

const LEFT_OUT = tagSet(`script noscript template iframe frame frameset noframes fencedframe portal object embed noembed
  applet param track base meta animate animatecolor animatemotion animatetransform set discard handler listener`)
const PREFORMATTED = tagSet('plaintext xmp')
const PLAIN_NAME = /^[a-z][\w:.-]*$/
// Some pages stay hidden until a script says that they are ready.
const REVEAL = '<style>html,body{opacity:1!important;visibility:visible!important}body[hidden]{display:block}</style>'
const SOURCE_STYLE = `<style>:root{color-scheme:light dark}
pre{margin:12px;font:13px/1.5 ui-monospace,monospace;white-space:pre-wrap;overflow-wrap:anywhere}</style>`
/** XML with fewer was written without line breaks, but for those after its declarations. */
const FEWEST_LINES = 5
const ELEMENT_A_LINE = '<style>pre span{display:block}pre span span{margin-left:2ch}</style>'

/**
 * The page's tree as HTML that runs nothing and loads only from `assetPrefix`, each element stamped with its id.
 * No tag can open in any text, style or attribute that is written, so however a browser nests the result (in SVG, a
 * table or a textarea), it finds no tags but those written here.
 */
export function previewOf(page: Page, assetPrefix: string): string {
  const laidOut = jsonPreview(page.source)
  if (laidOut) return laidOut
  if (page.kind !== 'html') return sourcePreview(page)
  // Its exact words choose between quirks and standards mode.
  const parts = [doctypeOf(page.source)]

  function write(node: PageNode): void {
    if (node.type === 'text') parts.push(escapeUTF8(node.data))
    if (node.type !== 'tag' || LEFT_OUT.has(node.name) || (node.name === 'link' && !isStylesheet(node))) return
    const name = PREFORMATTED.has(node.name) ? 'pre' : PLAIN_NAME.test(node.name) ? node.name : 'span'
    const attributes = inertAttributes(page, node, assetPrefix).map(([key, value]) => ` ${key}="${escapeUTF8(value)}"`)
    parts.push(`<${name}${attributes.join('')}${VOID.has(name) ? '/' : ''}>`)
    if (name === 'style') parts.push(withoutTags(rewriteCss(ownText(node), page.baseUrl, assetPrefix)))
    else node.children.forEach(write)
    if (name === 'head') parts.push(REVEAL)
    if (!VOID.has(name)) parts.push(`</${name}>`)
  }

  page.tree.root.children.forEach(write)
  return parts.join('')
}

const ownText = ({ children }: Element): string =>
  children.map((node) => (node.type === 'text' ? node.data : '')).join('')

/** The same CSS with no `<` that could open a tag: in a media query it gets a space, and in a string an escape. */
const withoutTags = (css: string): string =>
  css
    .replaceAll('<!--', ' ')
    .replace(/<(?=(?:width|height|inline-size)\b)/g, '< ')
    .replace(/<(?=[a-z/!?]|$)/gi, '\\3c ')

/** XML, text and JSON that cannot be laid out show as their source, with a stamped span around each element. */
function sourcePreview({ source, tree, kind }: Page): string {
  const parts: string[] = []
  let written = 0
  const copyUpTo = (offset: number) => {
    parts.push(escapeUTF8(source.slice(written, offset)))
    written = offset
  }

  function write(parent: Parent): void {
    for (const node of parent.children) {
      if (node.type !== 'tag') continue
      copyUpTo(node.start)
      parts.push(`<span data-fw="${node.id}">`)
      write(node)
      parts.push('</span>')
    }
    copyUpTo(parent.end)
  }

  write(tree.root)
  const isRunOn = kind === 'xml' && source.trim().split('\n', FEWEST_LINES).length < FEWEST_LINES
  return `<!doctype html>${SOURCE_STYLE}${isRunOn ? ELEMENT_A_LINE : ''}<pre>\n${parts.join('')}</pre>`
}
