import { escapeRegex } from '../../../../shared/regex'
import { closest, type PageNode, parentElement } from '../../../page/nodes'
import { holds } from '../../../page/span'
import { BLOCKS } from '../../../page/tags'
import { likeSiblingsOf, tagOf } from '../../rules/selector'
import { ancestorsUpTo, columnOf, type Label, stemOf } from '../labels'
import { echoOf, labelEchoOf, namesState } from '../naming'
import { type Field, isAddress, isMarkup, takesAll } from '../reading'
import { runsIn } from '../runs'
import { isFormal } from '../shape'
import type { Spot } from '../spots'
import { isStruck } from '../struck'
import { COST, descent, type Way } from './way'
import { anywhereIn, literalOf, MOST_MATCHES, nodeTestOf, pathDown } from './xpath'

type Worded = [text: string, cost: number]

const MOST_LABELS = 2
const LEAST_STRENGTH = 0.15
const LEAST_OWN_STRENGTH = 0.8
const MOST_LEVELS_DOWN = 4
const PLURAL_CHARS = '(s)'.length
/** For going on from an element that says more than the label: it is another field's row, or a menu. */
const BORROWED_COST = 0.45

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
  if (!isExact) return [loose]
  // "Author" may become "Author(s)", but "Author's home" is another label.
  const short: Worded = [`${loose[0]} and string-length(normalize-space()) <= ${text.length + PLURAL_CHARS}`, loose[1]]
  return [[`normalize-space()=${literalOf(text)}`, isFormal(value) ? 0 : 0.1], short, [loose[0], loose[1] + 0.1]]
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

/** The steps from the node after a label down to the value. */
function stepsDown(from: PageNode, to: PageNode, field: Field, spot: Spot): Worded[] {
  const depth = descent(from, to).length
  const exact: Worded = [pathDown(from, to, takesAll(field)), 0.04 * depth]
  const isLinkText = to.type === 'text' && parentElement(to)?.name === 'a' && depth > 1
  const isFirst = isLinkText && runsIn(spot.scope.context.page, from)[0]?.node === to
  // A cell's first text is the same value, whether or not it is a link, and whatever follows it.
  return isFirst && !isAddress(field) && !isMarkup(field)
    ? [['/descendant::text()[normalize-space()][1]', -COST.ownText], exact]
    : [exact]
}

function siblingWays(spot: Spot, target: PageNode, { run }: Label, field: Field): Worded[] {
  const ancestors = ancestorsUpTo(run.node, target)
  const common = ancestors.at(-1)
  const from = ancestors.at(-2) ?? run.node
  const [to, ...down] = descent(common, target)
  if (!common || !to || down.length > MOST_LEVELS_DOWN) return []
  const step = from.type === 'tag' ? tagOf(from) : `${tagOf(common)}/text()`
  const isScope = from.type === 'text' && common === spot.scope.span.element
  const start = isScope ? './text()' : anywhereIn(spot.scope) + step
  const borrowed =
    runsIn(spot.scope.context.page, from).filter(({ text }) => stemOf(text)).length > 1 ? BORROWED_COST : 0
  return testsOf(from, run.text, spot.value).flatMap(([test, testCost]) =>
    siblingSteps(from, to, takesAll(field)).flatMap(([across, cost]) =>
      stepsDown(to, target, field, spot).map(
        ([steps, downCost]): Worded => [`${start}[${test}]${across}${steps}`, testCost + cost + downCost + borrowed],
      ),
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

const stateCostOf = (fieldName: string, label: string) => (namesState(fieldName, label) ? COST.state : 0)

/** The labels worth a rule, each with the cost of relying on it. */
function costedLabels({ labels, scope }: Spot, { name }: Field): [Label, number][] {
  const runs = runsIn(scope.context.page, scope.span)
  const isRare = (stem: string) => runs.filter(({ text }) => text.startsWith(stem)).length <= MOST_MATCHES
  return labels
    .map((label, at): [Label, number] => {
      const strength = label.strength * 0.7 ** at
      return [
        label,
        0.9 * (1 - strength) - 0.25 * labelEchoOf(name, label.run.text) + stateCostOf(name, label.run.text),
      ]
    })
    .filter(([{ strength, run }]) => strength >= LEAST_STRENGTH && stemOf(run.text) !== '' && isRare(stemOf(run.text)))
    .sort((a, b) => a[1] - b[1])
    .slice(0, MOST_LABELS)
}

/** The nearest label is the value's own if it is set as one, or says the field's name. */
const isOwnLabel = (label: Label, { labels }: Spot, { name }: Field): boolean =>
  label === labels[0] && (label.strength > LEAST_OWN_STRENGTH || echoOf(name, label.run.text) > 0)

/** From a label that follows its value, back to the value. */
function trailerWays({ scope, trailer, value }: Spot, target: PageNode): Way[] {
  if (!trailer) return []
  const ancestors = ancestorsUpTo(trailer.node, target)
  const from = ancestors.at(-2) ?? trailer.node
  const [to, ...down] = descent(ancestors.at(-1), target)
  if (!to || down.length > MOST_LEVELS_DOWN) return []
  const back = `/preceding-sibling::${nodeTestOf(to)}[1]${pathDown(to, target)}`
  return testsOf(from, trailer.text, value).map(([test, cost]) => ({
    rule: { xpath: `${anywhereIn(scope)}${nodeTestOf(from)}[${test}]${back}` },
    view: 'label',
    cost: cost + 0.2,
  }))
}

/** Paths that find a label and go on from it to an element or a text. */
export function labelledWays(spot: Spot, target: PageNode, field: Field): Way[] {
  // Under a column's heading, the text before a value is another column's.
  const under = columnWays(spot, target, field.name)
  if (under.length > 0 && !spot.caption.endsWith(':')) return under
  const before = costedLabels(spot, field)
    .filter(([{ run }]) => run.node.end <= target.start && !isStruck(spot.scope, parentElement(run.node)))
    .flatMap(([label, labelCost]) =>
      siblingWays(spot, target, label, field).map(
        ([xpath, cost]): Way => ({
          rule: { xpath },
          view: 'label',
          cost: labelCost + cost,
          hasWeakLabel: cost >= BORROWED_COST || !isOwnLabel(label, spot, field),
        }),
      ),
    )
  return [...before, ...trailerWays(spot, target)]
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
  return [{ rule, view: 'label', cost: 0.2 - 0.3 * echoOf(field.name, label) + stateCostOf(field.name, label) }]
}
