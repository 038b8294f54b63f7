import type { ReactNode } from 'react'
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels'
import { usePaneFocus } from './paneFocus'

type Props = Record<'sources' | 'pageConsole' | 'output' | 'configurator', ReactNode>

/** The four panes, whose sizes are remembered. */
export function Panes({ sources, pageConsole, output, configurator }: Props) {
  const columns = useDefaultLayout({ id: 'workbench' })
  usePaneFocus()
  return (
    <Group className="panes" defaultLayout={columns.defaultLayout} onLayoutChanged={columns.onLayoutChanged}>
      <Panel id="left" defaultSize={340} minSize={270} groupResizeBehavior="preserve-pixel-size">
        <Column id="left" top={sources} bottom={pageConsole} bottomSize={333} />
      </Panel>
      <Separator className="separator" aria-label="Width of the left panes" />
      <Panel id="right" minSize={480}>
        <Column id="right" top={output} bottom={configurator} bottomSize="50%" />
      </Panel>
    </Group>
  )
}

function Column({
  id,
  top,
  bottom,
  bottomSize,
}: {
  id: string
  top: ReactNode
  bottom: ReactNode
  bottomSize: number | string
}) {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id: `workbench-${id}` })
  return (
    <Group orientation="vertical" defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      <Panel id={`top-${id}`} minSize={110}>
        {top}
      </Panel>
      <Separator className="separator" aria-label={`Height of the ${id} panes`} />
      <Panel id={`bottom-${id}`} defaultSize={bottomSize} minSize={110}>
        {bottom}
      </Panel>
    </Group>
  )
}
