import { useQuery } from '@tanstack/react-query'
import { use } from 'react'
import { call } from '../../api/client'
import { loadable, queryClient } from '../../api/queries'
import { IsOnScreen } from '../../common/Screen'
import { ARCHIVE } from '../queries'

const BUSY_POLL_MS = 1000
const CURATION = [ARCHIVE, 'curation']
const AT_REST = { isFiltering: false, isClassifying: false }

export function useRubrics() {
  const rubrics = useQuery({ queryKey: [...CURATION, 'rubrics'], queryFn: () => call('listRubrics', undefined) })
  return loadable(rubrics)
}

export function useFilters() {
  const filters = useQuery({ queryKey: [...CURATION, 'filters'], queryFn: () => call('listFilters', undefined) })
  return loadable(filters)
}

export function useVocabulary() {
  const queryKey = [...CURATION, 'vocabulary']
  const vocabulary = useQuery({ queryKey, queryFn: () => call('getVocabulary', undefined), gcTime: 0 })
  return loadable(vocabulary)
}

/** What the background is still doing. When it has finished, the whole screen is asked for again. */
export function useProgress(): typeof AT_REST {
  const isBusy = (progress = AT_REST) => progress.isFiltering || progress.isClassifying
  const isOnScreen = use(IsOnScreen)
  const { data } = useQuery({
    queryKey: [...CURATION, 'progress'],
    async queryFn({ queryKey }) {
      const progress = await call('getCuration', undefined)
      if (isBusy(queryClient.getQueryData(queryKey)) && !isBusy(progress))
        void queryClient.invalidateQueries({
          queryKey: [ARCHIVE],
          predicate: (other) => other.queryKey[2] !== 'progress',
        })
      return progress
    },
    refetchInterval: ({ state }) => isOnScreen && isBusy(state.data) && BUSY_POLL_MS,
  })
  return data ?? AT_REST
}

/** Waits for a change, and then until it shows. */
export async function changing(change: Promise<unknown>): Promise<void> {
  await change
  await queryClient.invalidateQueries({ queryKey: [ARCHIVE] })
}
