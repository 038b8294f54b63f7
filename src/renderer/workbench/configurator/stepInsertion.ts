import type { Stage } from '../../../shared/api'
import { withValue } from '../../../shared/source/edit'
import { sourceOrThrow } from '../../../shared/source/read'
import type { KeyPath } from '../../../shared/source/types'

/** Where in a path a page was reached. With no depth, the path's end. */
export type PathPlace = Pick<Stage, 'configurator'> & Partial<Pick<Stage, 'depth'>>

/** The text with a `links` step for the pages that were reached at a place, and where that step stands. */
export function withLinksStep(text: string, { configurator, depth = Infinity }: PathPlace, mask: string) {
  const steps: unknown[] = sourceOrThrow(text).configurators[configurator]?.path ?? []
  const index = Math.min(depth + 1, steps.length)
  const path: KeyPath = ['configurators', configurator, 'path']
  return { text: withValue(text, path, steps.toSpliced(index, 0, { links: mask })), path: [...path, index] }
}
