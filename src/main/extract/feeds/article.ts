import type { Automatic } from '../automatic/article'
import type { Reading } from '../reading'
import type { Fed } from './types'

/** A page with less than this share of the feed's text has lost the rest to a script or a paywall. */
const LEAST_SHARE_OF_TEXT = 0.5

/** A page's automatic values, with its feed entry's where it has none as good. */
export function withSpares(automatic: Automatic, fed: Fed | undefined): Automatic {
  const spare = fed?.spare
  if (!spare) return automatic
  return {
    ...automatic,
    published: () => automatic.published?.() ?? spare.published,
    image: () => automatic.image?.() ?? spare.image,
    content() {
      const own = automatic.content?.()
      return own && own.text.length >= LEAST_SHARE_OF_TEXT * (spare.content?.text.length ?? 0) ? own : spare.content
    },
  }
}

/** Adds what only the entry that led to a page can know. */
export function withFed(reading: Reading, fed: Fed | undefined): Reading {
  if (!fed) return reading
  const { language, enclosure } = reading.values
  const values = {
    ...reading.values,
    language: language ?? fed.language ?? null,
    enclosure: enclosure ?? fed.enclosure ?? null,
  }
  return { ...reading, values, guid: fed.guid }
}
