import { IconAlertTriangle, IconBrowser, IconServer } from '@tabler/icons-react'
import { counted } from '../../shared/counted'
import type { QueueStatus, QueueWorker } from '../../shared/monitor'
import { Panel } from '../common/Panel'
import { Problems } from '../common/Problems'
import './workers.css'

function WorkerRow({ name, hasBrowser, refusal, pagesInHand, pagesRead }: QueueWorker) {
  const [Glyph, kind] = refusal
    ? [IconAlertTriangle, 'Refused']
    : hasBrowser
      ? [IconBrowser, 'Has a browser']
      : [IconServer, 'Has no browser']
  return (
    <li>
      <Glyph size={14} role="img" aria-label={kind} title={kind} />
      <bdi className="clip grow">{name}</bdi>
      <span className="muted">
        {refusal
          ? 'refused'
          : `${pagesInHand > 0 ? `${pagesInHand} in hand` : 'idle'} · ${pagesRead.toLocaleString('en')} read`}
      </span>
    </li>
  )
}

export function WorkersPane({ queue: { address, waiting, waitingRendered, workers } }: { queue: QueueStatus }) {
  const depth = (
    <span
      className="muted grow clip"
      role="status"
      title={`On ${address}; ${counted(waitingRendered, 'page')} for a browser`}
    >
      {workers.length > 0 && `${workers.length} · `}
      {waiting > 0 ? `${counted(waiting, 'page')} queued` : 'nothing queued'}
    </span>
  )
  const problems = workers.flatMap(({ refusal }) => refusal ?? [])
  return (
    <Panel name="workers" label="Workers" tools={depth}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must scroll by keyboard. */}
      <div className="scroll" tabIndex={0}>
        <Problems problems={problems.slice(0, 1)} tone="warn" />
        {workers.length === 0 && <p className="muted">None is connected.</p>}
        {workers.length > 0 && (
          <ul>
            {workers.map((worker) => (
              <WorkerRow key={worker.id} {...worker} />
            ))}
          </ul>
        )}
      </div>
    </Panel>
  )
}
