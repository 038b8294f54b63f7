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
    Output: [S.showRaw, S.showText, S.showRendered, S.showBrowse, S.showGrid, S.record],
  },
  {
    Anywhere: [S.palette, S.settings],
    Marking: [
      S.mark,
      { keys: '↑+↓', label: 'Parent, child' },
      { keys: '←+→', label: 'Previous and next sibling' },
      { keys: 'Enter', label: 'Open the menu; assign' },
      { keys: 'shift+Click', label: 'Add or leave out links or records' },
      { keys: 'H', label: 'Hide what covers the page' },
      { keys: 'mod+Z', label: 'Undo the mark' },
      { keys: 'Esc', label: 'Close the menu; stop marking' },
    ],
    'In the field grid': [
      { keys: 'Enter', label: 'Open the cell’s page' },
      { keys: 'F2', label: 'Type the right value' },
      { keys: 'Delete', label: 'This page has none' },
    ],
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
  {
    Screens: [S.workbench, S.siteMap, S.monitor, S.archive],
    'In what needs attention': [
      { keys: 'Enter', label: 'Take the next step' },
      { keys: 'Tab', label: 'Go to the entry’s buttons' },
    ],
    'In the Monitor’s table': [
      { keys: 'Enter', label: 'Open in the workbench' },
      { keys: 'F', label: 'Filter' },
      { keys: 'Space', label: 'Select the source, or let it go' },
      { keys: 'mod+A', label: 'Select all that are shown' },
      { keys: 'S', label: 'Scan' },
      { keys: 'P', label: 'Pause, or resume' },
      { keys: 'E', label: 'Export' },
      { keys: 'I', label: 'Show its items in the archive' },
      { keys: 'R', label: 'Review a repair, or look for one' },
      { keys: 'Delete', label: 'Delete' },
    ],
  },
  {
    'In the archive': [
      { keys: '/', label: 'Search' },
      { keys: 'J+K', label: 'Next and previous item' },
      { keys: 'Enter', label: 'Go into the item' },
      { keys: 'Esc', label: 'Go back to the list' },
      { keys: 'Space', label: 'Turn the item’s page' },
      { keys: 'O', label: 'Open the original' },
      { keys: 'N', label: 'Show the new items' },
      { keys: 'Backspace', label: 'The search before' },
      S.nextMatch,
    ],
    'In the histogram': [
      { keys: '←+→', label: 'Earlier, later' },
      { keys: 'shift+←+→', label: 'Take in more bars' },
      { keys: 'Enter', label: 'Narrow the dates' },
      { keys: 'Delete', label: 'Any time' },
    ],
  },
]

export function ShortcutsSheet({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" size={1560} onClose={onClose}>
      <SimpleGrid cols={{ base: 2, md: 3, lg: 5 }} spacing={20}>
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
