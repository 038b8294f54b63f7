import { Button, Group, Modal, Stack } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useEffect, useState } from 'react'
import { problemOf } from '../../shared/problem'
import { BusyButton } from './BusyButton'
import { Problems } from './Problems'

interface Props {
  title: string
  size?: number | string
  onClose: () => void
  children: ReactNode
}

// Mantine moves the focus only after a timer, and keys pressed before that would go to what lies behind.
const focusAtOnce = (body: HTMLElement | null) => body?.querySelector<HTMLElement>('[data-autofocus]')?.focus()

/** Open for as long as it is mounted. */
export function Dialog({ children, ...rest }: Props) {
  const [opener] = useState(document.activeElement)
  // What the dialog does may take its opener away.
  const [surroundings] = useState(opener?.parentElement?.closest('[tabindex]'))
  useEffect(
    () => () => {
      const target = opener?.isConnected ? opener : surroundings
      if (document.activeElement === document.body && target instanceof HTMLElement) target.focus()
    },
    [opener, surroundings],
  )
  return (
    <Modal opened returnFocus={false} {...rest}>
      <div ref={focusAtOnce}>{children}</div>
    </Modal>
  )
}

interface FormProps extends Props {
  submitLabel: string
  canSubmit?: boolean
  isDestructive?: boolean
  /** A further button, set apart from the other two. */
  aside?: ReactNode
  /** The dialog closes when this succeeds, and shows the problem when it fails. */
  onSubmit: () => unknown
}

export function FormDialog({
  submitLabel,
  canSubmit = true,
  isDestructive,
  aside,
  onSubmit,
  children,
  ...rest
}: FormProps) {
  const submit = useMutation({ mutationFn: async () => onSubmit() })
  return (
    <Dialog {...rest}>
      <form
        onSubmit={(event) => {
          event.preventDefault()
          if (canSubmit && !submit.isPending) submit.mutate(undefined, { onSuccess: rest.onClose })
        }}
      >
        <Stack gap="sm">
          {children}
          {submit.error && <Problems problems={[problemOf(submit.error)]} />}
          <Group gap="xs" mt={4}>
            {aside}
            <Button variant="default" ml="auto" onClick={rest.onClose}>
              Cancel
            </Button>
            <BusyButton
              type="submit"
              color={isDestructive ? 'red.9' : undefined}
              disabled={!canSubmit}
              loading={submit.isPending}
            >
              {submitLabel}
            </BusyButton>
          </Group>
        </Stack>
      </form>
    </Dialog>
  )
}
