import type { Match, Stage, Trial } from '../../../shared/api'
import type { KeyPath } from '../../../shared/source/types'

/** What the cursor is on: a step or a rule, and the stage whose page it reads. */
export interface Focus {
  stage: Stage
  match: Match | undefined
  isTarget: boolean
}

const startsWith = (path: KeyPath, prefix: KeyPath) => prefix.every((step, index) => path[index] === step)

export function focusAt({ stages, matches }: Trial, cursor: KeyPath): Focus | undefined {
  const [top, index, part, entry] = cursor
  const configurator = top === 'configurators' && typeof index === 'number' ? index : 0
  const own = stages.filter((stage) => stage.configurator === configurator)
  const lastDepth = Math.max(0, ...own.map(({ depth }) => depth))
  const match = matches
    .filter(({ path }) => startsWith(cursor, path))
    .sort((a, b) => a.path.length - b.path.length)
    .at(-1)
  const stepDepth = part === 'path' && typeof entry === 'number' ? Math.max(0, entry - 1) : 0
  const depth = match?.depth ?? (part === 'structure' ? lastDepth : Math.min(stepDepth, lastDepth))
  const stage = own.find((each) => each.depth === depth)
  return stage && { stage, match, isTarget: depth === lastDepth }
}

/** As in `step 2`, `step 2 › next` or `comments › who`. */
export function matchName({ path }: Pick<Match, 'path'>): string {
  const [, , part, ...rest] = path
  const names = rest.flatMap((step, index) => {
    if (typeof step === 'number') return part === 'path' && index === 0 ? `step ${step}` : `choice ${step + 1}`
    return step === 'fields' && rest[index - 1] !== 'fields' && index < rest.length - 1 ? [] : step
  })
  return names.join(' › ')
}

export function stageName(depth: number, isTarget: boolean): string {
  if (depth === 0) return 'Start page'
  return isTarget ? 'Target' : `After step ${depth}`
}
