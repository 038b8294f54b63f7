import { escapeRegex } from '../../../../shared/regex'
import { closest, type PageNode } from '../../../page/nodes'
import { holds } from '../../../page/span'
import { BLOCKS } from '../../../page/tags'
import { tagOf } from '../../rules/selector'
import { ancestorsUpTo, columnOf, type Label, stemOf } from '../labels'
import { echoOf, labelEchoOf } from '../naming'
import { type Field, takesAll } from '../reading'

import { runsIn } from '../runs'
import { isFormal } from '../shape'
import type { Spot } from '../spots'
import { descent, likeSiblingsOf, type Way } from './way'
import { anywhereIn, literalOf, MOST_MATCHES, nodeTestOf, pathDown } from './xpath'

type Worded = [text: string, cost: number]

const MOST_LABELS = 2
const LEAST_STRENGTH = 0.15
const MOST_LEVELS_DOWN = 4

const stringOf = (node: PageNode): string =>
  node.type === 'tag' ? node.children.map(stringOf).join('') : node.type === 'text' ? node.data : ''
const spaceNormalised = (node: PageNode) =>
  stringOf(node)
    .replace(/[ \t\n\r]+/g, ' ')
    .replace(/^ | $/g, '')
const hasText = (node: PageNode) => spaceNormalised(node) !== ''

/** Predicates for the node that says a label. Before names a label may turn plural; before figures it does not. */
function testsOf(node: PageNode, label: string, value: string): Worded[] {
  const [text, stem] = [spaceNormalised(node), stemOf(label)]
  const start = text.slice(0, text.indexOf(stem) + stem.length)
  const loose: Worded =
    /[^\S ]/.test(start) || start.length > stem.length + 25
      ? [`contains(., ${literalOf(stem)})`, 0.15]
      : [`starts-with(normalize-space(), ${literalOf(start)})`, 0.05]
  const isExact = text.length <= label.length + 2 && !/[^\S ]/.test(text)
  return isExact ? [[`normalize-space()=${literalOf(text)}`, isFormal(value) ? 0 : 0.1], loose] : [loose]
}

/** Steps from a label's node to the later sibling that holds the value. */
function siblingSteps(from: PageNode, to: PageNode, isList: boolean): Worded[] {
  const siblings = from.parent?.children ?? []
  const between = siblings.slice(siblings.indexOf(from) + 1, siblings.indexOf(to))
  const like = new Set(likeSiblingsOf(to))
  const skipped = between.filter((node) => like.has(node)).length
  const axis = '/following-sibling::'
  const counted: Worded = [`${axis}${nodeTestOf(to)}[${skipped + 1}]`, 0.15 * skipped]
  if (isList) return [counted, [axis + nodeTestOf(to), -0.05]]
  const isInline = to.type === 'text' || (to.type === 'tag' && to.name === 'a')
  // The same value is a link on one page and plain text on the next.
  return isInline && !between.some(hasText) ? [[`${axis}node()[normalize-space()][1]`, -0.1], counted] : [counted]
}

function siblingWays(spot: Spot, target: PageNode, { run }: Label, isList: boolean): Worded[] {
  const ancestors = ancestorsUpTo(run.node, target)
  const common = ancestors.at(-1)
  const from = ancestors.at(-2) ?? run.node
  const [to, ...down] = descent(common, target)
  if (!common || !to || down.length > MOST_LEVELS_DOWN) return []
  const step = from.type === 'tag' ? tagOf(from) : `${tagOf(common)}/text()`
  const isScope = from.type === 'text' && common === spot.scope.span.element
  const start = isScope ? './text()' : anywhereIn(spot.scope) + step
  return testsOf(from, run.text, spot.value).flatMap(([test, testCost]) =>
    siblingSteps(from, to, isList).map(
      ([across, cost]): Worded => [
        `${start}[${test}]${across}${pathDown(to, target, isList)}`,
        testCost + cost + 0.04 * down.length,
      ],
    ),
  )
}

/** The cell under a column's heading, wherever that column stands. */
function columnWays({ scope, value }: Spot, target: PageNode, fieldName: string): Way[] {
  const column = columnOf(scope.context.page, target)
  if (!column || !holds(scope.span, column.heading)) return []
  const { cell, rowIndex, heading, label } = column
  const head = `//${tagOf(heading)}[${testsOf(heading, label.text, value)[0]?.[0]}]`
  const path = `/ancestor::table[1]/descendant::tr[${rowIndex + 1}]/*[count(${head}/preceding-sibling::*) + 1]`
  const cost = 0.15 - 0.3 * echoOf(fieldName, label.text)
  return [{ rule: { xpath: head + path + pathDown(cell, target) }, view: 'label', cost }]
}

/** The labels worth a rule, each with the cost of relying on it. */
function costedLabels({ labels, scope }: Spot, { name }: Field): [Label, number][] {
  const runs = runsIn(scope.context.page, scope.span)
  const isRare = (stem: string) => runs.filter(({ text }) => text.startsWith(stem)).length <= MOST_MATCHES
  return labels
    .map((label, at): [Label, number] => {
      const strength = label.strength * 0.7 ** at
      return [label, 0.9 * (1 - strength) - 0.25 * labelEchoOf(name, label.run.text)]
    })
    .filter(([{ strength, run }]) => strength >= LEAST_STRENGTH && stemOf(run.text) !== '' && isRare(stemOf(run.text)))
    .sort((a, b) => a[1] - b[1])
    .slice(0, MOST_LABELS)
}

/** Paths that find a label and go on from it to an element or a text. */
export function labelledWays(spot: Spot, target: PageNode, field: Field): Way[] {
  // Under a column's heading, the text before a value is another column's.
  const under = columnWays(spot, target, field.name)
  if (under.length > 0 && !spot.caption.endsWith(':')) return under
  return costedLabels(spot, field)
    .filter(([{ run }]) => run.node.end <= target.start)
    .flatMap(([label, labelCost]) =>
      siblingWays(spot, target, label, takesAll(field)).map(
        ([xpath, cost]): Way => ({ rule: { xpath }, view: 'label', cost: labelCost + cost }),
      ),
    )
}

const OWN_LABEL = /(?:^|[>\n])\s*([^<>\n]{1,40}[:：])\s*$/

/** The rest of a label's line, for lines that only `<br>` or a line end parts. */
export function lineWays(spot: Spot, field: Field): Way[] {
  const { page } = spot.scope.context
  const block = closest(spot.holder, ({ name }) => BLOCKS.has(name) || name === 'plaintext')
  if (!block || spot.data) return []
  const isPreformatted = block.name === 'pre' || block.name === 'plaintext'
  const start = spot.isWhole ? (spot.holder?.start ?? spot.span.start) : spot.span.start
  const inText = OWN_LABEL.exec(page.source.slice(Math.max(start - 100, 0), start))?.[1]
  const [nearest] = spot.labels
  const isLineMate = nearest && nearest.strength > 0.5 && nearest.run.node.start >= block.innerStart
  const label = inText ?? (isLineMate ? page.source.slice(nearest.run.node.start, nearest.run.node.end).trim() : '')
  if (!label) return []
  const words = escapeRegex(label).replace(/\s+/g, ' ')
  const rule = isPreformatted
    ? { regex: `(?:^|[\\n>])\\s*${words}[ \\t]*([^\\n]+)` }
    : { begin: `>\\s*${words}`, end: `<br|</${tagOf(block)}>` }
  return [{ rule, view: 'label', cost: 0.2 - 0.3 * echoOf(field.name, label) }]
}
