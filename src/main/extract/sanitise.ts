import { escapeAttribute, escapeText } from 'entities/escape'
import { imageAddress, isPixel } from '../page/images'
import type { Element } from '../page/nodes'
import { Page } from '../page/page'
import type { Branch, Piece } from '../page/span'
import { BLOCKS, TABLE_PARTS, tagSet, UNREAD, VOID } from '../page/tags'
import { withoutControls } from '../page/text'

const KEPT = tagSet(`p div h1 h2 h3 h4 h5 h6 blockquote pre ul ol li dl dt dd table caption thead tbody tfoot tr td th
  figure figcaption details summary br hr b strong i em u s del ins mark sub sup small code kbd q cite abbr ruby rt bdi`)
const KEPT_WHEN_EMPTY = tagSet('br hr td th')
const KEPT_ATTRIBUTES = Object.entries({
  colspan: /^\d+$/,
  rowspan: /^\d+$/,
  start: /^\d+$/,
  dir: /^(ltr|rtl|auto)$/i,
})
const LISTS = tagSet('ul ol dl')
const LIST_PARTS = tagSet('li dt dd')

interface Surroundings {
  inTable: boolean
  inList: boolean
  keepsSpace: boolean
}

function attributes(values: Record<string, string | null | undefined>): string {
  let written = ''
  for (const name in values) {
    const value = values[name]
    if (value) written += ` ${name}="${escapeAttribute(withoutControls(value))}"`
  }
  return written
}

/** Writes only tags and attributes that it knows to be harmless, with every address absolute. */
export function sanitise(page: Page, pieces: Piece[]): string {
  let lastImage: string | null = null

  function image(element: Element): string {
    const src = isPixel(element) ? null : imageAddress(page, element)
    // A lazy image is often followed by its twin for readers without scripts.
    if (!src || src === lastImage) return ''
    lastImage = src
    return `<img${attributes({ src, alt: element.attribs.alt, title: element.attribs.title })}>`
  }

  function player({ name, attribs, children }: Element): string {
    const sources = children.map((child) => (child.type === 'tag' && child.name === 'source' ? child.attribs.src : ''))
    const src = [attribs.src, ...sources].map((href) => href && page.webAddress(href)).find(Boolean)
    const poster = attribs.poster && page.webAddress(attribs.poster)
    return src ? `<${name} controls${attributes({ src, poster })}></${name}>` : ''
  }

  function embedLink({ attribs }: Element): string {
    const address = attribs['data-src'] ?? attribs.src
    const href = address && page.webAddress(address)
    return href ? `<a${attributes({ href })}>${escapeText(withoutControls(attribs.title ?? '') || href)}</a>` : ''
  }

  function fallbackImages({ innerStart, innerEnd }: Element): string {
    const { elements } = new Page(page.url, page.source.slice(innerStart, innerEnd)).tree
    return elements.map((each) => (each.name === 'img' ? image(each) : '')).join('')
  }

  function link({ attribs }: Element, inner: string): string {
    const href = /^\s*(mailto|tel):/i.test(attribs.href ?? '') ? attribs.href?.trim() : page.webAddress(attribs.href)
    return href && inner.trim() ? `<a${attributes({ href, title: attribs.title })}>${inner}</a>` : inner
  }

  function branch({ element, children }: Branch, around: Surroundings): string {
    const { name } = element
    if (name === 'img') return image(element)
    if (name === 'video' || name === 'audio') return player(element)
    if (name === 'iframe') return embedLink(element)
    if (name === 'noscript') return fallbackImages(element)
    if (UNREAD.has(name)) return ''
    const inner = write(children, {
      inTable: around.inTable || name === 'table',
      inList: around.inList || LISTS.has(name),
      keepsSpace: around.keepsSpace || name === 'pre',
    })
    if (name === 'a') return link(element, inner)
    const isStray = (TABLE_PARTS.has(name) && !around.inTable) || (LIST_PARTS.has(name) && !around.inList)
    const tag = KEPT.has(name) && !isStray ? name : BLOCKS.has(name) ? 'div' : null
    if (!tag || (!inner.trim() && !KEPT_WHEN_EMPTY.has(tag))) return inner
    const { attribs } = element
    const kept = KEPT_ATTRIBUTES.map(([each, valid]) =>
      attribs[each] && valid.test(attribs[each]) ? ` ${each}="${attribs[each]}"` : '',
    )
    const opening = `<${tag}${kept.join('')}>`
    return VOID.has(tag) ? opening : `${opening}${inner}</${tag}>`
  }

  function write(list: Piece[], around: Surroundings): string {
    let html = ''
    for (const piece of list) {
      if (!('text' in piece)) html += branch(piece, around)
      else {
        if (/\S/.test(piece.text)) lastImage = null
        const text = withoutControls(piece.text)
        html += escapeText(around.keepsSpace ? text : text.replace(/[ \t\n\r]{2,}|[\t\n\r]/g, ' '))
      }
    }
    return html
  }

  return write(unwrapped(pieces), { inTable: false, inList: false, keepsSpace: false }).trim()
}

/** The box that a rule named is not part of the content. */
function unwrapped(pieces: Piece[]): Piece[] {
  const [only, ...others] = pieces.filter((piece) => !('text' in piece) || piece.text.trim())
  if (!only || 'text' in only || others.length > 0 || only.element.attribs.dir) return pieces
  const { name } = only.element
  const isBox = BLOCKS.has(name) && (!KEPT.has(name) || name === 'div' || TABLE_PARTS.has(name) || LIST_PARTS.has(name))
  return isBox ? unwrapped(only.children) : pieces
}
