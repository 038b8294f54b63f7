import type { TraceStep } from '../../../shared/api'
import { counted } from '../../../shared/counted'
import type { Problem } from '../../../shared/problem'
import { AddressLink } from '../../common/AddressLink'
import { Problems } from '../../common/Problems'
import { untold } from '../untold'

interface Props {
  steps: TraceStep[]
  /** What stands above the trace already. */
  told: Problem[]
  isRunning: boolean
  onOpen: (url: string) => void
}

export function Trace({ steps, told, isRunning, onOpen }: Props) {
  const hasSeveral = steps.some(({ configurator }) => configurator > 0)
  return (
    <ol className="scroll trace" aria-label="Trace">
      {steps.map((step, index) => {
        const { configurator, depth, label, pagesRead, pages, kept, dropped } = step
        const isTarget = steps[index + 1]?.configurator !== configurator
        const noun = isTarget ? 'item' : 'link'
        const droppedCount = dropped.reduce((sum, { count }) => sum + count, 0)
        const isDeadEnd = !isRunning && pages.length > 0 && kept === 0
        return (
          <li key={`${configurator} ${depth}`}>
            <header>
              <strong>
                {hasSeveral && `Configurator ${configurator + 1} · `}
                {isTarget ? 'Targets' : `Step ${depth + 1}`}
              </strong>
              <code className="mono clip grow">{label}</code>
              <span className="pill" data-tone={isDeadEnd ? 'bad' : kept > 0 ? 'good' : 'plain'}>
                {counted(kept, noun)} kept
              </span>
              {droppedCount > 0 && (
                <span className="pill" data-tone="warn">
                  {droppedCount.toLocaleString('en')} dropped
                </span>
              )}
            </header>
            <details hidden={pages.length === 0} open={isDeadEnd || pages.some(({ problem }) => problem)}>
              <summary>
                {counted(pagesRead, 'page')} read{pages.length < pagesRead && `, the first ${pages.length} listed`}
              </summary>
              {pages.map(({ url, found, problem }) => (
                <div key={url}>
                  <div className="trace-page">
                    <AddressLink url={url} onOpen={onOpen} />
                    <span className="muted">{problem ? 'failed' : counted(found, noun)}</span>
                  </div>
                  {problem && <Problems problems={untold([{ ...problem, url }], told)} />}
                </div>
              ))}
            </details>
            {dropped.map(({ reason, count, examples }) => (
              <details key={reason} open={isDeadEnd}>
                <summary>
                  {count.toLocaleString('en')} dropped: {reason}
                </summary>
                {[...new Set(examples)].map((example) => (
                  <div key={example} className="trace-page">
                    {/^https?:\/\/\S+$/.test(example) ? (
                      <AddressLink url={example} onOpen={onOpen} />
                    ) : (
                      <bdi className="mono clip">{example}</bdi>
                    )}
                  </div>
                ))}
              </details>
            ))}
          </li>
        )
      })}
    </ol>
  )
}
