import { Loaded } from '../common/Blank'
import { useDraftStore } from './drafts/useDraftStore'
import { Workbench, type WorkbenchProps } from './Workbench'
import './workbench.css'

export function WorkbenchScreen(props: Omit<WorkbenchProps, 'drafts'>) {
  return <Loaded state={useDraftStore()}>{(drafts) => <Workbench drafts={drafts} {...props} />}</Loaded>
}
