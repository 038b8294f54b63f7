import { Loaded } from '../common/Blank'
import { useDraftStore } from './drafts/useDraftStore'
import { Workbench } from './Workbench'
import './workbench.css'

export function WorkbenchScreen() {
  return <Loaded state={useDraftStore()}>{(drafts) => <Workbench drafts={drafts} />}</Loaded>
}
