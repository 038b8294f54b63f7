import { TextInput } from '@mantine/core'
import { useState } from 'react'
import { FormDialog } from '../../common/Dialog'
import { isolated } from '../../common/format'
import { idError } from './starter'

interface Props {
  verb: string
  id: string
  proposed: string
  note: string
  isTaken: (id: string) => boolean
  onSubmit: (newId: string) => Promise<void>
  onClose: () => void
}

export function IdDialog({ verb, id, proposed, note, isTaken, onSubmit, onClose }: Props) {
  const [typed, setTyped] = useState(proposed)
  const newId = typed.trim().normalize('NFC')
  const error = idError(newId, isTaken)
  return (
    <FormDialog
      title={`${verb} ${isolated(id)}`}
      submitLabel={verb}
      canSubmit={!error && newId !== id}
      onSubmit={() => onSubmit(newId)}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        label="New id"
        description={note}
        spellCheck={false}
        value={typed}
        error={error}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setTyped(event.target.value)}
      />
    </FormDialog>
  )
}
