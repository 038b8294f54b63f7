import { Group } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { problemOf } from '../../../shared/problem'
import { BusyButton } from '../../common/BusyButton'
import { notify } from '../../common/notify'
import { Problems } from '../../common/Problems'

interface Props {
  onSave: () => Promise<unknown>
  /** A further button, set apart from Save. */
  aside?: ReactNode
  children: ReactNode
}

/** A form that stays open when it is saved. */
export function SettingsForm({ onSave, aside, children }: Props) {
  const save = useMutation({ mutationFn: onSave, onSuccess: () => notify('Saved') })
  return (
    <form
      className="alert-settings"
      onSubmit={(event) => {
        event.preventDefault()
        save.mutate()
      }}
    >
      {children}
      {save.error && <Problems problems={[problemOf(save.error)]} />}
      <Group gap="xs" mt="auto">
        {aside}
        <BusyButton type="submit" ml="auto" loading={save.isPending}>
          Save
        </BusyButton>
      </Group>
    </form>
  )
}
