import type { TemplatePart } from '../../../shared/site-map'
import type { Element, Text } from '../../page/nodes'
import { spanOf } from '../../page/span'
import { lineOf, oneLine } from '../../page/text'
import { stableNamesOf, tagOf } from '../rules/selector'
import type { Occurrence, Part } from './align'
import { lengthsOf, type Template } from './template'

const MOST_PARTS = 400
const MOST_EXAMPLES = 3
const MOST_TEXT_LENGTH = 120
const MOST_DEPTH = 40

const shortened = (text: string) => (text.length > MOST_TEXT_LENGTH ? `${text.slice(0, MOST_TEXT_LENGTH)}…` : text)
const selectorOf = (node: Element | Text) => (node.type === 'tag' ? tagOf(node) + (stableNamesOf(node)[0] ?? '') : null)

/** The template as plain data, without the parts that hold no text or the insides of those that are all one thing. */
export function summaryOf(template: Template): TemplatePart[] {
  let partCount = 0

  function textOf({ node, pageAt }: Occurrence): string {
    const page = template.pages[pageAt]
    return shortened(node.type === 'text' ? oneLine(node.data) : page ? lineOf(page, spanOf(node)) : '')
  }

  function amountsOf({ node, pageAt }: Occurrence): { constant: number; changing: number } {
    const page = template.pages[pageAt]
    if (node.type === 'tag' && page) return lengthsOf(template, page, node)
    const isConstant = node.type === 'text' && template.constantTexts.has(node)
    return { constant: Number(isConstant), changing: Number(!isConstant) }
  }

  function summarise({ occurrences, children, isOptional, isRepeated }: Part, depth: number): TemplatePart[] {
    const changing = occurrences.filter((each) => amountsOf(each).changing > 0)
    const constant = occurrences.find((each) => amountsOf(each).constant > 0)
    const first = changing[0] ?? constant
    if (!first || partCount++ >= MOST_PARTS) return []
    const [selector, marks] = [selectorOf(first.node), { isOptional, isRepeated }]
    if (changing.length === 0) return [{ kind: 'constant', selector, text: textOf(first), ...marks }]
    const isRunningText = selector === 'p' && isRepeated
    const hasInside = constant || children.some(({ occurrences: [child] }) => child?.node.type === 'tag')
    if (selector && hasInside && !isRunningText && depth < MOST_DEPTH) {
      return [{ kind: 'element', selector, parts: children.flatMap((child) => summarise(child, depth + 1)), ...marks }]
    }
    const examples = [...new Set(changing.slice(0, MOST_EXAMPLES).map(textOf))]
    return [{ kind: 'changing', selector, examples, ...marks }]
  }

  return template.parts.flatMap((part) => summarise(part, 0))
}
