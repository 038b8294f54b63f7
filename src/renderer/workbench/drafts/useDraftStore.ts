import { useWindowEvent } from '@mantine/hooks'
import { useQuery } from '@tanstack/react-query'
import { call } from '../../api/client'
import { type Loadable, loadable } from '../../api/queries'
import { type Change, DraftStore, type Journal } from './DraftStore'

/** A request that is to outlive its page may carry 64 kB, and a character takes up to three bytes. */
const KEEPALIVE_CHARACTERS = 20_000
const RETRY_MS = 1000

function browserJournal(dataFolder: string): Journal {
  // Two data folders may take turns on one port, and so on one localStorage.
  const prefix = `unsent-draft ${JSON.stringify(dataFolder)} `
  return {
    read: () =>
      Object.entries(localStorage).flatMap(([key, json]) => (key.startsWith(prefix) ? [JSON.parse(json)] : [])),
    write: (change) => localStorage.setItem(prefix + change[0], JSON.stringify(change)),
    erase: (id) => localStorage.removeItem(prefix + id),
  }
}

const send = ([id, draft]: Change) =>
  draft
    ? call('keepDraft', draft, { keepalive: draft.text.length < KEEPALIVE_CHARACTERS })
    : call('discardDraft', { id }, { keepalive: true })

async function loadDrafts(): Promise<DraftStore> {
  const [kept, { dataFolder }] = await Promise.all([call('listDrafts', undefined), call('about', undefined)])
  return new DraftStore(kept, browserJournal(dataFolder), send)
}

export function useDraftStore(): Loadable<DraftStore> {
  const query = useQuery({
    queryKey: ['drafts'],
    queryFn: loadDrafts,
    staleTime: Infinity,
    gcTime: Infinity,
    refetchInterval: ({ state }) => (state.data ? false : RETRY_MS),
  })
  useWindowEvent('pagehide', () => query.data?.flush())
  return loadable(query)
}
