import { ProblemError } from '../../../shared/problem'
import type { Rule } from '../../../shared/source/types'
import type { Settings } from '../../extract/context'
import { mainLink } from '../../extract/main-link'
import type { Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { spanOf } from '../../page/span'
import { lineOf } from '../../page/text'
import { learnField } from '../fields'
import { selectorsForAll } from '../rules/like-selectors'
import { linkSelectorsFor } from '../rules/link-selectors'
import { leadsOf } from '../suggest/leads'
import { nextRuleOf } from '../suggest/pager'
import { likeOf } from './like'
import { type Picked, wantedOf } from './records'
import { routeSelectors, selectorOf } from './selection'
import type { Scope } from './types'

const MOST_OF_A_LINK = 50

export function addressOf(element: Element, { context: { page } }: Scope): string | undefined {
  return page.webAddress(mainLink(page, spanOf(element))?.attribs.href) ?? undefined
}

/** The link that a headline or a card stands for. */
function linkOf(pick: Picked): Picked & { url: string } {
  const { page } = pick.scope.context
  const [element, url] = [mainLink(page, spanOf(pick.element)), addressOf(pick.element, pick.scope)]
  if (element && url) return { ...pick, element, url }
  const words = lineOf(page, spanOf(pick.element)).slice(0, 60)
  throw new ProblemError(
    {
      code: 'no-link',
      message: `${words ? `“${words}”` : 'This element'} has no link to a web page.`,
      fix: 'Mark a link, or a card that holds one.',
    },
    'wrong-input',
  )
}

/** The selector of a step that follows the marked links and their like. */
export function learnLinks(marked: Picked[]): { css: string; count: number } {
  const picks = marked.map(linkOf)
  const likes = new Map<Picked, Element[]>(picks.map((pick) => [pick, likeOf(pick.element, pick.scope)]))
  const included = picks.filter(({ excludes }) => !excludes)
  const scopes = [...new Set(picks.map(({ scope }) => scope))]
  const scopeOf = (element: Element) => scopes.find(({ context }) => context.page.tree.elements[element.id] === element)
  const wanted = wantedOf(picks, (pick) => likes.get(pick) ?? []).flatMap((element) => {
    const scope = scopeOf(element)
    return (scope && addressOf(element, scope)) ?? []
  })
  return selectorOf({
    scopes,
    takenOf: addressOf,
    wanted: new Set(wanted),
    included: included.map(({ url }) => url),
    excluded: picks.flatMap(({ url, excludes }) => (excludes ? url : [])),
    candidates: included.flatMap((pick) => {
      const like = likes.get(pick) ?? []
      return [
        ...linkSelectorsFor(pick.element).slice(0, MOST_OF_A_LINK),
        ...selectorsForAll(like).slice(0, MOST_OF_A_LINK / 2),
        ...routeSelectors(pick.element, like, pick.scope),
      ]
    }),
  })
}

/** A rule for the marked link to the next page. With that page at hand, it is known to lead on from there too. */
export function learnNext(
  marked: Picked,
  second: Page | undefined,
  settings: Settings,
): { rule: Rule; isVerified: boolean } {
  const { scope, element, url } = linkOf(marked)
  const first = leadsOf(scope.context.page)
  const verified = second && nextRuleOf(first, leadsOf(second), settings, url)
  if (verified) return { rule: verified, isVerified: true }
  const { rule } = learnField({
    name: 'next',
    core: 'link',
    examples: [{ scope, at: { node: element.id } }],
    others: [],
  })
  return { rule, isVerified: false }
}
