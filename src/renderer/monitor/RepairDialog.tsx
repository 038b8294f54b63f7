import { Button, Group, Loader, Tabs } from '@mantine/core'
import { IconHelpCircle, IconPointFilled, IconToolsOff } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { MonitorRow, Repair } from '../../shared/monitor'
import { problemOf } from '../../shared/problem'
import { call } from '../api/client'
import { loadable, STORED } from '../api/queries'
import { Blank, Failed, Loaded } from '../common/Blank'
import { Dialog } from '../common/Dialog'
import { formatMoment, isolated } from '../common/format'
import { DiffView } from '../monaco/DiffView'
import { RepairPreview } from './RepairPreview'
import type { Actions } from './useActions'
import './repair.css'

function Evidence({ repair: { status, baseRevision, before, after, findings, doubts, preview } }: { repair: Repair }) {
  return (
    <>
      <ul className="repair-findings" aria-label="Findings">
        {doubts.map((doubt) => (
          <li key={doubt} data-tone="warn">
            <IconHelpCircle size={15} role="img" aria-label="Doubt" />
            {doubt}
          </li>
        ))}
        {findings.map((finding) => (
          <li key={finding} data-tone="plain">
            <IconPointFilled size={15} />
            {finding}
          </li>
        ))}
      </ul>
      <Tabs defaultValue="rules" keepMounted={false} className="repair-tabs">
        <Tabs.List>
          <Tabs.Tab value="rules">Rules</Tabs.Tab>
          <Tabs.Tab value="items">Items before and after</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="rules">
          <DiffView
            before={{ label: `Before: revision ${baseRevision}`, text: before }}
            after={{ label: status === 'applied' ? `In use: revision ${baseRevision + 1}` : 'Proposed', text: after }}
          />
        </Tabs.Panel>
        <Tabs.Panel value="items">
          <RepairPreview {...preview} />
        </Tabs.Panel>
      </Tabs>
    </>
  )
}

export function RepairDialog({ source, actions }: { source: MonitorRow; actions: Actions }) {
  const { id, title } = source
  const { search } = actions
  const query = useQuery({ queryKey: [STORED, 'repair', id], queryFn: () => call('getRepair', { id }), gcTime: 0 })
  const stored = loadable(query)
  const repair = search.isPending ? null : query.data

  function renderBody() {
    if (repair) return <Evidence repair={repair} />
    if (search.error) return <Failed problem={problemOf(search.error)} />
    if (search.isPending) {
      return (
        <div className="blank" role="status">
          <Loader size="sm" />
          <strong>Looking for the stored items on today’s site</strong>
          <p>This reads some of its pages, at its own pace. You may close this: a proposal will join the list.</p>
        </div>
      )
    }
    return (
      <Loaded state={stored}>
        {() => (
          <Blank icon={IconToolsOff} title="There is no repair any more">
            The source was saved, or the repair was dealt with elsewhere.
          </Blank>
        )}
      </Loaded>
    )
  }

  return (
    <Dialog
      title={`Repair of ${isolated(title)}`}
      size={repair || (query.isPending && source.repair) ? 1180 : 560}
      onClose={actions.closeDialog}
    >
      <div className="repair">
        {renderBody()}
        <Group gap="xs" wrap="nowrap">
          <Button variant="default" onClick={() => actions.open(source)}>
            Open in workbench
          </Button>
          <span className="muted grow clip">
            {repair?.status === 'proposed' &&
              `Found ${formatMoment(repair.found)}. Applying saves a revision, and can be undone.`}
            {repair?.status === 'applied' && `Found ${formatMoment(repair.found)}. Dismissing keeps the new rules.`}
          </span>
          {repair?.status === 'applied' && (
            <Button variant="default" onClick={() => actions.undoRepair(source)}>
              Undo
            </Button>
          )}
          {repair && (
            <Button
              variant={repair.status === 'applied' ? 'filled' : 'default'}
              onClick={() => actions.dismissRepairs([source])}
            >
              Dismiss
            </Button>
          )}
          {repair?.status === 'proposed' && (
            <Button onClick={() => actions.applyRepair(source, repair.found)}>Apply</Button>
          )}
        </Group>
      </div>
    </Dialog>
  )
}
