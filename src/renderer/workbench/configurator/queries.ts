import { useQuery } from '@tanstack/react-query'
import type { DraftRef, Revision } from '../../../shared/api'
import { secretNames } from '../../../shared/source/secrets'
import { addressesOf, type Source } from '../../../shared/source/types'
import { call } from '../../api/client'
import { type Loadable, loadable, refreshStored, STORED } from '../../api/queries'
import { copy } from '../../common/notify'

export const useRevisions = (id: string, isWanted: boolean): Loadable<Revision[]> =>
  loadable(
    useQuery({
      queryKey: [STORED, 'revisions', id],
      queryFn: () => call('listRevisions', { id }),
      enabled: isWanted,
      gcTime: 0,
    }),
  )

/** The secrets that a text names. `parsed` is what the text says, if it has no errors. */
export function useSecrets({ id, text }: DraftRef, parsed: Source | undefined) {
  const names = parsed ? secretNames(parsed) : []
  const { data } = useQuery({
    // A secret is bound to the start's origin and the proxy.
    queryKey: [STORED, 'secrets', id, names, parsed && addressesOf(parsed), parsed?.request?.proxy],
    queryFn: () => call('listSecrets', { id, text }),
    enabled: names.length > 0,
    gcTime: 0,
  })
  async function set(values: [name: string, value: string][]) {
    for (const [name, value] of values) await call('setSecret', { id, text, name, value })
    await refreshStored()
  }
  return { secrets: data ?? [], set }
}

/** Copies the RSS address of a tag's feed, or of all sources'. */
export function copyMergedFeed(tag?: string): void {
  copy(
    call('getFeeds', { tag }).then(({ rss }) => rss),
    'the feed’s address',
  )
}
