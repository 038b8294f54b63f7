import { TextInput } from '@mantine/core'
import { useState } from 'react'
import type { Settings } from '../../shared/settings'
import { call } from '../api/client'
import { Problems } from '../common/Problems'
import { saving } from './queries'
import { RowForm } from './RowForm'

export function BrowserForm({ stored }: { stored: Settings['browser'] }) {
  const [program, setProgram] = useState(stored.chosen ?? '')
  const missing = {
    code: 'no-browser',
    message: stored.chosen ? `${stored.chosen} is no longer a program.` : 'No browser was found.',
    fix: 'Install Chrome, Edge or Chromium, or give its path. Only sources that are rendered need one.',
  }
  return (
    <>
      <RowForm onSave={() => saving(call('setBrowser', { program }))}>
        <TextInput
          size="xs"
          className="grow"
          label="Browser’s path"
          placeholder="Whichever is found"
          spellCheck={false}
          value={program}
          onChange={(event) => setProgram(event.target.value)}
        />
      </RowForm>
      {stored.path ? (
        <p className="muted">
          {stored.chosen ? 'Using' : 'Found'} <code>{stored.path}</code>
        </p>
      ) : (
        <Problems problems={[missing]} tone="warn" />
      )}
    </>
  )
}
