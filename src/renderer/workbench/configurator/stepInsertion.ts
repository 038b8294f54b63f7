import type { Stage } from '../../../shared/api'
import { locator } from '../../../shared/source/locate'
import { lineAround } from '../../../shared/source/yaml'
import { yamlQuoted } from '../sources/starter'
import type { Insertion } from './insertion'

/** Where in a path a page was reached. With no depth, the path's end. */
export type PathPlace = Pick<Stage, 'configurator'> & Partial<Pick<Stage, 'depth'>>

/** A `links` step for the pages that were reached at a place. Null where the text has no such path. */
export function linksStepInsertion(text: string, { configurator, depth }: PathPlace, mask: string): Insertion | null {
  const located = locator(text)
  const path = ['configurators', configurator, 'path']
  const lastDepth = located.stepsUnder(path).length - 1
  const whole = located.rangeOf(path)
  const before = located.rangeOf([...path, Math.min(depth ?? lastDepth, lastDepth)])
  if (!whole || !before) return null

  const step = `links: ${yamlQuoted(mask)}`
  const written = text.slice(...whole)
  if (written.startsWith('-')) {
    const indent = ' '.repeat(whole[0] - lineAround(text, whole[0])[0])
    const [, end] = lineAround(text, before[1])
    return { range: [end, end], text: `\n${indent}- ${step}` }
  }
  if (written.startsWith('[')) return { range: [before[1], before[1]], text: `, { ${step} }` }
  return { range: whole, text: `[${/^['"]/.test(written) ? written : yamlQuoted(written)}, { ${step} }]` }
}
