import { Button } from '@mantine/core'
import { IconArrowUp } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { counted } from '../../../shared/counted'
import { operatorHint } from '../../../shared/query-hint'
import { Failed, Loading } from '../../common/Blank'
import { Panel } from '../../common/Panel'
import { Problems } from '../../common/Problems'
import { TryAgain } from '../../common/TryAgain'
import { VirtualList } from '../../common/VirtualList'
import type { Moves } from '../useView'
import { ExportMenu } from './ExportMenu'
import { Histogram } from './Histogram'
import { HIT_HEIGHT_PX, HitRow } from './HitRow'
import type { Listing, Results } from './useResults'
import type { Summary } from './useSummary'
import './results.css'

interface Props {
  label: string
  results: Results
  summary: Summary
  arrivals: number
  selectedIndex: number
  nowMs: number
  moves: Moves
  /** They work while the list has the focus. */
  keys: Record<string, () => void>
  chips: ReactNode
  empty: ReactNode
}

export function ResultsPane(props: Props) {
  const { label, results, summary, arrivals, chips, moves } = props
  const { listing, isOutdated, wrongQuery, failure, retry } = results
  const counts = summary.counts.kind === 'ready' ? summary.counts.value : null
  const hint = listing.kind === 'ready' && !wrongQuery && operatorHint(listing.value.query.text)
  const tryAgain = <TryAgain onClick={retry} />
  const tools = listing.kind === 'ready' && (
    <>
      <output className="muted clip grow" aria-label="Matches">
        {counts && !wrongQuery && `${counts.isPartial ? 'over ' : ''}${counted(counts.total, 'item')}`}
      </output>
      <span className="arrivals" aria-live="polite">
        {arrivals > 0 && !isOutdated && (
          <Button size="compact-xs" radius="xl" leftSection={<IconArrowUp size={13} />} onClick={moves.renew}>
            {arrivals.toLocaleString('en')} new
          </Button>
        )}
      </span>
      <ExportMenu listing={listing.value} disabled={wrongQuery !== null || listing.value.hits.length === 0} />
    </>
  )

  return (
    <Panel name="results" label={label} tools={tools}>
      {chips}
      {listing.kind === 'loading' && <Loading />}
      {listing.kind === 'failed' && <Failed problem={listing.problem} action={!wrongQuery && tryAgain} />}
      {listing.kind === 'ready' && (
        <div className="results-body" aria-busy={isOutdated} inert={wrongQuery !== null}>
          {listing.value.hits.length > 0 ? <Hits {...props} listing={listing.value} /> : props.empty}
        </div>
      )}
      {hint && <p className="muted results-note">{hint}</p>}
      {failure && (
        <div className="results-failure" data-tone="bad">
          <Problems problems={[failure]} />
          {tryAgain}
        </div>
      )}
    </Panel>
  )
}

function Hits({ listing, results, summary, selectedIndex, nowMs, moves, keys }: Props & { listing: Listing }) {
  const { serial, hits, query, isCompleted } = listing
  const { counts } = summary
  return (
    <>
      <div className="histogram" aria-busy={summary.isOutdated}>
        {counts.kind === 'ready' && <Histogram summary={counts.value} onNarrow={moves.narrow} />}
        {counts.kind === 'failed' && <Problems problems={[counts.problem]} />}
      </div>
      <VirtualList
        label="Results"
        rows={hits}
        rowHeightPx={HIT_HEIGHT_PX}
        selectedIndex={selectedIndex}
        followed={`${serial} ${selectedIndex}`}
        onSelect={({ id }, index) => moves.choose({ serial, id, index })}
        onNearEnd={results.more}
        keys={keys}
      >
        {(hit) => <HitRow hit={hit} nowMs={nowMs} />}
      </VirtualList>
      {isCompleted && (
        <p className="muted clip results-note">
          No item has it as typed. These match <bdi className="mono">{query.text}</bdi>
        </p>
      )}
    </>
  )
}
