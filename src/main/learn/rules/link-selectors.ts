import { type Element, parentElement } from '../../page/nodes'
import { HEADINGS } from '../../page/tags'
import { ancestorsOf, namedSteps, quoted, selectorsFor, tagOf } from './selector'

const MOST_ANCESTORS = 8
/** How many levels above a link its entry may begin. */
const ENTRY_REACH = 4

/** Lists that are marked up alike differ by their headings. One with a number is a year's, and will not last. */
function underHeading(row: Element): string[] {
  const list = parentElement(row)
  let heading = list?.prev
  while (heading && heading.type !== 'tag') heading = heading.prev
  if (!list || !heading || !HEADINGS.has(heading.name)) return []
  const words = heading.children.map((node) => (node.type === 'text' ? node.data : '')).find((text) => text.trim())
  const heads = [
    heading.name,
    ...(words && isQuotable(words.trim()) ? [`${heading.name}:contains(${quoted(words.trim())})`] : []),
  ]
  return heads.map((head) => `${head} + ${tagOf(list)} ${row.name}`)
}

export const isQuotable = (words: string): boolean => /^[\p{L}\p{M} ]{2,30}$/u.test(words)

/** Selectors that may reach a link and its like in a list, or their entries; the most telling first. */
export function linkSelectorsFor(link: Element): string[] {
  const ancestors = ancestorsOf(link, MOST_ANCESTORS)
  const near = ancestors.slice(0, ENTRY_REACH)
  const namesOf = (element: Element) => namedSteps(element).filter((step) => !HEADINGS.has(step))
  const under = (inner: Element | undefined, tails: string[]) =>
    ancestors
      .filter(({ id }) => inner && id < inner.id)
      .flatMap((ancestor) => namesOf(ancestor).flatMap((outer) => tails.map((tail) => `${outer} ${tail}`)))

  const heading = near.find(({ name }) => HEADINGS.has(name))
  const headed = heading
    ? [...namesOf(heading).map((step) => `${step} a`), ...under(heading, [`${heading.name} a`])]
    : []
  const row = near.find(({ name }) => name === 'li' || name === 'tr' || name === 'dt')
  const card = near.find(({ name }) => name === 'article')
  const holder = near.find((element) => namesOf(element).length > 0)
  const chains = near.map((_, depth) => [...near.slice(0, depth + 1).reverse(), link].map(tagOf).join(' > '))
  return [
    ...new Set([
      ...headed,
      ...(card
        ? [
            ...namesOf(card)
              .filter((step) => step.startsWith('article.'))
              .slice(0, 1),
            'article',
          ]
        : []),
      ...namesOf(link).map((step) => (step.startsWith('a') ? step : `a${step}`)),
      ...(heading ? [`${heading.name} a`] : []),
      ...(holder ? namesOf(holder).map((step) => `${step} > a`) : []),
      ...(row ? under(row, [row.name]) : []),
      ...near.flatMap(namesOf),
      ...(row ? underHeading(row) : []),
      ...under(holder, holder ? namesOf(holder).slice(0, 1) : []),
      ...selectorsFor(link),
      ...chains.flatMap((chain, depth) => [...under(near[depth], [chain]).slice(0, 2), chain]),
      ...(row ? [row.name] : []),
    ]),
  ]
}
