import { Menu } from '@mantine/core'
import { IconCheck, IconEye, IconEyeOff, IconFolderPlus, IconPlus, IconUserOff } from '@tabler/icons-react'
import { useState } from 'react'
import { type ArchivedItem, HIDDEN_BY_HAND, type Rubric } from '../../../shared/archive'
import { call } from '../../api/client'
import { IconButton } from '../../common/IconButton'
import { notify, notifyFailure } from '../../common/notify'
import { changing, useRubrics } from './queries'
import { RubricForm, saveRubric } from './RubricForm'
import './curation.css'

type Example = Rubric['examples'][number]

const run = (change: Promise<unknown>, message: string) => void change.then(() => notify(message), notifyFailure)

export function ItemActions({ item: { item, hit } }: { item: ArchivedItem }) {
  const [firstExample, setFirstExample] = useState<Example>()
  const { id, title, author } = item
  const isHidden = hit.hiddenReason === HIDDEN_BY_HAND
  const filterAuthor = (source: string | null) =>
    run(changing(call('addFilter', { source, kind: 'author', value: author ?? '' })), `Filtered ${author}`)

  return (
    <>
      <Menu>
        <Menu.Target>
          <IconButton icon={IconFolderPlus} label="Use as an example of a rubric" />
        </Menu.Target>
        <Menu.Dropdown className="curation-menu">
          <Menu.Label>Use as an example of</Menu.Label>
          <RubricChoices example={{ id, title }} />
          <Menu.Item leftSection={<IconPlus size={14} />} onClick={() => setFirstExample({ id, title })}>
            A new rubric…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {author && (
        <Menu>
          <Menu.Target>
            <IconButton icon={IconUserOff} label="Filter this author" />
          </Menu.Target>
          <Menu.Dropdown className="curation-menu">
            <Menu.Label>
              Keep <bdi>{author}</bdi> out of feeds
            </Menu.Label>
            <Menu.Item onClick={() => filterAuthor(item.source)}>In this source</Menu.Item>
            <Menu.Item onClick={() => filterAuthor(null)}>In all sources</Menu.Item>
          </Menu.Dropdown>
        </Menu>
      )}
      <IconButton
        icon={isHidden ? IconEye : IconEyeOff}
        label={isHidden ? 'Unhide' : 'Hide from feeds and alerts'}
        onClick={() =>
          run(
            changing(call('hideItem', { id, hidden: !isHidden })),
            isHidden ? 'No longer hidden' : 'Moved to “Filtered and hidden”',
          )
        }
      />
      {firstExample && (
        <RubricForm
          start={{ name: '', query: null, examples: [firstExample] }}
          onClose={() => setFirstExample(undefined)}
        />
      )}
    </>
  )
}

/** Mounted only while its menu is open, so that reading an item counts no rubric. */
function RubricChoices({ example }: { example: Example }) {
  const rubrics = useRubrics()
  // Not a disabled item: as the menu's first, that would keep the focus out.
  if (rubrics.kind !== 'ready')
    return <Menu.Label>{rubrics.kind === 'failed' ? rubrics.problem.message : 'Loading…'}</Menu.Label>
  return rubrics.value.map((rubric) => {
    const others = rubric.examples.filter(({ id }) => id !== example.id)
    const isExample = others.length < rubric.examples.length
    const toggle = () =>
      run(
        saveRubric({ ...rubric, examples: isExample ? others : [...others, example] }, rubric.name),
        `${isExample ? 'No longer' : 'Now'} an example of ${rubric.name}`,
      )
    return (
      <Menu.Item
        key={rubric.name}
        leftSection={
          <IconCheck size={14} aria-label="Already an example of" visibility={isExample ? undefined : 'hidden'} />
        }
        onClick={toggle}
      >
        <bdi>{rubric.name}</bdi>
      </Menu.Item>
    )
  })
}
