import { countsOf } from '../../../shared/counts'
import type { ItemValues } from '../../../shared/item'
import { passageShare } from '../../extract/passages'
import { slugOf } from '../../extract/slug'
import { squeezed } from '../../page/text'
import { pageKey } from '../suggest/addresses'

/** A stored item as a labelled example. Lists of them run from the newest to the oldest. */
export interface Known {
  values: Omit<ItemValues, 'content'>
  ownId: string | null
}

const LEAST_NAME_LENGTH = 6
const LEAST_TEXT_LENGTH = 40

/** What a listing calls a page. */
export interface Name {
  url: string | null
  headline: string | null
}

export const namesOf = (known: Known[]): Name[] =>
  known.map(({ values }) => ({ url: values.link, headline: values.title }))

const keysOf = ({ url, headline }: Name) => [
  ...(url ? [`url:${pageKey(url)}`] : []),
  ...[squeezed(headline), slugOf(url)].flatMap((name, at) => (name.length < LEAST_NAME_LENGTH ? [] : `${at}:${name}`)),
]

/** Finds which of some pages a link seems to lead to: by its address, its headline or its slug. */
export function recogniser(names: Name[]): (link: Name) => number | undefined {
  const ranks = new Map<string, number | undefined>()
  // A key that two of them have tells neither.
  for (const [rank, name] of names.entries())
    for (const key of keysOf(name)) ranks.set(key, ranks.has(key) ? undefined : rank)
  return (link) =>
    keysOf(link)
      .map((key) => ranks.get(key))
      .find((rank) => rank !== undefined)
}

/** Tells the titles that several known items have, and that therefore lead to none of them. */
export function namesakeTest(known: Known[]): (title: string | null) => boolean {
  const uses = countsOf(known.flatMap(({ values }) => squeezed(values.title) || []))
  return (title) => (uses.get(squeezed(title)) ?? 0) > 1
}

/** Whether a page's or a message's whole text has a known item in it, as no error page or wall does. */
export function shows(text: string, { values }: Known): boolean {
  const isNamed = passageShare(values.title, text) === 1
  if (!values.text) return isNamed
  const share = passageShare(values.text, text)
  if (values.text.length < LEAST_TEXT_LENGTH) return share === 1 && (isNamed || !values.title)
  return share >= (isNamed ? 0.4 : 0.7)
}
