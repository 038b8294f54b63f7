import type { Element, PageNode } from './nodes'
import type { Page } from './page'
import { BLOCKS, HEADINGS, tagSet, UNREAD } from './tags'
import { oneLine, withoutControls } from './text'
import { layOut, type Paragraph } from './text-layout'

const MARGIN = 3
const MAX_INDENT = 36
const LISTS = tagSet('ul ol menu dir')
const INDENTED = tagSet('blockquote dd')
const PREFORMATTED = tagSet('pre xmp plaintext')
const SPACED = new Set([...HEADINGS, ...LISTS, ...PREFORMATTED, ...tagSet('p blockquote dl table figure hr article')])
const FRAMES = tagSet('frame iframe')

/** The page as Lynx shows it, with `[n]` before each link and the addresses at the end. */
export function textViewOf(page: Page): { text: string; links: string[] } {
  if (page.kind !== 'html') return { text: page.source, links: [] }
  const reader = new Reader(page)
  const text = layOut(reader.read())
  const { links } = reader
  const references = links.map((link, index) => `${String(index + 1).padStart(4)}. ${link}`).join('\n')
  return { text: links.length > 0 ? `${text}\n\nReferences\n\n${references}` : text, links }
}

interface Setting {
  kind: Paragraph['kind']
  indent: number
  /** The enclosing list: the next item's number, or null for bullets. */
  list?: { next: number | null }
}

/** Turns the tree into paragraphs, in one pass. */
class Reader {
  readonly links: string[] = []
  private readonly paragraphs: Paragraph[] = []
  private setting: Setting = { kind: 'prose', indent: MARGIN }
  private text = ''
  /** A link's number and an item's marker wait for the first words, which may be several blocks further in. */
  private linkNumbers = ''
  private marker = ''
  private wantsGap = false

  constructor(private readonly page: Page) {}

  read(): Paragraph[] {
    for (const node of this.page.tree.root.children) this.visit(node)
    return this.paragraphs
  }

  private visit(node: PageNode): void {
    if (node.type === 'text') this.write(node.data)
    else if (node.type === 'tag') this.visitElement(node)
  }

  private visitElement(element: Element): void {
    const { name, attribs } = element
    if (FRAMES.has(name)) this.visitFrame(element)
    else if (UNREAD.has(name) && name !== 'button') return
    else if (name === 'img') this.write(attribs.alt ? ` ${attribs.alt} ` : '')
    else if (name === 'br') this.breakLine()
    else if (name === 'a' || name === 'area') this.visitLink(element)
    else if (name === 'tr') this.visitRow(element)
    else if (BLOCKS.has(name) || PREFORMATTED.has(name)) this.visitBlock(element)
    else for (const child of element.children) this.visit(child)
  }

  private visitFrame({ attribs }: Element): void {
    const address = attribs.src?.trim() && this.page.webAddress(attribs.src)
    if (address) this.write(` [${this.links.push(address)}]Frame: ${attribs.title ?? attribs.name ?? ''} `)
  }

  private visitLink({ attribs, children }: Element): void {
    const address = this.page.webAddress(attribs.href)
    if (address) this.linkNumbers += `[${this.links.push(address)}]`
    for (const child of children) this.visit(child)
    if (this.linkNumbers) this.write(`${attribs['aria-label'] ?? attribs.title ?? attribs.alt ?? ''} `, true)
  }

  private visitBlock(element: Element): void {
    const outer = this.setting
    const isSpaced = SPACED.has(element.name) && (!outer.list || element.name === 'table')
    this.endParagraph()
    this.wantsGap ||= isSpaced
    this.setting = settingIn(element, outer)
    if (element.name === 'li') this.marker = typeof outer.list?.next === 'number' ? `${outer.list.next++}. ` : '* '
    if (element.name === 'hr') this.add('rule', '')
    for (const child of element.children) this.visit(child)
    this.endParagraph()
    if (element.name === 'li') this.marker = ''
    this.setting = outer
    this.wantsGap ||= isSpaced
  }

  /** A row of short cells becomes one line. A row that lays out the page is left as the paragraphs that it holds. */
  private visitRow({ children }: Element): void {
    this.endParagraph()
    const first = this.paragraphs.length
    const cells: string[] = []
    let isData = true
    for (const child of children) {
      const before = this.paragraphs.length
      this.visit(child)
      this.endParagraph()
      const paragraph = this.paragraphs[before]
      isData &&= !paragraph || (paragraph.kind === 'prose' && this.paragraphs.length === before + 1)
      if (paragraph || (child.type === 'tag' && /^t[dh]$/.test(child.name))) cells.push(paragraph?.text ?? '')
    }
    const lead = this.paragraphs[first]
    if (isData && lead) this.paragraphs.splice(first, cells.length, { ...lead, kind: 'row', cells })
  }

  private write(text: string, endsLink = false): void {
    const wordsAt = this.linkNumbers && !endsLink ? text.search(/\S/) : 0
    if (wordsAt < 0) this.text += text
    else {
      this.text += text.slice(0, wordsAt) + this.linkNumbers + text.slice(wordsAt)
      this.linkNumbers = ''
    }
  }

  private breakLine(): void {
    if (this.setting.kind === 'preformatted') this.text += '\n'
    else if (!this.endParagraph()) this.wantsGap = true
  }

  /** False if there was nothing in it. */
  private endParagraph(): boolean {
    const { kind } = this.setting
    const text = kind === 'preformatted' ? withoutControls(this.text).replace(/^\n+/, '').trimEnd() : oneLine(this.text)
    this.text = ''
    if (text) this.add(kind, text)
    return text !== ''
  }

  private add(kind: Paragraph['kind'], text: string): void {
    this.paragraphs.push({ kind, text, indent: this.setting.indent, marker: this.marker, followsGap: this.wantsGap })
    this.marker = ''
    this.wantsGap = false
  }
}

function settingIn({ name, attribs }: Element, outer: Setting): Setting {
  const indent = Math.min(outer.indent + 4, MAX_INDENT)
  if (LISTS.has(name)) {
    return { ...outer, indent, list: { next: name === 'ol' ? Number.parseInt(attribs.start ?? '', 10) || 1 : null } }
  }
  if (INDENTED.has(name)) return { ...outer, indent }
  if (PREFORMATTED.has(name)) return { ...outer, kind: 'preformatted' }
  // As in Lynx, a heading stands out by starting in the margin.
  return HEADINGS.has(name) ? { ...outer, kind: 'heading', indent: outer.indent === MARGIN ? 0 : outer.indent } : outer
}
