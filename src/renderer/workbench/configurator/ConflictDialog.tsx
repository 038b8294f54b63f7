import { Button, Text } from '@mantine/core'
import type { Revision } from '../../../shared/api'
import { FormDialog } from '../../common/Dialog'
import { formatMoment } from '../../common/format'
import { DiffView } from '../../monaco/DiffView'

interface Props {
  theirs: Revision
  draft: string
  onSave: () => void
  onDiscard: () => void
  onClose: () => void
}

export function ConflictDialog({ theirs, draft, onSave, onDiscard, onClose }: Props) {
  const discard = (
    <Button
      variant="default"
      onClick={() => {
        onDiscard()
        onClose()
      }}
    >
      Discard my draft
    </Button>
  )
  return (
    <FormDialog
      title="This source was saved elsewhere"
      size={1100}
      submitLabel="Save my draft over it"
      aside={discard}
      onSubmit={onSave}
      onClose={onClose}
    >
      <Text>
        Revision {theirs.revision} was saved on {formatMoment(theirs.saved)}, and your draft does not build on it. If
        you save, it stays among the revisions.
      </Text>
      <DiffView
        before={{ label: `Revision ${theirs.revision}`, text: theirs.text }}
        after={{ label: 'Your draft', text: draft }}
      />
    </FormDialog>
  )
}
