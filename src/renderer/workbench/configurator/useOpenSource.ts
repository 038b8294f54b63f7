import { skipToken, useQuery } from '@tanstack/react-query'
import { useMemo, useSyncExternalStore } from 'react'
import type { SourceDetail } from '../../../shared/api'
import { type Problem, problemOf } from '../../../shared/problem'
import { call } from '../../api/client'
import { STORED } from '../../api/queries'
import { useLastKnown } from '../../common/state'
import type { DraftStore } from '../drafts/DraftStore'
import type { Entry } from '../sources/entries'

/** The source in the configurator. */
export interface OpenSource {
  id: string
  /** The draft's if there is one, as of the last pause in typing. */
  text: string
  saved: SourceDetail | null
  hasDraft: boolean
}

export const sourceKey = (id: string | undefined) => [STORED, 'source', id]

export function useOpenSource(
  entry: Entry | undefined,
  drafts: DraftStore,
): { source?: OpenSource; isLeaving?: boolean; problem?: Problem } {
  const id = entry?.id
  const isSaved = !!entry?.saved
  const { data, error } = useQuery({
    queryKey: sourceKey(id),
    queryFn: id && isSaved ? () => call('getSource', { id }) : skipToken,
    gcTime: 0,
  })
  const draft = useSyncExternalStore(drafts.subscribe, drafts.snapshot).get(id ?? '')
  const loaded = useMemo(() => {
    const saved = isSaved ? data : null
    const text = draft?.text ?? saved?.text
    return id && saved !== undefined && text !== undefined ? { id, text, saved, hasDraft: !!draft } : undefined
  }, [id, isSaved, data, draft])
  // The one before stays for the moment that the next takes to load, so that the panes do not blink.
  const source = useLastKnown(loaded)

  if (!entry) return {}
  return error && !loaded ? { problem: problemOf(error) } : { source, isLeaving: source?.id !== id }
}
