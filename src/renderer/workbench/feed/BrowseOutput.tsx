import { Button, Loader } from '@mantine/core'
import { IconPlayerPlay, IconRss, IconSearchOff } from '@tabler/icons-react'
import { counted } from '../../../shared/counted'
import { Blank, Failed, Loading } from '../../common/Blank'
import { Problems } from '../../common/Problems'
import { withKeys } from '../../common/shortcuts'
import { CodeView } from '../../monaco/CodeView'
import { Pane } from '../Pane'
import { VIEW_LABELS } from '../views'
import type { BrowseRun } from './browseRun'
import { FeedOutput, type FeedTab } from './FeedOutput'
import { Trace } from './Trace'
import type { Browse } from './useBrowse'

interface Props {
  browse: Browse
  /** The source's text as it now stands. */
  text: string | undefined
  tab: FeedTab
  onTab: (tab: FeedTab) => void
  onOpen: (url: string) => void
}

function summary({ stage, isExport, items, trace, hasMore }: BrowseRun): string {
  const pages = counted(
    trace.reduce((sum, step) => sum + step.pagesRead, 0),
    'page',
  )
  const found = `${hasMore ? 'First ' : ''}${counted(items.length, 'item')} from ${pages}`
  if (stage === 'running' && isExport) return `Reading all for the CSV: ${found}`
  return stage === 'stopped' ? `Stopped: ${found}` : found
}

export function BrowseOutput({ browse: { run, stop, more, exportCsv }, text, tab, onTab, onOpen }: Props) {
  if (!run) {
    return (
      <Pane name="output" label="Output" tools={<strong>{VIEW_LABELS.browse}</strong>}>
        <Blank icon={IconPlayerPlay} title="Nothing browsed yet">
          {withKeys('Browse', 'browse')} runs the source as it stands in the configurator, and stores nothing.
        </Blank>
      </Pane>
    )
  }
  const { request, stage, items, trace, problems, rss, hasMore } = run
  const isRunning = stage === 'running'
  const traceView = <Trace steps={trace} told={problems} isRunning={isRunning} onOpen={onOpen} />

  function renderEmpty() {
    if (isRunning) return trace.length > 0 ? traceView : <Loading />
    if (trace.length > 0) return traceView
    return <Blank icon={IconSearchOff} title="No items" />
  }

  const status = (
    <>
      {text !== request.text && (
        <span
          className="pill"
          data-tone="warn"
          title="The source has been edited since. Browse again to see the change."
        >
          edited since
        </span>
      )}
      {isRunning && <Loader size={12} />}
      <output className="muted clip" aria-label="Browse status">
        {stage === 'failed' ? 'Failed' : summary(run)}
      </output>
      {isRunning && (
        <Button variant="default" size="compact-xs" onClick={stop}>
          Stop
        </Button>
      )}
      {hasMore && (
        <Button variant="default" size="compact-xs" onClick={more}>
          More
        </Button>
      )}
      {!isRunning && items.length > 0 && (
        <Button variant="default" size="compact-xs" onClick={exportCsv}>
          Export CSV
        </Button>
      )}
    </>
  )
  const failure = stage === 'failed' && trace.length === 0 ? problems[0] : undefined

  return (
    <FeedOutput
      title={VIEW_LABELS.browse}
      source={request}
      items={items}
      tabs={['Reader', 'Table', 'RSS', 'Trace']}
      tab={tab}
      onTab={onTab}
      onOpen={onOpen}
      status={status}
      notice={
        !failure && (
          <Problems problems={problems} tone={stage === 'done' && items.length > 0 ? 'warn' : 'bad'} onOpen={onOpen} />
        )
      }
      empty={failure ? <Failed problem={failure} /> : renderEmpty()}
      trace={failure ? <Failed problem={failure} /> : traceView}
      rss={
        rss === null ? (
          <Blank icon={IconRss} title="The RSS is written when Browse runs to its end" />
        ) : (
          <CodeView label="RSS" text={rss} language="xml" />
        )
      }
    />
  )
}
