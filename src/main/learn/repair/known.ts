import type { ItemValues } from '../../../shared/item'
import { decoded } from '../../extract/address'
import type { Link } from '../../extract/links'
import { squeezed } from '../../page/text'
import { pageKey } from '../suggest/addresses'
import { passageShare } from './passages'

/** A stored item as a labelled example. Lists of them run from the newest to the oldest. */
export interface Known {
  values: Omit<ItemValues, 'content'>
  ownId: string | null
}

const LEAST_NAME_LENGTH = 6
const LEAST_TEXT_LENGTH = 40

/** The last part of an address, less its ending and a leading date or number. A move often keeps it. */
export function slugOf(link: string | null): string {
  const name = link && !link.includes('?') && /([^/]+?)(?:\/index)?(?:\.\w+)?\/?$/.exec(new URL(link).pathname)?.[1]
  return name ? squeezed(decoded(name)).replace(/^\d+/, '') : ''
}

/** Finds the rank of the known item that a link seems to lead to: by its address, its headline or its slug. */
export function recogniser(known: Known[]): (link: Pick<Link, 'url' | 'headline'>) => number | undefined {
  const ranks = new Map<string, number | undefined>()
  const keysOf = (link: string | null, title: string | null) => [
    ...(link ? [`url:${pageKey(link)}`] : []),
    ...[squeezed(title), slugOf(link)].flatMap((name, at) => (name.length < LEAST_NAME_LENGTH ? [] : `${at}:${name}`)),
  ]
  for (const [rank, { values }] of known.entries()) {
    // A name that two items have tells neither.
    for (const key of keysOf(values.link, values.title)) ranks.set(key, ranks.has(key) ? undefined : rank)
  }
  return ({ url, headline }) =>
    keysOf(url, headline)
      .map((key) => ranks.get(key))
      .find((rank) => rank !== undefined)
}

/** Whether a page's or a message's whole text has a known item in it, as no error page or wall does. */
export function shows(text: string, { values }: Known): boolean {
  const isNamed = passageShare(values.title, text) === 1
  if (!values.text) return isNamed
  const share = passageShare(values.text, text)
  if (values.text.length < LEAST_TEXT_LENGTH) return share === 1 && (isNamed || !values.title)
  return share >= (isNamed ? 0.4 : 0.7)
}
