import { Group, Kbd, SimpleGrid, Stack, Text } from '@mantine/core'
import { Dialog } from '../common/Dialog'
import { keyNames, SHORTCUTS, type Shortcut } from '../common/shortcuts'

const S = SHORTCUTS

const COLUMNS: Record<string, Shortcut[]>[] = [
  {
    Configurator: [
      S.save,
      S.browse,
      S.nextSample,
      S.previousSample,
      S.nextMatch,
      S.previousMatch,
      { keys: 'ctrl+Space', label: 'Complete' },
      { keys: 'F8', label: 'Next error' },
      { keys: 'mod+F', label: 'Find, also in Raw' },
      { keys: 'Esc+Tab', label: 'Leave the editor (one key, then the other)' },
    ],
    Output: [S.showRaw, S.showText, S.showRendered, S.showBrowse],
    Screens: [S.workbench, S.siteMap],
  },
  {
    Panes: [S.focusSources, S.focusConsole, S.focusOutput, S.focusConfigurator, S.nextPane, S.previousPane],
    'In the sources list': [
      { keys: 'N', label: 'New source' },
      { keys: 'S', label: 'Scan' },
      { keys: 'F2', label: 'Rename' },
      { keys: 'Delete', label: 'Delete' },
    ],
    'In a tag list': [
      { keys: 'Enter', label: 'Open the link, or show the element' },
      { keys: 'I', label: 'Insert the selector' },
      { keys: 'C', label: 'Copy the selector' },
      { keys: 'Space', label: 'Select the link, or let it go' },
      { keys: 'M', label: 'Add the selected links’ mask to the path' },
    ],
  },
]

export function ShortcutsSheet({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" size={780} onClose={onClose}>
      <SimpleGrid cols={2} spacing={40}>
        {COLUMNS.map((column) => (
          <Stack key={Object.keys(column).join()}>
            {Object.entries(column).map(([title, shortcuts]) => (
              <Stack key={title} gap={4}>
                <h3 className="caption">{title}</h3>
                {shortcuts.map(({ keys, label }) => (
                  <Group key={keys} gap={3} wrap="nowrap">
                    <Text flex={1}>{label}</Text>
                    {keyNames(keys).map((name) => (
                      <Kbd key={name} size="xs">
                        {name}
                      </Kbd>
                    ))}
                  </Group>
                ))}
              </Stack>
            ))}
          </Stack>
        ))}
      </SimpleGrid>
    </Dialog>
  )
}
