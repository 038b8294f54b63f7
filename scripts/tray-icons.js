// Draws resources/tray: each state at both densities, in colour and as a macOS template, which is a mask.
import { join } from 'node:path'
import { chromium } from 'playwright-core'
import { findChromium } from './lib/chromium.js'
import { ROOT } from './lib/run.js'

const SIZE_PX = 16
const WAVES = 'M9 15a8 8 0 0 1 8 8M9 8.5a14.5 14.5 0 0 1 14.5 14.5'
const BADGES = {
  idle: null,
  scanning: { colour: '#2f9e44', sign: '<path d="M21.5 19.5v9l7-4.5z"/>' },
  paused: { colour: '#5f6776', sign: '<path d="M20 20h3v8h-3zM25 20h3v8h-3z"/>' },
  attention: { colour: '#e03131', sign: '<path d="M22.5 18.5h3v7h-3zM22.5 27h3v3h-3z"/>' },
}

function drawing(badge, { ground, ink, dot, badgeColour = badge?.colour, gap = 'none' }) {
  return `<rect width="32" height="32" rx="8" fill="${ground}"/>
    <path d="${WAVES}" fill="none" stroke="${ink}" stroke-width="3.2" stroke-linecap="round"/>
    <circle cx="10" cy="22" r="2.4" fill="${dot}"/>
    ${badge ? `<circle cx="24" cy="24" r="10" fill="${gap}"/><circle cx="24" cy="24" r="8" fill="${badgeColour}"/>` : ''}
    <g fill="${ink}">${badge?.sign ?? ''}</g>`
}

const coloured = (badge) => drawing(badge, { ground: '#3b5bdb', ink: '#fff', dot: '#ffd43b', gap: '#fff' })
const template = (badge) =>
  `<mask id="shape">${drawing(badge, { ground: '#fff', ink: '#000', dot: '#000', badgeColour: '#fff', gap: '#000' })}</mask>
   <rect width="32" height="32" mask="url(#shape)"/>`

const browser = await chromium.launch({
  executablePath: await findChromium(),
  args: ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND'],
})
for (const [density, deviceScaleFactor] of Object.entries({ '': 1, '@2x': 2 })) {
  const page = await browser.newPage({ viewport: { width: SIZE_PX, height: SIZE_PX }, deviceScaleFactor })
  for (const [state, badge] of Object.entries(BADGES)) {
    for (const [kind, draw] of Object.entries({ '': coloured, Template: template })) {
      await page.setContent(`<svg viewBox="0 0 32 32" style="position: fixed; inset: 0">${draw(badge)}</svg>`)
      const path = join(ROOT, 'resources', 'tray', `${state}${kind}${density}.png`)
      await page.screenshot({ path, omitBackground: true })
    }
  }
}
await browser.close()
