import { TextInput } from '@mantine/core'
import { useState } from 'react'
import { DEFAULTS } from '../../shared/limits'
import type { Settings } from '../../shared/settings'
import { call } from '../api/client'
import { saving } from './queries'
import { RowForm } from './RowForm'

const written = (ms: number) => (ms >= 1000 && ms % 100 === 0 ? `${ms / 1000}s` : `${ms}ms`)

export function PacingForm({ delayMs, givenDelayMs }: Pick<Settings, 'delayMs' | 'givenDelayMs'>) {
  const [delay, setDelay] = useState(delayMs === null ? '' : written(delayMs))
  return (
    <>
      <RowForm onSave={() => saving(call('setDelay', { delay }))}>
        <TextInput
          size="xs"
          w={220}
          label="Gap between requests to a site"
          placeholder={written(DEFAULTS.delayMs)}
          value={delay}
          onChange={(event) => setDelay(event.target.value)}
        />
      </RowForm>
      {givenDelayMs !== null && (
        <p className="muted">
          This server was started with <code>--delay {givenDelayMs}</code>, which it uses instead.
        </p>
      )}
    </>
  )
}
