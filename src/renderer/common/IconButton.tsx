import { ActionIcon, type ActionIconProps, type ElementProps, Tooltip } from '@mantine/core'
import type { Icon } from '@tabler/icons-react'
import { type ShortcutName, withKeys } from './shortcuts'

interface Props extends ActionIconProps, ElementProps<'button', keyof ActionIconProps> {
  icon: Icon
  label: string
  shortcut?: ShortcutName
}

export function IconButton({ icon: Glyph, label, shortcut, ...rest }: Props) {
  return (
    <Tooltip label={shortcut ? withKeys(label, shortcut) : label} disabled={rest['aria-expanded'] === true}>
      <ActionIcon aria-label={label} {...rest} className="icon-button">
        <Glyph size={16} stroke={1.75} />
      </ActionIcon>
    </Tooltip>
  )
}
