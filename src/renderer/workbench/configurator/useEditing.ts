import { useMap, useSet } from '@mantine/hooks'
import { useEffect, useRef } from 'react'
import type { Draft, DraftRef, Revision } from '../../../shared/api'
import { call } from '../../api/client'
import { queryClient, refreshStored } from '../../api/queries'
import { act, warn } from '../../common/notify'
import type { DraftStore } from '../drafts/DraftStore'
import { type OpenSource, sourceKey } from './useOpenSource'

export type Editing = ReturnType<typeof useEditing>

/** Turns typing into drafts, and drafts into revisions. */
export function useEditing(source: OpenSource | undefined, drafts: DraftStore) {
  // By id, as a Save may end after the operator has gone to another source.
  const conflicts = useMap<string, Revision>()
  const rereadables = useMap<string, number>()
  const savingIds = useSet<string>()
  const openId = source?.id ?? ''
  const isSaving = savingIds.has(openId)
  const latestOpenId = useRef(openId)
  useEffect(() => {
    latestOpenId.current = openId
  }, [openId])
  const saving = useRef(Promise.resolve())

  const draftOf = ({ id, saved }: OpenSource, text: string): Draft => ({
    id,
    text,
    baseRevision: (drafts.get(id) ?? { baseRevision: saved?.revision ?? null }).baseRevision,
  })

  async function saveNow(draft: Draft): Promise<void> {
    const { id } = draft
    await drafts.flush()
    const result = await call('saveSource', draft)
    if (!result.saved) {
      conflicts.set(id, result.current)
      if (latestOpenId.current !== id) warn(`${id} was not saved, as it has changed elsewhere. Open it to compare.`)
      return
    }
    // The saved text must be at hand before the draft goes, or the editor would show the old one for a moment.
    const detail = await call('getSource', { id })
    await queryClient.cancelQueries({ queryKey: sourceKey(id) })
    queryClient.setQueryData(sourceKey(id), detail)
    await refreshStored()
    const typedSince = drafts.get(id)
    if (typedSince && typedSince.text !== draft.text) drafts.put({ ...typedSince, baseRevision: result.revision })
    else drafts.discard(id)
    if (result.rereadable) rereadables.set(id, result.rereadable)
  }

  /** One at a time: a second Ctrl+S would otherwise be in conflict with the first. */
  function save(change?: Partial<Draft>): Promise<void> {
    const work = async () => {
      if (!source) return
      const draft = drafts.get(source.id)
      if (!draft && !change) return
      const wanted = { ...(draft ?? draftOf(source, source.text)), ...change }
      if (change) drafts.put(wanted)
      savingIds.add(source.id)
      await saveNow(wanted).finally(() => savingIds.delete(source.id))
    }
    saving.current = saving.current.then(work, work)
    return saving.current
  }

  return {
    isSaving,
    /** The revision that someone else saved while the draft was being written. */
    conflict: conflicts.get(openId),
    /** How many stored items the last Save's rules could read again. */
    rereadable: Math.min(rereadables.get(openId) ?? 0, source?.saved?.items ?? 0),
    save,
    /** Up to the last keystroke. */
    current: (): DraftRef | undefined => source && { id: source.id, text: drafts.get(source.id)?.text ?? source.text },
    type(text: string) {
      if (!source) return
      if (text === source.saved?.text && !isSaving) drafts.discard(source.id)
      else drafts.type(draftOf(source, text))
    },
    discard: () => source && drafts.discard(source.id),
    closeConflict: () => conflicts.delete(openId),
    declineReread: () => rereadables.delete(openId),
    reread() {
      rereadables.delete(openId)
      if (source) act(() => call('startScans', { ids: [source.id], refresh: true }))
    },
  }
}
