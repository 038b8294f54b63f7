import { escapeRegex } from '../../../shared/regex'
import type { Rule, RuleObject } from '../../../shared/source/types'
import { isLink } from '../../extract/main-link'
import { closest, type Element, type PageNode, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { selectAll, selectOne } from '../../page/select'
import { elementsIn, holds, spanOf, wholePage } from '../../page/span'
import { tagSet } from '../../page/tags'
import { fold, lineOf } from '../../page/text'
import { quoted, selectorOfMost, selectorsFor, stableNamesOf, tagOf } from '../rules/selector'
import type { Part } from './align'
import { isConstant, lengthsOf, type Template } from './template'

export interface FieldCandidate {
  name: string
  rule: Rule
}

const SURROUNDINGS = tagSet('nav aside form')
const MOST_CANDIDATES = 24
const MOST_VALUE_LENGTH = 300
const MOST_RECORD_FIELDS = 5
const LABEL = /^(\p{L}[\p{L}\p{M} '’-]{0,28})\s?([:：]\s*(.*))?$/u

const fieldName = (label: string) => fold(label.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')).replaceAll(' ', '_')
const nameOf = (element: Element) => fieldName(element.attribs.itemprop ?? stableNamesOf(element)[0] ?? '')

function neighbour(element: Element, side: 'prev' | 'next'): PageNode | null {
  let node = element[side]
  while (node && (node.type === 'comment' || (node.type === 'text' && !node.data.trim()))) node = node[side]
  return node
}

class FieldFinder {
  readonly candidates: FieldCandidate[] = []

  constructor(
    private readonly template: Template,
    /** The page on which fields are sought; the others only confirm them. */
    private readonly page: Page,
    private readonly taken: Element[],
  ) {}

  private changing(element: Element): number {
    return lengthsOf(this.template, this.page, element).changing
  }

  private shortLine(element: Element): string {
    const { constant, changing } = lengthsOf(this.template, this.page, element)
    return constant + changing <= MOST_VALUE_LENGTH ? lineOf(this.page, spanOf(element)) : ''
  }

  /** The constant words just before an element, as in `<dt>Price</dt><dd>`. */
  private labelOf(element: Element): { element: Element; words: string } | undefined {
    const before = neighbour(element, 'prev')
    if (before?.type !== 'tag' || !isConstant(this.template, this.page, before)) return undefined
    const [, words, colon, rest] = LABEL.exec(this.shortLine(before)) ?? []
    const isLabel = !rest && (colon || /^(?:dt|th|td|label|h\d)$/.test(before.name))
    return words && isLabel ? { element: before, words: words.trim() } : undefined
  }

  /** Links with a headline's worth of words lead to other stories, and say nothing of this one. */
  private leadsAway(element: Element): boolean {
    const links = [closest(element, isLink) ?? [], elementsIn(this.page, spanOf(element)).filter(isLink)].flat()
    const headlines = links.filter((link) => this.shortLine(link).split(' ').length > 3)
    return headlines.reduce((sum, link) => sum + this.changing(link), 0) > this.changing(element) / 3
  }

  private labelled(element: Element): FieldCandidate | undefined {
    const line = this.shortLine(element)
    const label = line && this.labelOf(element)
    if (label) {
      const css = `${tagOf(label.element)}:contains(${quoted(label.words)}) + ${tagOf(element)}`
      if (selectOne(this.page, css, wholePage(this.page)) === element)
        return { name: fieldName(label.words), rule: css }
    }
    const [, words = '', , value] = LABEL.exec(line) ?? []
    const isInnermost = !element.children.some((child) => child.type === 'tag' && this.shortLine(child) === line)
    if (!value || !isInnermost || neighbour(element, 'prev')?.type === 'text') return undefined
    const rule = {
      css: stableNamesOf(element)[0] ?? tagOf(element),
      regex: `^${escapeRegex(words.trim())} ?[:：] ?(.+)`,
    }
    return { name: fieldName(words), rule }
  }

  /** The innermost elements of a record that hold its changing text. */
  private valuesIn(record: Element): Element[] {
    const hasOwnText = ({ children }: Element) =>
      children.some(
        (node) => node.type === 'text' && /[\p{L}\p{N}]/u.test(node.data) && !this.template.constantTexts.has(node),
      )
    const values: Element[] = []
    for (const element of [record, ...elementsIn(this.page, spanOf(record))]) {
      const last = values.at(-1)
      if (this.changing(element) > 0 && hasOwnText(element) && !(last && holds(last, element))) values.push(element)
    }
    return values
  }

  private repeated(records: Element[], first: Element): FieldCandidate | undefined {
    const list = parentElement(first)
    const name = list && (fieldName(this.labelOf(list)?.words ?? '') || nameOf(list) || nameOf(first))
    const css = selectorsFor(first).find((selector) => {
      const found = selectAll(this.page, selector, wholePage(this.page))
      return found.length === records.length && found.every((element, at) => element === records[at])
    })
    const values = this.valuesIn(first)
    if (!name || !css || values.length > MOST_RECORD_FIELDS) return undefined
    if (values.length === 1) return { name, rule: { css, all: true } }
    const fields = values.flatMap((value) => {
      const selector = stableNamesOf(value)[0] ?? tagOf(value)
      return selectOne(this.page, selector, spanOf(first)) === value ? [[nameOf(value) || value.name, selector]] : []
    })
    const rule: RuleObject = { each: css, fields: Object.fromEntries(fields) }
    return fields.length > 0 ? { name, rule } : undefined
  }

  private named({ occurrences }: Part, element: Element): FieldCandidate | undefined {
    const name = nameOf(element)
    if (!name || !this.shortLine(element) || this.valuesIn(element).length !== 1) return undefined
    if (elementsIn(this.page, spanOf(element)).some((inner) => nameOf(inner) && this.changing(inner) > 0))
      return undefined
    const wanted = this.template.pages.map((_, at) => occurrences.find(({ pageAt }) => pageAt === at)?.node)
    const css = selectorOfMost(
      this.template.pages,
      wanted.map((node) => (node?.type === 'tag' ? node : undefined)),
    )
    return css ? { name, rule: css } : undefined
  }

  visit(part: Part): void {
    const own = part.occurrences.flatMap(({ node, pageAt }) => (pageAt === 0 && node.type === 'tag' ? node : []))
    const open = own.filter((each) => this.changing(each) > 0 && !this.taken.some((taken) => holds(taken, each)))
    const [first] = open
    if (!first || SURROUNDINGS.has(first.name) || this.candidates.length >= MOST_CANDIDATES) return
    const isFree = !this.taken.some((taken) => open.some((each) => holds(each, taken)))
    if (isFree && this.leadsAway(first)) return
    const found = isFree ? this.candidatesIn(part, open, first) : []
    this.candidates.push(...found)
    if (found.length === 0) for (const child of part.children) this.visit(child)
  }

  private candidatesIn(part: Part, elements: Element[], first: Element): FieldCandidate[] {
    const isList = (each: Part) => each.isRepeated && each.occurrences[0]?.node.type === 'tag'
    if (part.children.some(isList)) return []
    const labelled = elements.slice(0, MOST_CANDIDATES).flatMap((element) => this.labelled(element) ?? [])
    if (labelled.length > 0) return labelled
    // A row that begins with constant words is a label with its value, not a record.
    const opening = first.children.find((child) => child.type === 'tag')
    if (part.isRepeated && opening && isConstant(this.template, this.page, opening)) return []
    return [(part.isRepeated ? this.repeated(elements, first) : this.named(part, first)) ?? []].flat()
  }
}

/** Rules for the changing parts outside `taken`, the first page's core fields. They are yet to be tried on the rest. */
export function fieldCandidates(template: Template, taken: Element[]): FieldCandidate[] {
  const [page] = template.pages
  if (!page) return []
  const finder = new FieldFinder(template, page, taken)
  for (const part of template.parts) finder.visit(part)
  return finder.candidates
}
