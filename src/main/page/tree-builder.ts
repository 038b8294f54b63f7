import { LIMITS } from '../../shared/limits'
import type { Comment, Element, PageNode, Parent, Root, Text, Tree } from './nodes'
import { BLOCKS, ENDS_PARAGRAPH, HEADINGS, TABLE_PARTS, tagSet, VOID } from './tags'

const IN_HEAD = tagSet('base link meta title script style noscript template')
const FOREIGN = tagSet('svg math')
const HTML_IN_FOREIGN = tagSet('foreignobject desc title')
/** A tag inside one of these cannot close what is outside it. */
const FENCES = tagSet('td th caption table template object')
const TABLE_FENCES = tagSet('table template')
const LIST_FENCES = new Set([...BLOCKS].filter((name) => !['address', 'div', 'p'].includes(name)))
const SECTIONS = tagSet('thead tbody tfoot')
const ROW_HOLDERS = tagSet('table thead tbody tfoot')
const CELL_HOLDERS = tagSet('table thead tbody tfoot tr')
const TERMS = tagSet('dd dt')
const ENDED_BY_THEIR_LIKE = tagSet('option rt rp td th')

/**
 * Builds the tree that a browser would, as far as selectors copied from one can tell: html, head, body, tbody and tr
 * are implied, and open tags end as the standard says. Nodes are never moved, so that offsets stay in order.
 */
export class TreeBuilder {
  private readonly root: Root
  private readonly elements: Element[] = []
  private readonly open: Element[] = []
  private readonly openCounts = new Map<string, number>()
  /** Inline elements whose closing tag came while a block inside them was still open. */
  private readonly overdue = new Set<Element>()
  /** Closing tags still to come for elements that the depth limit ended early. */
  private readonly flattened = new Map<string, number>()
  private html: Element | undefined
  private body: Element | undefined

  constructor(
    length: number,
    private readonly isXml: boolean,
  ) {
    this.root = { type: 'root', parent: null, prev: null, next: null, start: 0, end: length, children: [] }
  }

  get current(): Element | undefined {
    return this.open[this.open.length - 1]
  }

  get isInForeignContent(): boolean {
    return (this.isOpen('svg') || this.isOpen('math')) && !!this.find(FOREIGN, HTML_IN_FOREIGN)
  }

  openTag(name: string, attribs: Record<string, string>, start: number, end: number, closesItself: boolean): void {
    if (!this.isXml) {
      if (this.opensFrame(name, attribs, start, end)) return
      if (!this.body && !IN_HEAD.has(name) && !this.isOpen('template')) this.openBody({}, start, start)
      else if (!this.html) this.openHead({}, start, start)
      this.closeImplied(name, start)
    }
    this.push(name, attribs, start, end)
    const isEmpty = this.isXml ? closesItself : VOID.has(name) || (closesItself && this.isInForeignTag(name))
    if (isEmpty) this.pop(end, end)
  }

  closeTag(name: string, start: number, end: number): void {
    const owed = this.flattened.get(name)
    if (owed && this.current?.name !== name) this.flattened.set(name, owed - 1)
    else if (this.isXml) this.closeThrough(this.findNamed(name), start, end)
    else if (name === 'br') this.openTag(name, {}, start, end, false)
    // What follows these still belongs inside them.
    else if (name !== 'body' && name !== 'html' && name !== 'head') this.closeHtmlTag(name, start, end)
  }

  text(data: string, start: number, end: number): void {
    const isOutsideBody = !this.isXml && !this.body && ['html', 'head'].includes(this.current?.name ?? 'html')
    if (isOutsideBody && data.trim()) this.openBody({}, start, start)
    this.append({ type: 'text', parent: null, prev: null, next: null, start, end, data } satisfies Text)
  }

  comment(data: string, start: number, end: number): void {
    this.append({ type: 'comment', parent: null, prev: null, next: null, start, end, data } satisfies Comment)
  }

  finish(): Tree {
    const { end } = this.root
    if (!this.isXml && !this.body) this.openBody({}, end, end)
    while (this.current) this.pop(end, end)
    return { root: this.root, elements: this.elements }
  }

  private isInForeignTag(name: string): boolean {
    return FOREIGN.has(name) || this.isOpen('svg') || this.isOpen('math')
  }

  /** There is one html, one head and one body; a repeated tag only adds its attributes. */
  private opensFrame(name: string, attribs: Record<string, string>, start: number, end: number): boolean {
    if (name !== 'html' && name !== 'head' && name !== 'body') return false
    const known = name === 'body' ? this.body : this.html
    if (known && name !== 'head') known.attribs = { ...attribs, ...known.attribs }
    else if (name === 'body') this.openBody(attribs, start, end)
    else if (name === 'html') {
      this.html = this.push(name, attribs, start, end)
      this.push('head', {}, end, end)
    } else if (!known) this.openHead(attribs, start, end)
    return true
  }

