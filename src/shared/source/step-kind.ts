import type { StepObject } from './types'

/** Spread over a step, it leaves the paging and the entry, and room for another kind. */
export const NO_KIND = { mask: undefined, links: undefined, css: undefined, json: undefined, feed: undefined }

/** What decides which links a step takes. Digests of it are stored, so `json` and `feed` count only where they are set. */
export function kindOf({ mask, links, css, json, feed }: StepObject): unknown[] {
  return [mask, links, css, ...[json, feed].filter(Boolean)]
}

export function labelOf({ mask, links, css, json, feed }: StepObject): string {
  if (feed) return 'feed: true'
  if (json !== undefined) return `json: ${json}`
  return mask ?? (links === undefined ? `css: ${css}` : `links: ${links}`)
}
