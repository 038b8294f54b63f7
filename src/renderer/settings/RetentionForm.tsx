import { TextInput } from '@mantine/core'
import { useState } from 'react'
import { counted } from '../../shared/counted'
import { call } from '../api/client'
import { FormDialog } from '../common/Dialog'
import { notify } from '../common/notify'
import { saving } from './queries'
import { RowForm } from './RowForm'

export function RetentionForm({ stored }: { stored: number | null }) {
  const [typed, setTyped] = useState(String(stored ?? ''))
  const [question, setQuestion] = useState<{ days: number; count: number } | null>(null)

  async function save() {
    const days = typed === '' ? null : Number(typed)
    const count = days && (await call('countExpired', { days }))
    if (!days || !count) return saving(call('setRetention', { days, mayPurge: false }))
    setQuestion({ days, count })
    return false
  }
  async function purge(days: number) {
    const { purged } = await saving(call('setRetention', { days, mayPurge: true }))
    notify(`Purged ${counted(purged, 'item')}`)
  }

  return (
    <>
      <RowForm onSave={save}>
        <TextInput
          size="xs"
          w={220}
          label="Days to keep an item"
          type="number"
          min={1}
          max={100_000}
          placeholder="For ever"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </RowForm>
      {question && (
        <FormDialog
          title={`Purge ${counted(question.count, 'item')}?`}
          submitLabel="Purge"
          isDestructive
          onSubmit={() => purge(question.days)}
          onClose={() => setQuestion(null)}
        >
          <span>
            What was first seen over {counted(question.days, 'day')} ago leaves the feeds and the archive now, for good.
            If you may want it again, first run <code>feedwright backup FILE</code>.
          </span>
        </FormDialog>
      )}
    </>
  )
}
