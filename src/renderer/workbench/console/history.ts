import { isSameOrigin } from '../../common/address'

export interface Visit {
  url: string
  /** Set where the cursor in the configurator led here, and not the operator's hand. */
  sample?: { pageKey: string | null }
  /** Asks the site again, whatever the cache holds. */
  isReload?: boolean
  /** The page is of a site that the open source has nothing to do with, so none of its settings apply. */
  isApart?: boolean
}

export interface History {
  visits: Visit[]
  index: number
}

export const NO_HISTORY: History = { visits: [], index: -1 }

/** One sample takes the place of another, so that Back leads to where the operator last went. */
export function withVisit(history: History, visit: Visit): History {
  const current = history.visits[history.index]
  const isSamePage = current?.url === visit.url
  if (isSamePage && visit.sample && current.sample?.pageKey === visit.sample.pageKey) return history
  const replaces = isSamePage || (visit.sample && current?.sample)
  const before = history.visits.slice(0, replaces ? history.index : history.index + 1)
  const staysApart = current?.isApart && !visit.sample && isSameOrigin(current.url, visit.url)
  return { visits: [...before, staysApart ? { ...visit, isApart: true } : visit], index: before.length }
}

export function moved(history: History, step: 1 | -1): History {
  const index = history.index + step
  if (!history.visits[index]) return history
  return { visits: history.visits.map(({ url, isApart }) => ({ url, isApart })), index }
}
