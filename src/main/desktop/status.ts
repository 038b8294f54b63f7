import { counted } from '../../shared/counted'

export interface Status {
  isScanning: boolean
  /** The whole schedule. */
  isPaused: boolean
  /** As on a full disk. */
  cannotStore: boolean
  /** Sources that are broken or degraded, or whose new rules wait for the operator. */
  needyCount: number
}

export const TRAY_ICONS = ['idle', 'scanning', 'paused', 'attention'] as const

export interface TrayView {
  icon: (typeof TRAY_ICONS)[number]
  activity: string
  attention: string | null
}

/** A null status is a server that does not answer. */
export function trayViewOf(status: Status | null): TrayView {
  if (!status) return { icon: 'attention', activity: 'Not answering', attention: null }
  const { isScanning, isPaused, cannotStore, needyCount } = status
  const attention = needyCount > 0 ? `${counted(needyCount, 'source needs', 'sources need')} attention` : null
  if (cannotStore) return { icon: 'attention', activity: 'Scans cannot be stored', attention }
  // Of many sources some always need attention, and that must not hide a forgotten pause.
  if (isPaused) return { icon: 'paused', activity: isScanning ? 'Paused; scans under way go on' : 'Paused', attention }
  if (isScanning) return { icon: attention ? 'attention' : 'scanning', activity: 'Scanning', attention }
  return { icon: attention ? 'attention' : 'idle', activity: 'Waiting for the next scan', attention }
}

/** Electron finds the `@2x` file beside it, and macOS tints one whose name ends in `Template`. */
export const trayIconFile = (icon: TrayView['icon'], platform: NodeJS.Platform): string =>
  `tray/${icon}${platform === 'darwin' ? 'Template' : ''}.png`
