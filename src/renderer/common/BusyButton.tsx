import { Button, type ButtonProps, type ElementProps } from '@mantine/core'
import type { ComponentProps } from 'react'

type Props = ButtonProps & ElementProps<'button', keyof ButtonProps>

/** Takes no press while `loading`, yet keeps the keyboard's focus, which a disabled button would drop. */
export function BusyButton(props: Props) {
  const { loading, disabled } = props
  const root = (own: ComponentProps<'button'>) => (
    <button
      type="button"
      {...own}
      disabled={disabled}
      aria-disabled={loading || undefined}
      onClick={loading ? (event) => event.preventDefault() : own.onClick}
    />
  )
  return <Button {...props} renderRoot={root} />
}
