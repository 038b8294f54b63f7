import type { PageViews, TagEntry, TagListName } from '../../shared/api'
import { imageAddress } from './images'
import type { Element, PageNode } from './nodes'
import type { Page } from './page'
import { selectorsOf } from './selectors'
import { BLOCKS, HEADINGS, RAW_TEXT, tagSet } from './tags'
import { oneLine } from './text'

const TEXT_LENGTH = 200
const EMPHASIS = tagSet('b strong i em u mark')
const SECTIONS = tagSet('thead tbody tfoot')

function listOf({ name, attribs }: Element): TagListName | undefined {
  if (HEADINGS.has(name)) return 'headings'
  if (EMPHASIS.has(name)) return 'emphasis'
  if (name === 'a' || name === 'area') return 'href' in attribs ? 'links' : undefined
  return name === 'img' ? 'images' : name === 'meta' ? 'meta' : name === 'table' ? 'tables' : undefined
}

export function tagListsOf(page: Page): PageViews['tags'] {
  const lists: PageViews['tags'] = { headings: [], links: [], emphasis: [], images: [], meta: [], tables: [] }
  const selectorOf = selectorsOf(page.tree)
  for (const { element, list, text } of listedElements(page)) {
    const facts = factsOf(page, element, list, text)
    if (!facts) continue
    const place = { range: [element.start, element.end], nodes: [element.id] } satisfies Partial<TagEntry>
    lists[list].push({
      ...place,
      tag: element.name,
      ...facts,
      text: shorten(facts.text),
      selector: selectorOf(element),
    })
  }
  return lists
}

function shorten(text: string): string {
  const line = oneLine(text)
  return line.length > TEXT_LENGTH ? `${oneLine(line.slice(0, TEXT_LENGTH - 1))}…` : line
}

/** The page's text is gathered once and each element gets a slice of it, so nesting costs nothing. */
function listedElements(page: Page): { element: Element; list: TagListName; text: string }[] {
  const found: { element: Element; list: TagListName; from: number; to: number }[] = []
  const parts: string[] = []
  let length = 0

  function write(text: string): void {
    const spaced = text.replace(/\s{2,}|[^\S ]/g, ' ')
    const part = parts.at(-1)?.endsWith(' ') ? spaced.trimStart() : spaced
    if (part) parts.push(part)
    length += part.length
  }

  function visit(node: PageNode): void {
    if (node.type === 'text') write(node.data)
    if (node.type !== 'tag' || node.name === 'template' || RAW_TEXT.has(node.name)) return
    const list = listOf(node)
    const entry = list && { element: node, list, from: length, to: length }
    const edge = BLOCKS.has(node.name) || node.name === 'br' ? ' ' : ''
    if (entry) found.push(entry)
    write(edge)
    node.children.forEach(visit)
    write(edge)
    if (entry) entry.to = Math.min(length, entry.from + 2 * TEXT_LENGTH)
  }

  page.tree.root.children.forEach(visit)
  const text = parts.join('')
  return found.map(({ element, list, from, to }) => ({ element, list, text: text.slice(from, to).trim() }))
}

/** Null for what is not worth a line: an icon's empty `<i>`, or a link that leads to no page. */
function factsOf(page: Page, element: Element, list: TagListName, text: string) {
  const { attribs } = element
  if (list === 'emphasis') return text ? { text } : null
  if (list === 'tables') return { text, detail: sizeOf(element) }
  if (list === 'meta') {
    const detail = attribs.property ?? attribs.name ?? attribs.itemprop ?? attribs['http-equiv']
    return { text: attribs.content ?? attribs.charset ?? '', detail: detail ?? (attribs.charset ? 'charset' : '') }
  }
  const label = text || labelOf(element) || childrenOf(element).map(labelOf).find(Boolean) || ''
  if (list === 'headings') return { text: label }
  const url = list === 'images' ? imageAddress(page, element) : page.webAddress(attribs.href)
  return url ? { text: label, url } : null
}

const labelOf = ({ attribs }: Element) => attribs.alt || attribs['aria-label'] || attribs.title
const childrenOf = ({ children }: Element): Element[] => children.filter((node) => node.type === 'tag')

function sizeOf(table: Element): string {
  const rows = childrenOf(table)
    .flatMap((child) => (SECTIONS.has(child.name) ? childrenOf(child) : child))
    .filter(({ name }) => name === 'tr')
  const cellsIn = (row: Element) => childrenOf(row).filter(({ name }) => name === 'td' || name === 'th').length
  return `${rows.length} × ${rows.reduce((most, row) => Math.max(most, cellsIn(row)), 0)}`
}
