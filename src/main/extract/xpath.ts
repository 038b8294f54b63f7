import { createRequire } from 'node:module'
import { messageOf, ProblemError } from '../../shared/problem'
import type { PageNode, Root } from '../page/nodes'
import type { Page } from '../page/page'
import { holds, type Span, spanOf } from '../page/span'

interface XPathValue {
  toArray?(): Mirror[]
  stringValue(): string
}
interface Expression {
  evaluate(options: { node: Mirror; isHtml: boolean } & typeof PREFIXES_AS_WRITTEN): XPathValue
}

// Loaded on first use, since few sources need it.
const engine = (): { parse(expression: string): Expression } => createRequire(import.meta.url)('xpath')

// A rule names an element as the document spells it, so each prefix is its own namespace.
const PREFIXES_AS_WRITTEN = { namespaces: (prefix: string) => prefix, allowAnyNamespaceForNoPrefix: true }

const NODE_TYPES = { tag: 1, attribute: 2, text: 3, comment: 8, root: 9 }

/** As much of a DOM node as the XPath engine reads. */
class Mirror {
  readonly nodeType: number
  readonly localName: string
  readonly attributes = Object.assign([] as Mirror[], { item: (at: number): Mirror | undefined => this.attributes[at] })
  parentNode: Mirror | null = null
  ownerElement: Mirror | null = null
  ownerDocument: Mirror | null = null
  firstChild: Mirror | null = null
  nextSibling: Mirror | null = null
  previousSibling: Mirror | null = null

  constructor(
    readonly type: keyof typeof NODE_TYPES,
    readonly nodeName: string,
    readonly nodeValue: string | null,
    readonly span: Span,
    readonly order: number,
  ) {
    this.nodeType = NODE_TYPES[type]
    this.localName = nodeName.slice(nodeName.indexOf(':') + 1)
  }

  get name(): string {
    return this.nodeName
  }

  get namespaceURI(): string | null {
    return this.localName === this.nodeName ? null : this.nodeName.slice(0, this.nodeName.indexOf(':'))
  }

  get tagName(): string {
    return this.nodeName
  }

  get value(): string | null {
    return this.nodeValue
  }

  getAttribute(name: string): string | null {
    return this.attributes.find((each) => each.nodeName === name)?.nodeValue ?? null
  }

  compareDocumentPosition(other: Mirror): number {
    const [PRECEDING, FOLLOWING] = [2, 4]
    return other.order < this.order ? PRECEDING : FOLLOWING
  }
}

interface Mirrored {
  document: Mirror
  byElementId: Mirror[]
  absoluteResults: Map<string, XPathValue>
}
const mirrors = new WeakMap<Page, Mirrored>()

function mirror(page: Page): Mirrored {
  const byElementId: Mirror[] = []
  let order = 0

  function copy(node: PageNode | Root, parent: Mirror | null): Mirror {
    const { start, end } = node
    const twin =
      node.type === 'tag'
        ? new Mirror('tag', node.name, null, spanOf(node), order++)
        : node.type === 'root'
          ? new Mirror('root', '#document', null, { start, end }, order++)
          : new Mirror(node.type, `#${node.type}`, node.data, { start, end, literal: node.data }, order++)
    twin.parentNode = parent
    twin.ownerDocument = parent?.ownerDocument ?? parent
    if (node.type === 'tag') {
      byElementId[node.id] = twin
      for (const [name, literal] of Object.entries(node.attribs)) {
        const attribute = new Mirror('attribute', name, literal, { start, end: node.innerStart, literal }, order++)
        twin.attributes.push(Object.assign(attribute, { ownerElement: twin, ownerDocument: twin.ownerDocument }))
      }
    }
    let previous: Mirror | null = null
    for (const child of 'children' in node ? node.children : []) {
      const next = copy(child, twin)
      next.previousSibling = previous
      if (previous) previous.nextSibling = next
      else twin.firstChild = next
      previous = next
    }
    return twin
  }

  return { document: copy(page.tree.root, null), byElementId, absoluteResults: new Map() }
}

function orProblem<T>(xpath: string, work: () => T): T {
  try {
    return work()
  } catch (error) {
    const message = `The XPath ${xpath} cannot be read: ${messageOf(error)}.`
    const fix = "Write XPath 1.0, as a browser takes it, such as //h1[@class='title']."
    throw new ProblemError({ code: 'wrong-xpath', message, fix }, 'wrong-input')
  }
}

export const compileXPath = (xpath: string): Expression => orProblem(xpath, () => engine().parse(xpath))

/** A relative path starts from the scope's element and may leave it; any other keeps to the scope. */
export function xpathSpans(page: Page, xpath: string, scope: Span): Span[] {
  if (scope.literal !== undefined) return []
  const mirrored = mirrors.get(page) ?? mirror(page)
  mirrors.set(page, mirrored)
  const context = /^[\s(]*\//.test(xpath) ? undefined : scope.element && mirrored.byElementId[scope.element.id]
  const evaluate = (node: Mirror) => {
    const expression = compileXPath(xpath)
    return orProblem(xpath, () => expression.evaluate({ node, isHtml: page.kind !== 'xml', ...PREFIXES_AS_WRITTEN }))
  }
  const result = context ? evaluate(context) : (mirrored.absoluteResults.get(xpath) ?? evaluate(mirrored.document))
  if (!context) mirrored.absoluteResults.set(xpath, result)
  if (!result.toArray) return [{ start: scope.start, end: scope.start, literal: result.stringValue() }]
  // The white space between tags is a text node too, but never the one that `text()` is after.
  const nodes = result.toArray().filter(({ type, nodeValue }) => type !== 'text' || nodeValue?.trim())
  return nodes.map(({ span }) => span).filter((span) => context || holds(scope, span))
}
