import type { Element, Tree } from './nodes'
import { BLOCKS, ENDS_PARAGRAPH, HEADINGS, TABLE_PARTS, tagSet, VOID } from './tags'
import { type Attributes, TreeBuilder } from './tree-builder'

const IN_HEAD = tagSet('base basefont link meta title script style noscript noframes template')
const FORMATTING = tagSet('a b big code em font i nobr s small strike strong tt u')
const FOREIGN = tagSet('svg math')
const HTML_IN_FOREIGN = tagSet('foreignobject desc title mi mo mn ms mtext')
const ENDS_FOREIGN = tagSet(`b big blockquote br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 hr i img li menu
  meta nobr ol p pre ruby s small span strike strong sub sup table tt u ul var`)
/** A tag inside one of these cannot close what is outside it. */
const FENCES = tagSet('td th caption table template object marquee foreignobject')
const PARAGRAPH_FENCES = new Set([...FENCES, 'button'])
const LIST_FENCES = new Set([...FENCES, 'ul', 'ol'])
const INLINE_FENCES = new Set([...BLOCKS, ...PARAGRAPH_FENCES, 'select'])
const ITEM_FENCES = new Set([...INLINE_FENCES].filter((name) => !['address', 'div', 'p'].includes(name)))
const TABLE_FENCES = tagSet('table template')
const ROW_HOLDERS = tagSet('table template thead tbody tfoot')
const CELL_HOLDERS = new Set([...ROW_HOLDERS, 'tr'])
const SECTIONS = tagSet('thead tbody tfoot')
const TERMS = tagSet('dd dt')
const RUBY_NOTES = tagSet('rt rp')
const ENDS_OTHERS = new Set([...ENDS_PARAGRAPH, ...RUBY_NOTES, ...tagSet('a nobr button option optgroup')])
const SOUGHT = [
  ...[FENCES, PARAGRAPH_FENCES, LIST_FENCES, INLINE_FENCES, ITEM_FENCES, TABLE_FENCES],
  ...[ROW_HOLDERS, CELL_HOLDERS, TERMS, HEADINGS, FOREIGN, HTML_IN_FOREIGN],
]

/**
 * Builds the tree that a browser would, as far as that needs no node moved or copied: html, head, body, tbody and tr
 * are implied, and open tags end as the standard says. Stray content stays in its table, and a formatting element
 * that overlaps a block is not split in two.
 */
export class HtmlTreeBuilder extends TreeBuilder {
  /** Elements whose closing tag came while a block inside them was still open. */
  private readonly overdue = new Set<Element>()
  private html: Element | undefined
  private head: Element | undefined
  private body: Element | undefined
  /** The head stays open until the body starts, in case more belongs in it. */
  private headClosingTag: { start: number; end: number } | undefined
  private isInForm = false

  constructor(
    length: number,
    private readonly hasQuirks = false,
  ) {
    super(length, SOUGHT)
  }

  override get isInXml(): boolean {
    return !!this.open.find(FOREIGN, HTML_IN_FOREIGN)
  }

  override openTag(written: string, attribs: Attributes, start: number, end: number, closesItself: boolean): void {
    while (ENDS_FOREIGN.has(written) && this.isInXml) this.pop(start, start)
    if (this.isInXml) super.openTag(written, attribs, start, end, closesItself)
    else if (written === 'html' || written === 'head' || written === 'body')
      this.openFrame(written, attribs, start, end)
    else this.openElement(written === 'image' ? 'img' : written, attribs, start, end, closesItself)
  }

  override text(data: string, start: number, end: number): void {
    const isOutsideBody = !this.body && [undefined, this.html, this.head].includes(this.current)
    if (isOutsideBody && /[^ \t\n\f\r]/.test(data)) this.openFrame('body', {}, start, start)
    super.text(data, start, end)
  }

  override finish(): Tree {
    this.openFrame('body', {}, this.root.end, this.root.end)
    return super.finish()
  }

  protected override close(name: string, start: number, end: number): void {
    if (name === 'head') this.headClosingTag ??= { start, end }
    // What follows these still belongs inside them.
    if (name === 'html' || name === 'head' || name === 'body') return
    if (name === 'form') this.isInForm = false
    // Nearly every closing tag is that of the current element.
    const element = this.current?.name === name ? this.current : this.closedBy(name)
    if (element) this.closeThrough(element, start, end)
    else if (FORMATTING.has(name) || name === 'form') this.closeLater(name)
    else if (name === 'br') this.openTag(name, {}, start, end, false)
    else if (name === 'p' && this.body) super.openTag(name, {}, start, end, true)
  }

