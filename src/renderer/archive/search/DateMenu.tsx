import { Button, Group, Menu, TextInput } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconCalendar, IconCheck, IconChevronDown } from '@tabler/icons-react'
import { useState } from 'react'
import { FormDialog } from '../../common/Dialog'
import { type Dates, datesBetween, nameOfDates, presetsAt } from './dates'

interface Props {
  dates: Dates
  onChange: (dates: Dates) => void
}

export function DateMenu({ dates, onChange }: Props) {
  const [isAsking, dialog] = useDisclosure()
  const now = new Date()
  const name = nameOfDates(dates, now)
  const presets = presetsAt(now)
  const shown = presets.some(({ label }) => label === name) ? name : 'Chosen dates'
  return (
    <>
      <Menu>
        <Menu.Target>
          <Button
            variant="default"
            aria-label={`Dates: ${shown}`}
            leftSection={<IconCalendar size={14} />}
            rightSection={<IconChevronDown size={12} />}
          >
            {shown}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {presets.map(({ label, from, to }) => (
            <Menu.Item
              key={label}
              rightSection={label === name && <IconCheck size={14} aria-label="chosen" />}
              onClick={() => onChange({ from, to })}
            >
              {label}
            </Menu.Item>
          ))}
          <Menu.Divider />
          <Menu.Item onClick={dialog.open}>Between two days…</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {isAsking && <DaysDialog onChange={onChange} onClose={dialog.close} />}
    </>
  )
}

function DaysDialog({ onChange, onClose }: Pick<Props, 'onChange'> & { onClose: () => void }) {
  const [first, setFirst] = useState('')
  const [last, setLast] = useState('')
  const isReversed = Boolean(last) && last < first
  const field = { type: 'date', size: 'xs', max: '9999-12-31' }
  return (
    <FormDialog
      title="Between two days"
      size={380}
      submitLabel="Show items"
      canSubmit={Boolean(first || last) && !isReversed}
      onSubmit={() => onChange(datesBetween(first, last))}
      onClose={onClose}
    >
      <Group grow align="start" gap="xs">
        <TextInput {...field} label="First day" data-autofocus onChange={(event) => setFirst(event.target.value)} />
        <TextInput
          {...field}
          label="Last day"
          error={isReversed && 'This is before the first day.'}
          onChange={(event) => setLast(event.target.value)}
        />
      </Group>
    </FormDialog>
  )
}
