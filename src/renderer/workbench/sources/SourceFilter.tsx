import { NativeSelect, TextInput } from '@mantine/core'
import { getHotkeyHandler } from '@mantine/hooks'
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

export function SourceFilter({ filter, tags, onChange, onEnter }: Props) {
  return (
    <search className="source-filter">
      <TextInput
        size="xs"
        type="search"
        dir="auto"
        aria-label="Filter sources"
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
        aria-label="Tag"
        rightSectionWidth={20}
        data={[{ value: '', label: 'Any tag' }, ...new Set([...tags, filter.tag ?? []].flat())]}
        value={filter.tag ?? ''}
        onChange={(event) => onChange({ ...filter, tag: event.target.value || null })}
      />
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
