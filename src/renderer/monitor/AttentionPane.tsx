import { Button } from '@mantine/core'
import { IconCircleCheck } from '@tabler/icons-react'
import { counted } from '../../shared/counted'
import type { MonitorRow } from '../../shared/monitor'
import { Blank } from '../common/Blank'
import { Panel } from '../common/Panel'
import { VirtualList } from '../common/VirtualList'
import { When } from '../common/When'
import type { Concern } from './attention'
import { Badge, Cell } from './parts'
import type { Actions } from './useActions'

const ROW_HEIGHT_PX = 46
const NAMED_SOURCES = 6

interface Props {
  concerns: Concern[]
  concernKey: string | null
  sources: MonitorRow[]
  actions: Actions
  nowMs: number
  onChoose: (concern: Concern) => void
}

/** What can be done about an entry, by label. The first is the next step, and what Enter does. */
function stepsOf({ kind, sources, remedy }: Concern, actions: Actions, onShow: () => void): Record<string, () => void> {
  const [source] = sources
  const scan = { 'Scan again': () => actions.scan(sources) }
  const show = { 'Show them': onShow }
  if (sources.length > 1 && kind === 'applied') return { ...show, 'Dismiss all': () => actions.dismissRepairs(sources) }
  if (sources.length > 1) return remedy === 'scan' ? { ...scan, ...show } : show
  const review = { Review: () => actions.repair(source) }
  const dismiss = { Dismiss: () => actions.dismissRepairs(sources) }
  const found = source.repair?.found
  if (kind === 'proposed' && found) return { ...review, Apply: () => actions.applyRepair(source, found), ...dismiss }
  if (kind === 'applied') return { ...review, Undo: () => actions.undoRepair(source), ...dismiss }
  const repair = source.repair ? review : { 'Look for a repair': () => actions.repair(source) }
  return { ...{ scan, repair, edit: {} }[remedy], Open: () => actions.open(source) }
}

function Subject({ sources }: { sources: Concern['sources'] }) {
  if (sources.length === 1) return <bdi className="subject">{sources[0].title}</bdi>
  return (
    <>
      <span className="subject">{counted(sources.length, 'source')}</span>
      {sources.slice(0, NAMED_SOURCES).map(({ id, title }) => (
        <span key={id} className="muted">
          {' · '}
          <bdi>{title}</bdi>
        </span>
      ))}
    </>
  )
}

export function AttentionPane({ concerns, concernKey, sources, actions, nowMs, onChoose }: Props) {
  const chosen = concerns.find(({ key }) => key === concernKey)
  const steps = (concern: Concern) => Object.entries(stepsOf(concern, actions, () => onChoose(concern)))
  const touched = new Set(concerns.flatMap((concern) => concern.sources)).size
  const working = sources.filter(({ state }) => state === 'ok').length
  const count = concerns.length > 0 && (
    <span className="muted">
      {touched !== concerns.length
        ? `${counted(concerns.length, 'entry', 'entries')} for ${counted(touched, 'source')}`
        : touched}
    </span>
  )

  return (
    <Panel name="attention" label="Needs attention" tools={count}>
      {concerns.length === 0 ? (
        <Blank icon={IconCircleCheck} title="No source needs you">
          {working > 0 && `${counted(working, 'source is', 'sources are')} working. `}
          What breaks or repairs itself shows here.
        </Blank>
      ) : (
        <VirtualList
          label="What needs attention"
          role="grid"
          rows={concerns}
          rowHeightPx={ROW_HEIGHT_PX}
          selectedIndex={chosen ? concerns.indexOf(chosen) : -1}
          followed={concernKey}
          onSelect={onChoose}
          keys={{ Enter: () => chosen && steps(chosen)[0]?.[1]() }}
        >
          {(concern) => (
            <>
              <Cell className="concern-kind">
                <Badge of={concern.kind} />
              </Cell>
              <Cell className="grow">
                <div className="clip">
                  <Subject sources={concern.sources} />
                </div>
                <div className="clip sentence" title={concern.sentence}>
                  {concern.sentence}
                </div>
              </Cell>
              <Cell className="muted concern-since">{concern.since && <When iso={concern.since} nowMs={nowMs} />}</Cell>
              <Cell className="concern-steps">
                {steps(concern).map(([label, run], at) => (
                  <Button
                    key={label}
                    size="compact-xs"
                    variant={at === 0 ? 'light' : 'default'}
                    tabIndex={concern === chosen ? 0 : -1}
                    onKeyDown={(event) => event.key === 'Enter' && event.stopPropagation()}
                    onClick={run}
                  >
                    {label}
                  </Button>
                ))}
              </Cell>
            </>
          )}
        </VirtualList>
      )}
    </Panel>
  )
}
