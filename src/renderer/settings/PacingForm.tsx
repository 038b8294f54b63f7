import { TextInput } from '@mantine/core'
import { useState } from 'react'
import { DEFAULTS } from '../../shared/limits'
import type { Settings } from '../../shared/settings'
import { call } from '../api/client'
import { saving } from './queries'
import { RowForm } from './RowForm'

const written = (ms: number) => (ms >= 1000 && ms % 100 === 0 ? `${ms / 1000}s` : `${ms}ms`)

export function PacingForm({ delayMs, givenDelayMs }: Pick<Settings, 'delayMs' | 'givenDelayMs'>) {
  // Once saved, the field shows what was stored, so that a bare 2 is seen to mean 2ms.
  const [typed, setTyped] = useState<string>()
  const delay = typed ?? (delayMs === null ? '' : written(delayMs))

  async function save() {
    await saving(call('setDelay', { delay }))
    // Unless more was typed meanwhile.
    setTyped((latest) => (latest === delay ? undefined : latest))
  }
  return (
    <>
      <RowForm onSave={save}>
        <TextInput
          size="xs"
          w={220}
          label="Gap between requests to a site"
          placeholder={written(DEFAULTS.delayMs)}
          value={delay}
          onChange={(event) => setTyped(event.target.value)}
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
