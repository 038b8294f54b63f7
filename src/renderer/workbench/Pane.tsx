import { Panel, type PanelProps } from '../common/Panel'
import type { PaneName } from './paneFocus'

/** A panel that the workbench's keys can find by its name. */
export const Pane = (props: PanelProps & { name: PaneName }) => (
  <Panel className="pane" data-pane={props.name} {...props} />
)
