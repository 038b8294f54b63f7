import { chromium } from 'playwright-core'
import { findChromium, HOW_TO_GET_CHROMIUM } from '../../scripts/lib/chromium.js'

const QUIET_NETWORK = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]

// Saved pages name real hosts. The rules also cover numeric addresses; a proxy would bypass them, so there is none.
const LOOPBACK_ONLY = [
  '--no-proxy-server',
  '--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.?, EXCLUDE 127.0.0.??',
]

/** A headless Chromium that reaches only `localhost` and 127.0.0.1 to 127.0.0.99. */
export async function launchChromium() {
  const executablePath = await findChromium()
  if (!executablePath) throw new Error(HOW_TO_GET_CHROMIUM)
  return chromium.launch({ executablePath, args: ['--disable-gpu', ...QUIET_NETWORK, ...LOOPBACK_ONLY] })
}
