import { TextInput } from '@mantine/core'
import { useState } from 'react'
import { FormDialog } from '../../common/Dialog'
import { freeId, idError, idFor, starterText, webAddress } from './starter'

interface Props {
  isTaken: (id: string) => boolean
  onCreate: (id: string, text: string) => void
  onClose: () => void
}

export function NewSourceDialog({ isTaken, onCreate, onClose }: Props) {
  const [address, setAddress] = useState('')
  const [typedId, setTypedId] = useState<string>()
  const url = webAddress(address)
  const id = typedId ?? (url ? freeId(idFor(url), isTaken) : '')
  const cleanId = id.trim().normalize('NFC')
  const error = idError(cleanId, isTaken)
  const isUnfinished = 'https://'.startsWith(address.trim()) || 'http://'.startsWith(address.trim())

  return (
    <FormDialog
      title="New source"
      submitLabel="Create"
      canSubmit={!!url && !error}
      onSubmit={() => url && onCreate(cleanId, starterText(url))}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        label="Address"
        description="The page that lists what you want to follow."
        placeholder="https://gazette.example/news/"
        inputMode="url"
        spellCheck={false}
        value={address}
        error={!url && !isUnfinished && 'This is not an http or https address.'}
        onChange={(event) => setAddress(event.target.value)}
      />
      <TextInput
        label="Id"
        description="Names the source in commands and exported files."
        spellCheck={false}
        value={id}
        error={(url || typedId) && error}
        onChange={(event) => setTypedId(event.target.value)}
      />
    </FormDialog>
  )
}
