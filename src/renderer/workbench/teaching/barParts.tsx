import { Loader, TextInput } from '@mantine/core'
import { IconCheck } from '@tabler/icons-react'
import { type FormEvent, useState } from 'react'
import { Problems } from '../../common/Problems'
import { keyNames } from '../../common/shortcuts'
import { aimName } from './aims'
import type { Marking } from './useMarking'
import type { Picking } from './usePick'

/** What came of the last mark, with `tip` after it, or else `hint`. */
export function MarkStatus({ marking, hint, tip = '' }: { marking: Marking; hint: string; tip?: string }) {
  const { outcome, undo } = marking
  const isTaught = outcome.kind === 'taught'
  const undoLabel = outcome.kind === 'working' ? 'Cancel' : isTaught && !outcome.isUnchanged && 'Undo'
  const summary = isTaught && `${outcome.isUnchanged ? 'The rule stays as it was. ' : ''}${outcome.summary} ${tip}`
  return (
    <div className="mark-status grow">
      {outcome.kind === 'working' && <Loader size={12} flex="none" />}
      {isTaught && <IconCheck size={14} stroke={2.5} />}
      <output className="muted clip" aria-label="Last mark" title={summary || hint}>
        {'aim' in outcome && <bdi className="mono">{aimName(outcome.aim)} </bdi>}
        {outcome.kind === 'working' ? 'Learning, and checking on other pages…' : summary || hint}
      </output>
      {undoLabel && (
        <button type="button" className="link" title={keyNames('mod+Z').join('+')} onClick={undo}>
          {undoLabel}
        </button>
      )}
    </div>
  )
}

export const MarkProblem = ({ marking: { outcome } }: { marking: Marking }) => (
  <Problems problems={outcome.kind === 'failed' ? [outcome.problem] : []} />
)

export function TypedValue({ picking }: { picking: Picking }) {
  const [value, setValue] = useState('')
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault()
    if (value.trim()) picking.open({ at: { value: value.trim() }, anchor: event.currentTarget.getBoundingClientRect() })
  }
  return (
    <form onSubmit={submit}>
      <TextInput
        size="xs"
        aria-label="Type a value"
        placeholder="Type a value"
        value={value}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setValue(event.target.value)}
      />
    </form>
  )
}
