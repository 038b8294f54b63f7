import { Button } from '@mantine/core'
import { IconBrush, IconListDetails, IconTool } from '@tabler/icons-react'
import { counted } from '../../shared/counted'
import type { Monitor, MonitorRow } from '../../shared/monitor'
import { placedMessage } from '../../shared/problem'
import { isSameOrigin } from '../common/address'
import { Blank } from '../common/Blank'
import { formatMoment, shortAddress } from '../common/format'
import { Panel } from '../common/Panel'
import { Problems } from '../common/Problems'
import { ownProblems } from './attention'
import { BADGES, Badge } from './parts'
import { SourceLog } from './SourceLog'
import type { Actions } from './useActions'

interface Props {
  source: MonitorRow | undefined
  demo: Monitor['demo']
  actions: Actions
}

export function DetailsPane({ source, demo, actions }: Props) {
  if (!source) {
    return (
      <Panel name="details" label="Source">
        <Blank icon={IconListDetails} title="No source is chosen" />
      </Panel>
    )
  }
  const { id, title, start, tags, state, since, repair, remedy } = source
  const problems = ownProblems(source.problems)
  const isAiling = state === 'broken' || state === 'degraded'
  const tools = (
    <>
      <strong className="clip grow">
        <bdi>{title}</bdi>
      </strong>
      <Button variant="default" size="compact-xs" onClick={() => actions.open(source)}>
        Open in workbench
      </Button>
    </>
  )

  return (
    <Panel name="details" label="Source" tools={tools}>
      <div key={id} className="scroll" data-pane-focus tabIndex={-1}>
        <div className="details-facts">
          <Badge of={state} />
          <span className="muted since">{since && `since ${formatMoment(since)}`}</span>
          {isAiling && remedy !== 'repair' && (
            <Button variant="light" size="compact-xs" onClick={() => actions.scan([source])}>
              Scan again
            </Button>
          )}
          {isAiling && remedy === 'repair' && !repair && (
            <Button variant="light" size="compact-xs" onClick={() => actions.repair(source)}>
              Look for a repair
            </Button>
          )}
        </div>
        <div className="details-facts">
          <bdi className="muted clip" title={start}>
            {shortAddress(start)}
          </bdi>
          {tags.map((tag) => (
            <bdi key={tag} className="pill" data-tone="plain">
              {tag}
            </bdi>
          ))}
          <button type="button" className="link details-items" onClick={() => actions.showItems(source)}>
            {counted(source.items, 'item')} in the archive
          </button>
        </div>
        <Problems
          problems={problems.map((problem) => ({ ...problem, message: placedMessage(problem, start) }))}
          tone={state === 'ok' ? 'plain' : state === 'broken' ? 'bad' : 'warn'}
        />
        {repair && (
          <p className="notice" data-tone={BADGES[repair.status].tone}>
            <IconTool size={15} />
            <span className="grow">
              {repair.status === 'applied' ? 'Its rules were repaired.' : 'New rules are proposed.'}
            </span>
            <Button variant="default" size="compact-xs" onClick={() => actions.repair(source)}>
              Review the repair
            </Button>
          </p>
        )}
        {demo && isSameOrigin(start, demo.origin) && (
          <p className="notice" data-tone="note">
            <IconBrush size={15} />
            <span className="grow">Change the demo site’s design, and watch its rules be repaired.</span>
            <Button
              variant="default"
              size="compact-xs"
              onClick={() => actions.redesignDemo(source, demo.design === 'classic' ? 'modern' : 'classic')}
            >
              {demo.design === 'classic' ? 'Redesign it' : 'Change it back'}
            </Button>
          </p>
        )}
        <h3 className="caption">Log</h3>
        <SourceLog id={id} current={problems} />
      </div>
    </Panel>
  )
}
