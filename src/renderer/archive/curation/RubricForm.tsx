import { Input, TextInput } from '@mantine/core'
import { IconX } from '@tabler/icons-react'
import { useState } from 'react'
import type { Rubric } from '../../../shared/archive'
import { LIMITS } from '../../../shared/limits'
import { operatorHint } from '../../../shared/query-hint'
import { call } from '../../api/client'
import { FormDialog } from '../../common/Dialog'
import { IconButton } from '../../common/IconButton'
import { changing } from './queries'

type Definition = Omit<Rubric, 'count'>

interface Props {
  start: Definition
  /** Without it, the rubric is a new one. */
  oldName?: string
  onClose: () => void
}

export const saveRubric = ({ name, query, examples }: Definition, oldName?: string): Promise<void> =>
  changing(call('saveRubric', { oldName, name, query, examples: examples.map(({ id }) => id) }))

export function RubricForm({ start, oldName, onClose }: Props) {
  const [rubric, setRubric] = useState(start)
  const { name, query, examples } = rubric
  return (
    <FormDialog
      title={oldName === undefined ? 'New rubric' : 'Edit the rubric'}
      size={640}
      submitLabel="Save"
      canSubmit={name.trim() !== '' && (!!query?.trim() || examples.length > 0)}
      onSubmit={() => saveRubric(rubric, oldName)}
      onClose={onClose}
    >
      <TextInput
        size="xs"
        label="Name"
        data-autofocus
        maxLength={LIMITS.nameChars}
        value={name}
        onChange={(event) => setRubric({ ...rubric, name: event.target.value })}
      />
      <TextInput
        size="xs"
        label="Query"
        descriptionProps={{ fz: 'xs' }}
        description={operatorHint(query ?? '') ?? 'Items that this search finds belong to the rubric.'}
        placeholder={examples.length > 0 ? 'None: the examples alone decide' : 'ferry OR harbour'}
        spellCheck={false}
        value={query ?? ''}
        onChange={(event) => setRubric({ ...rubric, query: event.target.value })}
      />
      <Input.Wrapper
        size="xs"
        label="Examples"
        labelElement="div"
        descriptionProps={{ fz: 'xs' }}
        description="Items like these belong too. Add some as you read, with the folder button above an item."
      >
        {examples.length > 0 && (
          <ul className="curation-list rubric-examples" aria-label="Examples">
            {examples.map(({ id, title }) => (
              <li key={id}>
                <div className="grow">
                  <bdi className="curation-name clip">{title ?? 'No title'}</bdi>
                </div>
                <IconButton
                  icon={IconX}
                  label="Take this example away"
                  onClick={() => setRubric({ ...rubric, examples: examples.filter((each) => each.id !== id) })}
                />
              </li>
            ))}
          </ul>
        )}
      </Input.Wrapper>
    </FormDialog>
  )
}
