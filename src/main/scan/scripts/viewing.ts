import { typedAddressOrThrow } from '../../../shared/address'
import type { Match } from '../../../shared/api'
import type { Problem } from '../../../shared/problem'
import { closingExtractOf, sideExtractsOf } from '../../../shared/source/script'
import { type Configurator, type Source, startsOf } from '../../../shared/source/types'
import type { Settings } from '../../extract/context'
import type { Download, Rendering } from '../../web/types'
import { bytesOf } from '../download'
import type { Pool } from '../pool'
import { anyOf, renderingOf } from './rendering'

/** Where in a source's paths a page is looked at. */
export interface Place {
  configurator: number
  depth: number
}

export interface Viewing {
  rendering: Rendering
  endsInExtract: boolean
}

/** A half-typed step could click anything, so typing runs none. */
export const SCRIPT_NOT_RUN: Problem = {
  code: 'script-not-run',
  message: 'The script has not been run as it now stands.',
  fix: 'Reload the page to run it.',
}

/** How the scanner would read an address. One that was merely typed is taken for a start page, or else for any other. */
export function viewingOf({ configurators }: Source, url: string, place?: Place): Viewing {
  const startsThere = (each: Configurator) => startsOf(each).some((start) => typedAddressOrThrow(start) === url)
  const owner = place ? configurators[place.configurator] : configurators.find(startsThere)
  if (owner) return { rendering: renderingOf(owner, place?.depth ?? 0), endsInExtract: !!closingExtractOf(owner) }
  const below = configurators.flatMap((each) => each.path.slice(1).map((_, at) => renderingOf(each, at + 1).waitFor))
  return { rendering: { waitFor: anyOf(below) }, endsInExtract: false }
}

/** What decides the document that a script leaves. How items are then cut from it does not. */
export const actionsOf = ({ rendering: { script }, endsInExtract }: Viewing) =>
  script && [endsInExtract, script.map((step) => (step.do === 'extract' ? step.do : step))]

/** Counts what the extracts match. Their documents are not on view, so there are no places to show. */
export async function probeExtracts(
  pool: Pool,
  owner: Configurator,
  { extracts = [] }: Download,
  { configurator, settings }: { configurator: number; settings: Settings },
): Promise<Match[]> {
  const probes = sideExtractsOf(owner).flatMap(({ at, structure }, nth) => {
    const probe = { configurator, depth: 0, structure, extract: at }
    return extracts[nth] ? pool.run('probe', { bytes: bytesOf(extracts[nth]), probe, settings }) : []
  })
  return (await Promise.all(probes)).flatMap(({ matches }) => matches.map((match) => ({ ...match, places: [] })))
}

/** An extract's `items` may be written as its `element`. */
export function whereWritten({ script }: Configurator, match: Match): Match {
  const [, , part, at = 0, , key] = match.path
  const isElement = part === 'script' && key === 'items' && script?.[Number(at)]?.element !== undefined
  return isElement ? { ...match, path: [...match.path.slice(0, 4), 'element'] } : match
}
