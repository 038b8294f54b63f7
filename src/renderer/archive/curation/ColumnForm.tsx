import { Button, Select, TextInput } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { useMemo, useState } from 'react'
import type { Column, ColumnProposal, SourceField } from '../../../shared/archive'
import { LIMITS } from '../../../shared/limits'
import { problemOf } from '../../../shared/problem'
import { call } from '../../api/client'
import { BusyButton } from '../../common/BusyButton'
import { Problems } from '../../common/Problems'
import { changing } from './queries'

interface Props {
  /** One with no name is new. */
  column: Column | ColumnProposal
  /** Every field that the sources have. */
  offered: SourceField[]
  onDone: () => void
}

const FIELDS_OFFERED = 50

/** A source's id has no colon, so this is a key too. */
const labelOf = ({ source, field }: SourceField) => `${source}: ${field}`

export function ColumnForm({ column, offered, onDone }: Props) {
  const proposal = 'reason' in column ? column : undefined
  const oldName = (proposal ? proposal.addsTo : column.name) || undefined
  const [name, setName] = useState(column.name)
  const [listed, setListed] = useState(column.fields)
  const [fields, setFields] = useState(column.fields)
  const change = useMutation({ mutationFn: (work: () => Promise<unknown>) => changing(work()), onSuccess: onDone })
  const ticked = new Set(fields)
  const others = useMemo(() => {
    const known = new Set(listed.map(labelOf))
    return offered.map(labelOf).filter((label) => !known.has(label))
  }, [offered, listed])

  // A source has one field in a column, so one takes the place of another.
  const tick = (field: SourceField) => setFields([...fields.filter(({ source }) => source !== field.source), field])
  function add(label: string | null) {
    const field = offered.find((each) => labelOf(each) === label)
    if (!field) return
    setListed([...listed, field])
    tick(field)
  }
  const reject = () => call('rejectProposal', { fields: column.fields })
  async function save() {
    await call('saveColumn', { oldName, name, fields })
    // Or what was left out would be proposed again at once.
    const leftOut = column.fields.filter((field) => !ticked.has(field))
    if (leftOut.length > 0) await call('rejectProposal', { fields: [...fields, ...leftOut] })
  }
  const canSave = name.trim() !== '' && fields.length > 0

  return (
    <form
      className="column-form"
      onSubmit={(event) => {
        event.preventDefault()
        if (canSave && !change.isPending) change.mutate(save)
      }}
    >
      <TextInput
        size="xs"
        label="Column"
        descriptionProps={{ fz: 'xs' }}
        description={proposal?.reason ?? 'Merged feeds and exports give these fields this name.'}
        maxLength={LIMITS.nameChars}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <ul className="curation-list" aria-label="Fields">
        {listed.map((field, at) => (
          <li key={labelOf(field)}>
            <label className="column-field">
              <input
                type="checkbox"
                checked={ticked.has(field)}
                onChange={() => (ticked.has(field) ? setFields(fields.filter((each) => each !== field)) : tick(field))}
              />
              <bdi className="curation-name clip">{field.source}</bdi>
              <bdi className="curation-name clip mono">{field.field}</bdi>
              <span className="muted clip">
                {proposal?.samples[at]?.map((sample) => (
                  <bdi key={sample}>{sample}</bdi>
                ))}
              </span>
            </label>
          </li>
        ))}
      </ul>
      {change.error && <Problems problems={[problemOf(change.error)]} />}
      <footer className="curation-foot">
        <Select
          key={listed.length}
          size="xs"
          className="grow"
          aria-label="Add a field"
          placeholder="Add a field"
          searchable
          limit={FIELDS_OFFERED}
          nothingFoundMessage="No such field"
          data={others}
          value={null}
          onChange={add}
        />
        {proposal && (
          <Button variant="default" disabled={change.isPending} onClick={() => change.mutate(reject)}>
            Reject for good
          </Button>
        )}
        {!proposal && oldName && (
          <Button variant="default" onClick={() => change.mutate(() => call('removeColumn', { name: oldName }))}>
            Undo the column
          </Button>
        )}
        <BusyButton type="submit" disabled={!canSave} loading={change.isPending}>
          {proposal ? 'Confirm' : 'Save'}
        </BusyButton>
      </footer>
    </form>
  )
}
