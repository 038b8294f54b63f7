import { groupBy } from '../../../shared/group-by'
import { fold } from '../../page/text'
import type { Entry } from './shelves'
import { ADVERT_WORDS } from './words'

/** A mark of cards that may have been placed among a category's own. */
export interface Suspect {
  mark: string
  entries: Entry[]
  /** It says so, or the same cards stand on every page. Otherwise only their own pages can tell. */
  isPlain: boolean
  /** It fills the same places on too many pages for chance. */
  recurs: boolean
}

const MOST_SUSPECTS = 12

/** Adverts fill the same places on each page; reductions and sold-out products come as they come. */
export function suspectsAmong(pages: Entry[][]): Suspect[] {
  const marked = pages.flatMap((entries, page) =>
    entries.flatMap((entry, place) => entry.marks.map((mark) => ({ mark, entry, page, place }))),
  )
  const suspects = [...groupBy(marked, ({ mark }) => mark)].flatMap(([mark, uses]) => {
    const entries = [...new Map(uses.map(({ entry }) => [entry.key, entry])).values()]
    const byPage = groupBy(uses, ({ page }) => page)
    const places = byPage.get(0)?.map(({ place }) => place) ?? []
    // A short last page may not reach the advert's place, and then has it at its end or not at all.
    const isRegular =
      places.length > 0 &&
      pages.every(({ length }, page) => {
        const own = byPage.get(page)?.map(({ place }) => place) ?? []
        return String(own) === String(places) || (length < (pages[0]?.length ?? 0) && own.length <= places.length)
      })
    const isPinned = isRegular && byPage.size > 1 && entries.length === places.length
    const isPlain = isPinned || ADVERT_WORDS.test(fold(mark.replace(/([a-z])([A-Z])/g, '$1 $2')))
    return isPlain || isRegular ? { mark, entries, isPlain, recurs: isRegular && byPage.size > 2 } : []
  })
  const rankOf = ({ mark, isPlain }: Suspect) => (isPlain ? 0 : 2) + Number(mark.includes(':contains'))
  return suspects.sort((a, b) => rankOf(a) - rankOf(b)).slice(0, MOST_SUSPECTS)
}