  protected override closeThrough(element: Element | undefined, start: number, end: number): void {
    super.closeThrough(element, start, end)
    while (element && this.overdue.size > 0 && this.current && this.overdue.delete(this.current)) this.pop(end, end)
  }

  /** There is one html, one head and one body; a repeated tag only adds its attributes. */
  private openFrame(name: 'html' | 'head' | 'body', attribs: Attributes, start: number, end: number): void {
    const known = this[name]
    if (known) {
      for (const [key, value] of Object.entries(attribs)) {
        if (!Object.hasOwn(known.attribs, key)) known.attribs[key] = value
      }
      return
    }
    if (name !== 'html') this.openFrame(name === 'body' ? 'head' : 'html', {}, start, start)
    if (name === 'body') this.closeHead(start)
    this[name] = this.push(name, attribs, start, end)
  }

  private closeHead(at: number): void {
    const { head, headClosingTag: tag } = this
    if (!head) return
    this.closeInside(head, at)
    // Only spaces and comments may follow its closing tag; they are dropped, so that the head can end there.
    const endsAtTag = tag && tag.start >= (head.children.findLast(({ type }) => type === 'tag')?.end ?? head.innerStart)
    if (endsAtTag) head.children = head.children.filter(({ end }) => end <= tag.start)
    const last = head.children.at(-1)
    if (last) last.next = null
    this.pop(endsAtTag ? tag.start : at, endsAtTag ? tag.end : at)
  }

  private openElement(name: string, attribs: Attributes, start: number, end: number, closesItself: boolean): void {
    if (!this.body) this.openFrame(IN_HEAD.has(name) || this.open.find('template') ? 'head' : 'body', {}, start, start)
    if (TABLE_PARTS.has(name) || name === 'col') {
      if (!this.enterTable(name, start)) return
    } else if (name === 'form' && this.isInForm) return
    else if (ENDS_OTHERS.has(name)) this.closeImplied(name, start)
    this.isInForm ||= name === 'form'
    const isFormInTable = name === 'form' && CELL_HOLDERS.has(this.current?.name ?? '') && !this.open.find('template')
    super.openTag(name, attribs, start, end, VOID.has(name) || isFormInTable || (closesItself && FOREIGN.has(name)))
  }

  private closeImplied(name: string, at: number): void {
    const close = (element: Element | undefined) => this.closeThrough(element, at, at)
    if (name === 'li' || TERMS.has(name)) close(this.open.find(name === 'li' ? name : TERMS, ITEM_FENCES))
    else if (name === 'a' || name === 'nobr' || name === 'button') this.close(name, at, at)
    else if (name === 'option' || name === 'optgroup') close(this.closedBy(name) ?? this.closedBy('option'))
    else if (RUBY_NOTES.has(name) && RUBY_NOTES.has(this.current?.name ?? '')) close(this.current)
    else if (name === 'table' && this.open.find(FENCES)?.name === 'table') close(this.open.find('table'))
    if (ENDS_PARAGRAPH.has(name) && !(name === 'table' && this.hasQuirks)) close(this.closedBy('p'))
    if (HEADINGS.has(name) && HEADINGS.has(this.current?.name ?? '')) close(this.current)
  }

  /** False outside a table, where a browser ignores the tag. */
  private enterTable(name: string, at: number): boolean {
    if (name === 'col' && this.current?.name === 'colgroup') return true
    const isCell = name === 'td' || name === 'th'
    const holder = this.open.find(isCell ? CELL_HOLDERS : name === 'tr' ? ROW_HOLDERS : TABLE_FENCES)
    if (!holder) return false
    this.closeInside(holder, at)
    if (holder.name === 'table' && name === 'col') this.push('colgroup', {}, at, at)
    if (holder.name === 'table' && (isCell || name === 'tr')) this.push('tbody', {}, at, at)
    if (isCell && SECTIONS.has(this.current?.name ?? '')) this.push('tr', {}, at, at)
    return true
  }

  /** The element that a closing tag would end here. */
  private closedBy(name: string): Element | undefined {
    if (HEADINGS.has(name)) return this.open.find(HEADINGS, FENCES)
    if (name === 'template') return this.open.find(name)
    if (name === 'table' || TABLE_PARTS.has(name)) return this.open.find(name, TABLE_FENCES)
    if (name === 'li') return this.open.find(name, LIST_FENCES)
    if (name === 'p') return this.open.find(name, PARAGRAPH_FENCES)
    const endsBlocks = (INLINE_FENCES.has(name) && name !== 'form') || FOREIGN.has(name)
    return this.open.find(name, endsBlocks ? FENCES : INLINE_FENCES)
  }

  private closeLater(name: string): void {
    const element = this.open.find(name, FENCES)
    if (element) this.overdue.add(element)
  }
}
