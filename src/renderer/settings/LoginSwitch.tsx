import { Checkbox } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { problemOf } from '../../shared/problem'
import { call } from '../api/client'
import { Problems } from '../common/Problems'
import { saving } from './queries'

export function LoginSwitch({ isOn }: { isOn: boolean | null }) {
  const set = useMutation({ mutationFn: (next: boolean) => saving(call('setStartsAtLogin', { isOn: next })) })
  return (
    <>
      <Checkbox
        label="Start Feedwright when I log in"
        description={isOn === null && 'macOS can start only the installed app, and with no --data.'}
        disabled={isOn === null}
        checked={set.isPending ? set.variables : !!isOn}
        onChange={(event) => set.mutate(event.target.checked)}
      />
      {set.error && <Problems problems={[problemOf(set.error)]} />}
    </>
  )
}
