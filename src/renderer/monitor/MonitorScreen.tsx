import { Button } from '@mantine/core'
import { IconHeartRateMonitor } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { type Ref, use, useImperativeHandle, useRef } from 'react'
import { loadable, monitorQuery } from '../api/queries'
import { Blank, Loaded } from '../common/Blank'
import { IsOnScreen } from '../common/Screen'
import { Board } from './Board'
import { RemoveDialog } from './RemoveDialog'
import { RepairDialog } from './RepairDialog'
import { useActions } from './useActions'
import { useView } from './useView'
import './monitor.css'
import './table.css'
import './aside.css'

export interface MonitorHandle {
  focus(): void
}

interface Props {
  ref: Ref<MonitorHandle>
  onOpenSource: (id: string) => void
  onShowItems: (id: string) => void
  onShowWorkbench: () => void
}

/** Out of sight it draws nothing, and keeps only what the operator chose. */
export function MonitorScreen({ ref, onOpenSource, onShowItems, onShowWorkbench }: Props) {
  const isShown = use(IsOnScreen)
  const state = loadable(useQuery({ ...monitorQuery, subscribed: isShown }))
  const [view, onChange] = useView()
  const actions = useActions(onOpenSource, onShowItems)
  const root = useRef<HTMLDivElement>(null)
  useImperativeHandle(ref, () => ({
    focus: () => root.current?.querySelector<HTMLElement>('[data-pane-focus]')?.focus(),
  }))
  if (!isShown) return null

  const { dialog } = actions
  const toWorkbench = <Button onClick={onShowWorkbench}>Go to the workbench</Button>
  return (
    <div ref={root} className="monitor">
      <Loaded state={state}>
        {(monitor) =>
          monitor.sources.length > 0 ? (
            <Board {...{ monitor, view, onChange, actions }} />
          ) : (
            <Blank icon={IconHeartRateMonitor} title="No sources to watch yet" action={toWorkbench}>
              Once a source is saved, its scans, its items and whatever needs you show here.
            </Blank>
          )
        }
      </Loaded>
      {dialog?.kind === 'repair' && <RepairDialog source={dialog.source} actions={actions} />}
      {dialog?.kind === 'remove' && <RemoveDialog sources={dialog.sources} actions={actions} />}
    </div>
  )
}
