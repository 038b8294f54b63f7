import { useLocalStorage } from '@mantine/hooks'
import { useQuery } from '@tanstack/react-query'
import { use, useEffect, useEffectEvent, useMemo, useRef, useState, useSyncExternalStore } from 'react'
import type { Monitor } from '../../../shared/monitor'
import { call } from '../../api/client'
import { loadable, monitorQuery, queryClient, refreshStored, useScans } from '../../api/queries'
import { isSameAddress } from '../../common/address'
import { act, warn } from '../../common/notify'
import { IsOnScreen } from '../../common/Screen'
import type { DraftStore } from '../drafts/DraftStore'
import { focusPane } from '../paneFocus'
import type { Findings } from '../suggestion/useSuggest'
import { byTitle, type Entry, entriesOf } from './entries'
import { exportAll, exportOne, exportOpml } from './export'

export type Sources = ReturnType<typeof useSources>

const sortedSources = ({ sources }: Monitor) => byTitle(sources)

/** The list of sources, which of them is chosen, and what can be done to them. */
export function useSources(drafts: DraftStore) {
  const { data, error } = useQuery({ ...monitorQuery, select: sortedSources })
  const draftsById = useSyncExternalStore(drafts.subscribe, drafts.snapshot)
  const entries = useMemo(() => data && entriesOf(data, draftsById), [data, draftsById])
  const [chosenId, setChosenId] = useLocalStorage({
    key: 'chosen-source',
    defaultValue: '',
    getInitialValueInEffect: false,
    sync: false,
  })
  const chosen: Entry | undefined = entries?.find(({ id }) => id === chosenId) ?? entries?.[0]

  // Where the first source stands in for a choice, it stays chosen when others come before it.
  const keepChoice = useEffectEvent(() => chosen && setChosenId(chosen.id))
  const hasChoice = chosen !== undefined
  useEffect(() => {
    if (hasChoice) keepChoice()
  }, [hasChoice])

  /** The open source, unless it is being renamed or deleted from here. */
  const watchedId = useRef<string>(undefined)
  const isOnScreen = use(IsOnScreen)
  const noticeLoss = useEffectEvent((openId: string | undefined) => {
    if (watchedId.current === chosenId && openId !== chosenId) {
      if (isOnScreen) warn(`${chosenId} was removed or renamed elsewhere.`)
      keepChoice()
      // Keys that were meant for it must not land in the one that takes its place.
      if (document.activeElement?.closest('.source-editor')) focusPane('sources')
    }
    watchedId.current = openId
  })
  useEffect(() => noticeLoss(chosen?.id), [chosen?.id])

  const [findingsById, setFindingsById] = useState<ReadonlyMap<string, Findings | undefined>>(new Map())
  const setFindings = (id: string, findings?: Findings) => setFindingsById((last) => new Map(last).set(id, findings))

  function choose(id: string) {
    void drafts.flush()
    setChosenId(id)
  }

  /** Writes the draft of a source that was never saved. */
  function create(id: string, text: string, findings?: Findings) {
    setFindings(id, findings)
    drafts.put({ id, text, baseRevision: null })
    choose(id)
  }

  return {
    list: loadable({ data: entries, error }),
    chosen,
    scans: useScans(),
    choose,
    create,
    /** What the chosen source was suggested from, until its first Save. */
    findings: chosen && !chosen.saved ? findingsById.get(chosen.id) : undefined,
    forgetFindings: (id: string) => setFindings(id),
    startingAt: (address: string) => entries?.find(({ saved }) => saved && isSameAddress(saved.start, address)),
    // Some file systems cannot tell ids apart by their case, and sources are exported as files.
    isTaken: (id: string) => entries?.some((entry) => entry.id.toLowerCase() === id.toLowerCase()) ?? false,

    async duplicate({ id }: Entry, newId: string) {
      create(newId, drafts.get(id)?.text ?? (await call('getSource', { id })).text)
    },

    async rename({ id, saved }: Entry, newId: string) {
      await drafts.flush()
      watchedId.current = undefined
      if (saved) await call('renameSource', { id, newId })
      // The list and the choice change together, or another source would open in between.
      queryClient.setQueryData(
        monitorQuery.queryKey,
        (last) =>
          last && { ...last, sources: last.sources.map((each) => (each.id === id ? { ...each, id: newId } : each)) },
      )
      const draft = drafts.get(id)
      if (draft) drafts.put({ ...draft, id: newId })
      setFindings(newId, findingsById.get(id))
      drafts.discard(id)
      choose(newId)
      // Not waited for: the dialog would stay over the renamed source, and take the keys that are meant for it.
      void refreshStored()
    },

    async remove({ id, saved }: Entry, purge: boolean) {
      watchedId.current = undefined
      if (saved) await call('removeSources', { ids: [id], purge })
      const index = entries?.findIndex((entry) => entry.id === id) ?? 0
      choose((entries?.[index + 1] ?? entries?.[index - 1])?.id ?? '')
      drafts.discard(id)
      await Promise.all([drafts.flush(), refreshStored()])
    },

    pause: (id: string, paused: boolean) => act(() => call('pauseSources', { ids: [id], paused })),
    resume: (ids: string[]) => act(() => call('pauseSources', { ids, paused: false })),
    scan: (id: string) => act(() => call('startScans', { ids: [id] })),
    scanAll: () => act(() => call('startScans', {})),
    exportOne: (id: string) => act(() => exportOne(id)),
    exportAll: () => act(exportAll),
    exportOpml: () => act(exportOpml),
  }
}
