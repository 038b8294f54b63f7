import { extractsOf, targetStructureOf } from '../../shared/source/script'
import {
  type Configurator,
  givesMessages,
  type Source,
  type StepObject,
  type Structure,
  stepsOf,
} from '../../shared/source/types'
import { digest } from '../extract/digest'
import type { PagePlace } from '../store/pages'

/** What a source does with a page, by its place in a path. */
export interface Role {
  owner: Configurator
  /** None on a target. */
  step?: StepObject
  structure: Structure
  /** A target that is one item and is reached by a link. It is read once; every other page is read on every scan. */
  isArticle: boolean
}

/** Undefined for a place that the source no longer has. */
export function roleOf(source: Source, { configurator, depth }: Omit<PagePlace, 'key'>): Role | undefined {
  const owner = source.configurators[configurator]
  if (!owner || depth >= owner.path.length) return undefined
  const structure = targetStructureOf(owner) ?? {}
  const step = stepsOf(owner)[depth]
  return { owner, step, structure, isArticle: !step && depth > 0 && !givesMessages(structure) }
}

/** The place in a configurator's path of the pages that give its items. */
export function targetOf(source: Source, configurator: number): Omit<PagePlace, 'key'> {
  return { configurator, depth: (source.configurators[configurator]?.path.length ?? 1) - 1 }
}

export const isOfArticles = (source: Source, configurator: number): boolean =>
  !!roleOf(source, targetOf(source, configurator))?.isArticle

/** Changes whenever the values that a configurator reads from an unchanged page may change. */
export function rulesDigest(
  { language, timezone, dateOrder, encoding, filter }: Source,
  configurator: Configurator,
): string {
  const entries = stepsOf(configurator).flatMap(({ entry }) => entry ?? [])
  const extracts = extractsOf(configurator).map(({ structure }) => structure)
  return digest(configurator.structure, [...entries, ...extracts], language, timezone, dateOrder, encoding, filter)
}
