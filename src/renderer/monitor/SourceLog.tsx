import { IconActivity, IconPencil, IconRefresh, IconTool } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { LogEntry } from '../../shared/monitor'
import type { Problem } from '../../shared/problem'
import { call } from '../api/client'
import { loadable, STORED } from '../api/queries'
import { Loaded } from '../common/Blank'
import { formatMoment, formatSpan } from '../common/format'
import { ownProblems } from './attention'

const GLYPHS = { scan: IconRefresh, state: IconActivity, revision: IconPencil, repair: IconTool }
const TONES = { info: 'plain', warn: 'warn', error: 'bad' }

/** The problems that are not already in sight just above. */
const newsOf = ({ problems }: LogEntry, above: Problem[]) =>
  new Set(
    ownProblems(problems)
      .map(({ message }) => message)
      .filter((message) => !above.some((each) => each.message === message)),
  )

/** `current` are the source's problems now. */
export function SourceLog({ id, current }: { id: string; current: Problem[] }) {
  const log = useQuery({ queryKey: [STORED, 'log', id], queryFn: () => call('listLog', { id }), gcTime: 0 })
  return (
    <Loaded state={loadable(log)}>
      {(entries) => (
        <ol className="source-log" aria-label="Log">
          {entries.length === 0 && <li className="muted">Nothing has happened yet.</li>}
          {entries.map((entry, at) => {
            const { seq, time, level, kind, message, run } = entry
            const Glyph = GLYPHS[kind]
            return (
              <li key={seq} data-kind={kind} data-tone={kind === 'repair' && level === 'info' ? 'note' : TONES[level]}>
                <Glyph size={14} role="img" aria-label={level === 'info' ? kind : `${kind}, ${level}`} />
                <div className="grow">
                  <p>{message}</p>
                  {[...newsOf(entry, entries[at - 1]?.problems ?? current)].map((problem) => (
                    <p key={problem} className="log-problem">
                      {problem}
                    </p>
                  ))}
                  <time className="muted" dateTime={time}>
                    {run && run.scans > 1 ? formatSpan(run.began, time) : formatMoment(time)}
                  </time>
                </div>
              </li>
            )
          })}
        </ol>
      )}
    </Loaded>
  )
}
