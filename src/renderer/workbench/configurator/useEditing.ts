import { useRef, useState } from 'react'
import type { Draft, DraftRef, Revision } from '../../../shared/api'
import { call } from '../../api/client'
import { queryClient, refreshStored } from '../../api/queries'
import { act } from '../../common/notify'
import { useStateOf } from '../../common/state'
import type { DraftStore } from '../drafts/DraftStore'
import { type OpenSource, sourceKey } from './useOpenSource'

export type Editing = ReturnType<typeof useEditing>

/** Turns typing into drafts, and drafts into revisions. */
export function useEditing(source: OpenSource | undefined, drafts: DraftStore) {
  const [conflict, setConflict] = useStateOf<Revision | null>(source?.id, null)
  const [rereadable, setRereadable] = useStateOf<number>(source?.id, 0)
  const [isSaving, setIsSaving] = useState(false)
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
    if (!result.saved) return setConflict(result.current)
    // The saved text must be at hand before the draft goes, or the editor would show the old one for a moment.
    const detail = await call('getSource', { id })
    await queryClient.cancelQueries({ queryKey: sourceKey(id) })
    queryClient.setQueryData(sourceKey(id), detail)
    await refreshStored()
    const typedSince = drafts.get(id)
    if (typedSince && typedSince.text !== draft.text) drafts.put({ ...typedSince, baseRevision: result.revision })
    else drafts.discard(id)
    setRereadable((offered) => result.rereadable || offered)
  }

  /** One at a time: a second Ctrl+S would otherwise be in conflict with the first. */
  function save(change?: Partial<Draft>): Promise<void> {
    const work = async () => {
      if (!source) return
      const draft = drafts.get(source.id)
      if (!draft && !change) return
      const wanted = { ...(draft ?? draftOf(source, source.text)), ...change }
      if (change) drafts.put(wanted)
      setIsSaving(true)
      await saveNow(wanted).finally(() => setIsSaving(false))
    }
    saving.current = saving.current.then(work, work)
    return saving.current
  }

  return {
    isSaving,
    /** The revision that someone else saved while the draft was being written. */
    conflict,
    /** How many stored items the last Save's rules could read again. */
    rereadable,
    save,
    /** Up to the last keystroke. */
    current: (): DraftRef | undefined => source && { id: source.id, text: drafts.get(source.id)?.text ?? source.text },
    type(text: string) {
      if (!source) return
      if (text === source.saved?.text && !isSaving) drafts.discard(source.id)
      else drafts.type(draftOf(source, text))
    },
    discard: () => source && drafts.discard(source.id),
    closeConflict: () => setConflict(null),
    declineReread: () => setRereadable(0),
    reread() {
      setRereadable(0)
      if (source) act(() => call('startScans', { ids: [source.id], refresh: true }))
    },
  }
}
