import { ActionIcon, Button, Checkbox, createTheme, Menu, Modal, Tooltip } from '@mantine/core'

export const MONOSPACE = '"JetBrains Mono", ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace'

export const theme = createTheme({
  primaryColor: 'indigo',
  primaryShade: 8,
  defaultRadius: 'sm',
  respectReducedMotion: true,
  cursorType: 'pointer',
  fontFamily: 'Inter, system-ui, sans-serif',
  fontFamilyMonospace: MONOSPACE,
  fontSizes: { xs: '12px', sm: '13px', md: '13px', lg: '15px', xl: '18px' },
  colors: {
    dark: [
      '#d5d8e0',
      '#b6bbc7',
      '#969cab',
      '#6b7180',
      '#363a45',
      '#2c3039',
      '#24272f',
      '#1a1c22',
      '#15171c',
      '#101116',
    ],
  },
  components: {
    ActionIcon: ActionIcon.extend({ defaultProps: { variant: 'subtle', color: 'gray', size: 26 } }),
    Button: Button.extend({ defaultProps: { size: 'xs' } }),
    Checkbox: Checkbox.extend({ defaultProps: { size: 'xs' } }),
    Menu: Menu.extend({
      defaultProps: {
        shadow: 'md',
        position: 'bottom-end',
        withInitialFocusPlaceholder: false,
        transitionProps: { duration: 0 },
      },
    }),
    Modal: Modal.extend({
      defaultProps: {
        closeButtonProps: { 'aria-label': 'Close' },
        overlayProps: { backgroundOpacity: 0.4 },
        transitionProps: { duration: 0 },
      },
      styles: {
        content: { border: '1px solid var(--line)' },
        title: { fontWeight: 600, fontSize: 15 },
        header: { minHeight: 52, paddingBlock: 0 },
      },
    }),
    Tooltip: Tooltip.extend({
      defaultProps: { openDelay: 400, fz: 'xs', events: { hover: true, focus: true, touch: false } },
    }),
  },
})
