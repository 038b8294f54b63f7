import { closingExtractOf, extractsOf } from '../../../shared/source/script'
import { type Configurator, type Rule, type StepObject, type Structure, stepsOf } from '../../../shared/source/types'
import type { Download, Rendering } from '../../web/types'

/** One selector for all of them, if each is one. */
export const anyOf = (selectors: (string | undefined)[]): string | undefined =>
  selectors.length > 0 && selectors.every(Boolean) ? [...new Set(selectors)].join(', ') : undefined

/** What a rule takes its value from, where that is an element that shows it. */
function selectorOf(rule: Rule | false | undefined): string | undefined {
  if (!rule) return undefined
  return anyOf(
    [rule].flat().map((each) => (typeof each === 'string' ? each : each.json || each.attr ? undefined : each.css)),
  )
}

const rowsOf = (step: StepObject | undefined, structure: Structure) =>
  step ? selectorOf({ css: step.css, json: step.json }) : selectorOf(structure.items)

/** How the browser is to read the pages at one depth of a configurator. The script is for its start pages alone. */
export function renderingOf(configurator: Configurator, depth: number, isStart = depth === 0): Rendering {
  const { structure = {}, script } = configurator
  const step = stepsOf(configurator)[depth]
  const rows = rowsOf(step, structure)
  const waitFor = step || structure.items !== undefined ? rows : selectorOf(structure.content)
  if (!script || !isStart) return { waitFor }
  const ofExtracts = extractsOf(configurator).map((each) => rowsOf(undefined, each.structure))
  if (closingExtractOf(configurator)) return { script, rows: anyOf(ofExtracts) }
  return { script, waitFor, rows: anyOf([...ofExtracts, rows]) }
}

/** The document that a configurator's path or structure is applied to, of those that its script has left. */
export const documentOf = (download: Download, endsInExtract: boolean): Download =>
  (endsInExtract && download.extracts?.at(-1)) || download

/** All that a download holds in memory. */
export const bytesIn = ({ body, earlier = [], extracts = [] }: Download): number =>
  [...earlier, ...extracts].reduce((sum, each) => sum + bytesIn(each), body.length)
