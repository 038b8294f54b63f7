import { Button, Checkbox, Group, NativeSelect, PasswordInput, Popover, Stack, Text, TextInput } from '@mantine/core'
import { type ChangeEvent, type FormEvent, useState } from 'react'
import { createPortal } from 'react-dom'
import type { Gesture } from '../../../shared/recording'
import { anchorOf, numberOf } from '../teaching/elements'
import { isPassword, isSelect, nameOf } from './controls'

interface Props {
  field: Element
  /** Enter in a user name's field goes on to the password; anywhere else it sends the form. */
  isLogin: boolean
  onGesture: (gesture: Gesture) => void
  onClose: () => void
}

const focusAtOnce = (input: HTMLElement | null) => input?.focus({ preventScroll: true })

function TextForm({ field, isLogin, onGesture }: Props) {
  const [text, setText] = useState('')
  const [isSecret, setIsSecret] = useState(false)
  const isHidden = isPassword(field)
  const sends = isHidden || (!isLogin && field.localName === 'input')
  const type = (enter: boolean) => onGesture({ do: 'type', node: numberOf(field), text, isSecret, enter })
  const input = {
    ref: focusAtOnce,
    label: <bdi>{nameOf(field)}</bdi>,
    autoComplete: 'off',
    dir: 'auto',
    value: text,
    onChange: (event: ChangeEvent<HTMLInputElement>) => setText(event.target.value),
  }
  function submit(event: FormEvent) {
    event.preventDefault()
    if (text) type(sends)
  }
  const labelOf = (enter: boolean) => (enter ? 'Type and press Enter' : 'Type')
  return (
    <Stack component="form" gap={8} onSubmit={submit}>
      {isHidden ? <PasswordInput {...input} /> : <TextInput {...input} spellCheck={false} />}
      {isHidden ? (
        <Text size="xs" c="dimmed">
          It is kept as a secret, and never written into the file.
        </Text>
      ) : (
        <Checkbox
          size="xs"
          label="Keep it as a secret, out of the file"
          checked={isSecret}
          onChange={(event) => setIsSecret(event.target.checked)}
        />
      )}
      <Group gap={6} justify="end">
        <Button variant="default" size="compact-xs" disabled={!text} onClick={() => type(!sends)}>
          {labelOf(!sends)}
        </Button>
        <Button type="submit" size="compact-xs" disabled={!text}>
          {labelOf(sends)}
        </Button>
      </Group>
    </Stack>
  )
}

function OptionForm({ field, onGesture }: Pick<Props, 'onGesture'> & { field: HTMLSelectElement }) {
  const options = [...field.options]
    .filter(({ disabled }) => !disabled)
    .map(({ label, value }) => label.trim() || value)
  const data = [...new Set(options.filter(Boolean))]
  const [option, setOption] = useState(field.selectedOptions[0]?.label.trim() || (data[0] ?? ''))
  function submit(event: FormEvent) {
    event.preventDefault()
    if (option) onGesture({ do: 'select', node: numberOf(field), option })
  }
  return (
    <Stack component="form" gap={8} onSubmit={submit}>
      <NativeSelect
        ref={focusAtOnce}
        label={<bdi>{nameOf(field)}</bdi>}
        data={data}
        value={option}
        onChange={(event) => setOption(event.target.value)}
      />
      <Button type="submit" size="compact-xs" ml="auto" disabled={!option}>
        Select
      </Button>
    </Stack>
  )
}

/** Asks what goes into a field of the page. */
export function FieldMenu(props: Props) {
  const { field, onGesture, onClose } = props
  const { x: left, y: top, height } = anchorOf(field.ownerDocument, field.getBoundingClientRect())
  return createPortal(
    <Popover
      opened
      trapFocus
      width={320}
      position="bottom-start"
      offset={6}
      middlewares={{ flip: true, shift: { crossAxis: true, padding: 8 } }}
      transitionProps={{ duration: 0 }}
      shadow="lg"
      withRoles={false}
      closeOnEscape={false}
      onDismiss={onClose}
    >
      <Popover.Target>
        <span style={{ position: 'fixed', left, top, width: 1, height }} />
      </Popover.Target>
      <Popover.Dropdown
        p={10}
        role="dialog"
        aria-label="Fill in"
        onKeyDown={(event) => {
          if (event.key !== 'Escape') return
          event.stopPropagation()
          onClose()
        }}
      >
        {isSelect(field) ? <OptionForm field={field} onGesture={onGesture} /> : <TextForm {...props} />}
      </Popover.Dropdown>
    </Popover>,
    document.body,
  )
}
