import type { Source } from '../../../shared/source/types'

/** How sentences about one configurator name it, and name a time. */
export interface Voice {
  of: string
  since(timeMs: number): string
}

/** Sentences are stored, so a day is given in full, and in the source's zone. */
export function voiceOf({ configurators, timezone = 'UTC' }: Source, at?: number): Voice {
  const isOneOfSeveral = at !== undefined && configurators.length > 1
  const day = (timeMs: number) =>
    new Date(timeMs).toLocaleDateString('en-GB', { dateStyle: 'full', timeZone: timezone })
  return {
    of: isOneOfSeveral ? ` of configurator ${configurators[at]?.name ?? at + 1}` : '',
    since: (timeMs) => `since ${day(timeMs).replace(',', '')}`,
  }
}
