import { NativeSelect, TextInput } from '@mantine/core'
import { getHotkeyHandler } from '@mantine/hooks'
import type { Ref } from 'react'
import type { Filter } from './entries'
import { STATES } from './states'

const STATE_NAMES = Object.keys(STATES) as (keyof typeof STATES)[]

interface Props {
  filter: Filter
  tags: string[]
  onChange: (filter: Filter) => void
  /** Goes on into the list. */
  onEnter: () => void
}

interface FieldsProps extends Props {
  ref?: Ref<HTMLInputElement>
  labels: { words: string; tag: string }
}

export function WordsAndTag({ ref, labels, filter, tags, onChange, onEnter }: FieldsProps) {
  return (
    <>
      <TextInput
        size="xs"
        type="search"
        ref={ref}
        aria-label={labels.words}
        placeholder="Filter"
        value={filter.text}
        onChange={(event) => onChange({ ...filter, text: event.target.value })}
        onKeyDown={getHotkeyHandler([
          ['Enter', onEnter],
          ['ArrowDown', onEnter],
        ])}
      />
      <NativeSelect
        size="xs"
        aria-label={labels.tag}
        rightSectionWidth={20}
        data={[{ value: '', label: 'Any tag' }, ...new Set([...tags, filter.tag ?? []].flat())]}
        value={filter.tag ?? ''}
        onChange={(event) => onChange({ ...filter, tag: event.target.value || null })}
      />
    </>
  )
}

export function SourceFilter(props: Props) {
  const { filter, onChange } = props
  return (
    <search className="source-filter">
      <WordsAndTag {...props} labels={{ words: 'Filter sources', tag: 'Tag' }} />
      <NativeSelect
        size="xs"
        aria-label="State"
        rightSectionWidth={20}
        data={[
          { value: '', label: 'Any state' },
          ...STATE_NAMES.map((value) => ({ value, label: STATES[value].label })),
        ]}
        value={filter.state ?? ''}
        onChange={(event) =>
          onChange({ ...filter, state: STATE_NAMES.find((name) => name === event.target.value) ?? null })
        }
      />
    </search>
  )
}
