import { Button } from '@mantine/core'
import { IconFolders, IconPencil, IconTrash } from '@tabler/icons-react'
import { useState } from 'react'
import type { Rubric, SearchQuery } from '../../../shared/archive'
import { counted } from '../../../shared/counted'
import { call } from '../../api/client'
import { Blank } from '../../common/Blank'
import { Dialog, FormDialog } from '../../common/Dialog'
import { isolated } from '../../common/format'
import { IconButton } from '../../common/IconButton'
import { CurationList } from './CurationList'
import { changing, useRubrics } from './queries'
import { textOf } from './query-text'
import { RubricForm } from './RubricForm'

interface Props {
  query: SearchQuery
  isBusy: boolean
  onShow: (query: SearchQuery) => void
  onClose: () => void
}

type Step = { kind: 'list' } | { kind: 'add'; query: string } | { kind: 'edit' | 'remove'; rubric: Rubric }

export function RubricsDialog({ query, isBusy, onShow, onClose }: Props) {
  const rubrics = useRubrics()
  const [step, setStep] = useState<Step>({ kind: 'list' })
  const back = () => setStep({ kind: 'list' })
  const searched = textOf(query)

  if (step.kind === 'add') return <RubricForm start={{ name: '', query: step.query, examples: [] }} onClose={back} />
  if (step.kind === 'edit') return <RubricForm start={step.rubric} oldName={step.rubric.name} onClose={back} />
  if (step.kind === 'remove') {
    const { name } = step.rubric
    const remove = () => changing(call('removeRubric', { name }))
    return (
      <FormDialog
        title={`Delete the rubric “${isolated(name)}”?`}
        submitLabel="Delete"
        isDestructive
        onSubmit={remove}
        onClose={back}
      >
        Its items stay in the archive.
      </FormDialog>
    )
  }

  const rowOf = (rubric: Rubric) => (
    <li key={rubric.name}>
      <div className="grow">
        <bdi className="curation-name clip">{rubric.name}</bdi>
        <div className="muted clip">
          {rubric.examples.length > 0 &&
            `Like ${counted(rubric.examples.length, 'example')}${rubric.query ? ', or ' : ''}`}
          <bdi className="mono">{rubric.query}</bdi>
        </div>
      </div>
      <button type="button" className="link" onClick={() => onShow({ text: '', rubrics: [rubric.name] })}>
        {counted(rubric.count, 'item')}
      </button>
      <IconButton icon={IconPencil} label={`Edit ${rubric.name}`} onClick={() => setStep({ kind: 'edit', rubric })} />
      <IconButton
        icon={IconTrash}
        label={`Delete ${rubric.name}`}
        onClick={() => setStep({ kind: 'remove', rubric })}
      />
    </li>
  )

  return (
    <Dialog title="Rubrics" size={640} onClose={onClose}>
      <CurationList
        label="Rubrics"
        rows={rubrics}
        empty={
          <Blank icon={IconFolders} title="No rubrics yet">
            A rubric gathers the items that match a query, or are like some examples. Choose examples as you read, with
            the folder button above an item.
          </Blank>
        }
        status={isBusy && 'Classifying the archive, the latest items first…'}
        actions={
          <>
            {searched && (
              <Button variant="default" onClick={() => setStep({ kind: 'add', query: searched })}>
                From this search
              </Button>
            )}
            <Button data-autofocus onClick={() => setStep({ kind: 'add', query: '' })}>
              New rubric
            </Button>
          </>
        }
      >
        {rowOf}
      </CurationList>
    </Dialog>
  )
}
