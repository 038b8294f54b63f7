import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { problemOf } from '../../shared/problem'
import { BusyButton } from '../common/BusyButton'
import { notify } from '../common/notify'
import { Problems } from '../common/Problems'

interface Props {
  /** Resolves to false if it has only asked a question. */
  onSave: () => Promise<unknown>
  children: ReactNode
}

/** A row of fields that ends in its Save. */
export function RowForm({ onSave, children }: Props) {
  const save = useMutation({ mutationFn: onSave, onSuccess: (isSaved) => isSaved !== false && notify('Saved') })
  return (
    <>
      <form
        className="setting-row"
        onSubmit={(event) => {
          event.preventDefault()
          save.mutate()
        }}
      >
        {children}
        <BusyButton type="submit" ml="auto" loading={save.isPending}>
          Save
        </BusyButton>
      </form>
      {save.error && <Problems problems={[problemOf(save.error)]} />}
    </>
  )
}
