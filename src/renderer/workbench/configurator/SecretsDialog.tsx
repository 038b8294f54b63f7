import { PasswordInput, Text } from '@mantine/core'
import { useState } from 'react'
import { FormDialog } from '../../common/Dialog'

interface Props {
  secrets: { name: string; isSet: boolean }[]
  onSet: (values: [name: string, value: string][]) => Promise<void>
  onClose: () => void
}

export function SecretsDialog({ secrets, onSet, onClose }: Props) {
  const [values, setValues] = useState(new Map<string, string>())
  const filled = [...values].filter(([, value]) => value !== '')
  return (
    <FormDialog
      title="Secrets"
      submitLabel="Set"
      canSubmit={filled.length > 0}
      onSubmit={() => onSet(filled)}
      onClose={onClose}
    >
      <Text c="dimmed">
        A secret is sent only to this source’s own site. It is never shown again, and never exported.
      </Text>
      {secrets.map(({ name, isSet }) => (
        <PasswordInput
          key={name}
          data-autofocus
          label={name}
          autoComplete="off"
          placeholder={isSet ? 'Set. Type to replace it.' : 'Not set'}
          value={values.get(name) ?? ''}
          onChange={(event) => setValues(new Map(values).set(name, event.target.value))}
        />
      ))}
    </FormDialog>
  )
}
