import type { Configurator, ScriptStep, Structure } from './types'

/** An `extract` step, as the structure that it stands for. */
export interface Extract {
  /** Its place in the script. */
  at: number
  structure: Structure
}

export const movesThroughList = (step: ScriptStep): boolean => step.do === 'scroll' || !!step.repeat

export function extractsOf({ script = [] }: Pick<Configurator, 'script'>): Extract[] {
  return script.flatMap(({ do: action, element, structure }, at) =>
    action === 'extract' ? { at, structure: { ...structure, ...(element && { items: element }) } } : [],
  )
}

/** The last `extract` of a configurator that has nothing else to read. It stands in for the target. */
export function closingExtractOf(configurator: Configurator): Extract | undefined {
  return configurator.path.length > 1 || configurator.structure ? undefined : extractsOf(configurator).at(-1)
}

/** The extracts that give items beside those of the targets. */
export const sideExtractsOf = (configurator: Configurator): Extract[] =>
  extractsOf(configurator).slice(0, closingExtractOf(configurator) ? -1 : undefined)

export const targetStructureOf = (configurator: Configurator): Structure | undefined =>
  closingExtractOf(configurator)?.structure ?? configurator.structure

/** Every structure that cuts a configurator's items, that of its targets first. */
export const structuresOf = (configurator: Configurator): Structure[] => [
  targetStructureOf(configurator) ?? {},
  ...sideExtractsOf(configurator).map(({ structure }) => structure),
]
