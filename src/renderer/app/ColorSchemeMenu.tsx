import { Menu, useMantineColorScheme } from '@mantine/core'
import { IconCheck, IconContrast, IconMoon, IconSun } from '@tabler/icons-react'
import { IconButton } from '../common/IconButton'

export const SCHEMES = [
  { value: 'auto', label: 'As the system', Icon: IconContrast },
  { value: 'light', label: 'Light', Icon: IconSun },
  { value: 'dark', label: 'Dark', Icon: IconMoon },
] as const

export function ColorSchemeMenu() {
  const { colorScheme, setColorScheme } = useMantineColorScheme()
  return (
    <Menu>
      <Menu.Target>
        <IconButton icon={IconContrast} label="Light or dark" />
      </Menu.Target>
      <Menu.Dropdown>
        {SCHEMES.map(({ value, label, Icon }) => (
          <Menu.Item
            key={value}
            leftSection={<Icon size={15} />}
            rightSection={value === colorScheme && <IconCheck size={14} aria-label="chosen" />}
            onClick={() => setColorScheme(value)}
          >
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  )
}
