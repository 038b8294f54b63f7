import type { Browser } from 'playwright-core'
import { messageOf, ProblemError } from '../../../shared/problem'
import { findBrowser } from './find'
import { notStarted } from './problems'

export interface Launching {
  env: NodeJS.ProcessEnv
  chosenPath?: () => string | null | undefined
  idleMs?: number
  tabs?: number
}

const LAUNCH_MS = 60_000

/**
 * The browser can open no connection: all must go through a proxy whose name, like any other, does not resolve.
 * So whatever the relay does not answer, such as a WebSocket or a pop-up's request, reaches nothing.
 */
const NO_NETWORK = [
  '--proxy-server=http://nowhere.invalid',
  '--proxy-bypass-list=<-loopback>',
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--disable-quic',
  // Chrome and its headless shell each know one of these.
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
]

/** Only the last `--disable-features` counts, so Playwright's own are named again. A test keeps them in step. */
const PLAYWRIGHT_DISABLES = `AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
  DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
  msEdgeUpdateLaunchServicesPreferredVersion msForceBrowserSignIn NetworkTimeServiceQuerying OptimizationHints PaintHolding
  PreconnectToSearch SuppressFullscreenFromUnfocusedView TcpPortRandomizationWin ThirdPartyStoragePartitioning`.split(
  /\s+/,
)

/** Each tab would start two processes that it never uses: a spare one, and one that draws its address bar's menu. */
const IDLE_PROCESSES = ['SpareRendererForSitePerProcess', 'WebUIOmniboxPopup', 'WebUIOmniboxAimPopup']

const FRUGAL = [
  `--disable-features=${[...PLAYWRIGHT_DISABLES, ...IDLE_PROCESSES]}`,
  // Refusing each image would have pages swap its address for a fallback's. The rest is Playwright's: there is a mouse.
  '--blink-settings=imagesEnabled=false,primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
  '--disable-gpu',
  '--js-flags=--max-old-space-size=1024',
]

/** The browser is driven through a pipe, and ends when that closes, even if this process is killed. */
export async function launch({ env, chosenPath }: Launching): Promise<Browser> {
  const executablePath = await findBrowser(chosenPath?.(), env)
  const { chromium } = await import('playwright-core')
  try {
    return await chromium.launch({
      executablePath,
      args: [...NO_NETWORK, ...FRUGAL],
      ignoreDefaultArgs: ['--disable-popup-blocking', '--disable-ipc-flooding-protection'],
      // Chromium refuses to run as root with its sandbox.
      chromiumSandbox: process.getuid?.() !== 0,
      timeout: LAUNCH_MS,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    })
  } catch (error) {
    throw new ProblemError(notStarted(executablePath, messageOf(error)))
  }
}
