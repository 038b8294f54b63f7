import type { Notice } from './archive'

// With no preload and no IPC, these are all that the desktop shell tells its window.

export type Destination = Notice['opens'] | { screen: 'monitor' | 'settings' }

/** In the fragment of the window's address, it holds a `Destination` as JSON. */
export const OPEN_PARAMETER = 'open'

/** In the window's user agent, it says that the shell shows the notices. */
export const NOTIFYING_SHELL = 'FeedwrightShell'