  private openHead(attribs: Record<string, string>, start: number, end: number): void {
    this.html = this.push('html', {}, start, start)
    this.push('head', attribs, start, end)
  }

  private openBody(attribs: Record<string, string>, start: number, end: number): void {
    if (!this.html) this.openHead({}, start, start)
    while (this.open.length > 1) this.pop(start, start)
    this.body = this.push('body', attribs, start, end)
  }

  private closeImplied(name: string, at: number): void {
    if (name === 'li' && this.isOpen(name)) this.closeThrough(this.findNamed(name, LIST_FENCES), at, at)
    else if (TERMS.has(name)) this.closeThrough(this.find(TERMS, LIST_FENCES), at, at)
    else if (name === 'a') this.closeInline(name, at, at)
    else if (TABLE_PARTS.has(name) && this.isOpen('table')) this.enterTable(name, at)
    else if (ENDED_BY_THEIR_LIKE.has(name) && this.current?.name === name) this.pop(at, at)
    if (!ENDS_PARAGRAPH.has(name)) return
    this.closeThrough(this.findNamed('p', FENCES), at, at)
    if (HEADINGS.has(name) && HEADINGS.has(this.current?.name ?? '')) this.pop(at, at)
  }

  private enterTable(name: string, at: number): void {
    const isCell = name === 'td' || name === 'th'
    const holder = this.find(isCell ? CELL_HOLDERS : name === 'tr' ? ROW_HOLDERS : TABLE_FENCES)
    while (holder && this.current !== holder) this.pop(at, at)
    if ((isCell || name === 'tr') && this.current?.name === 'table') this.push('tbody', {}, at, at)
    if (isCell && SECTIONS.has(this.current?.name ?? '')) this.push('tr', {}, at, at)
  }

  private closeHtmlTag(name: string, start: number, end: number): void {
    if (HEADINGS.has(name)) this.closeThrough(this.find(HEADINGS, FENCES), start, end)
    else if (name === 'table' || name === 'template') this.closeThrough(this.findNamed(name), start, end)
    else if (TABLE_PARTS.has(name)) this.closeThrough(this.findNamed(name, TABLE_FENCES), start, end)
    else if (name === 'li') this.closeThrough(this.findNamed(name, LIST_FENCES), start, end)
    else if (BLOCKS.has(name) && name !== 'form') this.closeThrough(this.findNamed(name, FENCES), start, end)
    else if (FOREIGN.has(name) || name === 'button') this.closeThrough(this.findNamed(name, FENCES), start, end)
    else this.closeInline(name, start, end)
  }

  private closeInline(name: string, start: number, end: number): void {
    const element = this.findNamed(name, FENCES)
    if (element && this.findNamed(name, BLOCKS) !== element) this.overdue.add(element)
    else this.closeThrough(element, start, end)
  }

  private closeThrough(element: Element | undefined, start: number, end: number): void {
    if (!element) return
    while (this.current !== element) this.pop(start, start)
    this.pop(start, end)
    while (this.current && this.overdue.has(this.current)) this.pop(end, end)
  }

  private isOpen(name: string): boolean {
    return !!this.openCounts.get(name)
  }

  private findNamed(name: string, fences?: ReadonlySet<string>): Element | undefined {
    return this.isOpen(name) ? this.find({ has: (each) => each === name }, fences) : undefined
  }

  private find(names: { has(name: string): boolean }, fences?: ReadonlySet<string>): Element | undefined {
    const found = this.open.findLast(({ name }) => names.has(name) || fences?.has(name))
    return found && names.has(found.name) ? found : undefined
  }

  private push(name: string, attribs: Record<string, string>, start: number, end: number): Element {
    if (this.current && this.open.length >= LIMITS.treeDepth) {
      this.flattened.set(this.current.name, (this.flattened.get(this.current.name) ?? 0) + 1)
      this.pop(start, start)
    }
    const element: Element = {
      type: 'tag',
      parent: null,
      prev: null,
      next: null,
      start,
      end,
      id: this.elements.length,
      name,
      attribs,
      children: [],
      innerStart: end,
      innerEnd: end,
    }
    this.append(element)
    this.elements.push(element)
    this.open.push(element)
    this.openCounts.set(name, (this.openCounts.get(name) ?? 0) + 1)
    return element
  }

  private pop(innerEnd: number, end: number): void {
    const element = this.open.pop()
    if (!element) return
    element.innerEnd = innerEnd
    element.end = end
    this.openCounts.set(element.name, (this.openCounts.get(element.name) ?? 1) - 1)
  }

  private append(node: PageNode): void {
    const parent: Parent = this.current ?? this.root
    const previous = parent.children[parent.children.length - 1]
    node.parent = parent
    if (previous) {
      previous.next = node
      node.prev = previous
    }
    parent.children.push(node)
  }
}
