import { IconCopy } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import { problemOf } from '../../shared/problem'
import type { Settings } from '../../shared/settings'
import { call } from '../api/client'
import { BusyButton } from '../common/BusyButton'
import { IconButton } from '../common/IconButton'
import { copy } from '../common/notify'
import { Problems } from '../common/Problems'

export function DataFolder({ dataFolder, desktop }: Pick<Settings, 'dataFolder' | 'desktop'>) {
  const change = useMutation({ mutationFn: () => call('changeDataFolder', undefined) })
  const canChange = desktop && !desktop.isFolderGiven
  return (
    <>
      <div className="setting-row">
        <bdi className="mono grow setting-path">{dataFolder}</bdi>
        <IconButton icon={IconCopy} label="Copy the path" size={30} onClick={() => copy(dataFolder, 'the path')} />
        {canChange && (
          <BusyButton variant="default" loading={change.isPending} onClick={() => change.mutate()}>
            Change…
          </BusyButton>
        )}
      </div>
      {change.error && <Problems problems={[problemOf(change.error)]} />}
      <p className="muted">
        {canChange ? (
          'A change restarts Feedwright. You choose whether the data is copied, and this folder stays as it is.'
        ) : (
          <>
            To use another folder, start {desktop ? 'the app' : <code>feedwright serve</code>} with{' '}
            <code>--data DIR</code>.
          </>
        )}
      </p>
    </>
  )
}
