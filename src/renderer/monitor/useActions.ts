import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { counted } from '../../shared/counted'
import type { DemoDesign, MonitorRow } from '../../shared/monitor'
import { call } from '../api/client'
import { refreshStored } from '../api/queries'
import { act, copy, notify } from '../common/notify'
import { exportAll, exportOne } from '../workbench/sources/export'

export type Actions = ReturnType<typeof useActions>

type OpenDialog = { kind: 'repair'; source: MonitorRow } | { kind: 'remove'; sources: MonitorRow[] }

const idsOf = (sources: MonitorRow[]) => sources.map(({ id }) => id)

/** A paused source is not scanned merely because it was selected along with others. */
function scanIdsOf(sources: MonitorRow[]): string[] {
  const unpaused = sources.filter(({ state }) => state !== 'paused')
  return idsOf(unpaused.length > 0 ? unpaused : sources)
}

const actAndSay = (work: () => Promise<unknown>, message: string) => act(() => work().then(() => notify(message)))

/** Everything that can be done from the Monitor, and the dialog that one of them has opened. */
export function useActions(onOpenSource: (id: string) => void, onShowItems: (id: string) => void) {
  const [dialog, setDialog] = useState<OpenDialog | null>(null)
  const search = useMutation({ mutationFn: (id: string) => call('findRepair', { id }), onSettled: refreshStored })
  function decide(work: () => Promise<unknown>, said: string) {
    setDialog(null)
    actAndSay(work, said)
  }

  return {
    dialog,
    search,
    closeDialog: () => setDialog(null),
    open({ id }: MonitorRow) {
      setDialog(null)
      onOpenSource(id)
    },
    showItems: ({ id }: MonitorRow) => onShowItems(id),

    scan: (sources: MonitorRow[]) => act(() => call('startScans', { ids: scanIdsOf(sources) })),
    reread: (sources: MonitorRow[]) => act(() => call('startScans', { ids: scanIdsOf(sources), refresh: true })),
    pause: (sources: MonitorRow[], paused: boolean) =>
      actAndSay(
        () => call('pauseSources', { ids: idsOf(sources), paused }),
        `${paused ? 'Paused' : 'Resumed'} ${counted(sources.length, 'source')}`,
      ),
    export([first, ...rest]: MonitorRow[]) {
      if (first) act(() => (rest.length === 0 ? exportOne(first.id) : exportAll(idsOf([first, ...rest]))))
    },
    copyStarts: (sources: MonitorRow[]) =>
      copy(sources.map(({ start }) => start).join('\n'), counted(sources.length, 'address', 'addresses')),
    askRemove: (sources: MonitorRow[]) => setDialog({ kind: 'remove', sources }),
    async remove(sources: MonitorRow[], purge: boolean) {
      await call('removeSources', { ids: idsOf(sources), purge }).finally(refreshStored)
    },

    /** Shows the source's repair, and looks for one if it has none. */
    repair(source: MonitorRow) {
      if (source.repair) search.reset()
      else if (!search.isPending || search.variables !== source.id) search.mutate(source.id)
      setDialog({ kind: 'repair', source })
    },
    applyRepair: ({ id }: MonitorRow, found: string) =>
      decide(() => call('applyRepair', { id, found }), 'Applied the repair'),
    undoRepair: ({ id }: MonitorRow) => decide(() => call('undoRepair', { id }), 'Undid the repair'),
    dismissRepairs(sources: MonitorRow[]) {
      setDialog(null)
      act(async () => {
        for (const { id } of sources) await call('dismissRepair', { id })
      })
    },

    redesignDemo: ({ id }: MonitorRow, design: DemoDesign) =>
      act(async () => {
        await call('setDemoDesign', { design })
        await call('startScans', { ids: [id] })
      }),
  }
}
