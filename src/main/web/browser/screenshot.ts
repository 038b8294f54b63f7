import type { Access } from '../types'
import type { LivePage } from './live-page'

const TRIES = 2
const SCREENSHOT_MS = 15_000

/** A page may set a secret in capitals, or in groups. */
const folded = (text: string) => text.toLowerCase().replace(/[\s-]/g, '')

/** The places of the texts that hold a secret or a part of one, where they are read in a row. */
export function placesOfSecrets(texts: string[], secrets: Access['secrets']): number[] {
  const pieces = texts.map(folded)
  const whole = pieces.join('')
  const isSecret = new Uint8Array(whole.length)
  const spellings = Object.values(secrets).flatMap((value) => [value, encodeURIComponent(value)])
  for (const sought of new Set(spellings.map(folded).filter(Boolean))) {
    for (let at = whole.indexOf(sought); at >= 0; at = whole.indexOf(sought, at + 1))
      isSecret.fill(1, at, at + sought.length)
  }
  let end = 0
  return pieces.flatMap(({ length }, place) => {
    end += length
    return isSecret.subarray(end - length, end).includes(1) ? place : []
  })
}

/** A PNG of what the tab shows, with no secret in it. None where that cannot be had. */
export async function screenshotOf(page: LivePage): Promise<Uint8Array | undefined> {
  const { secrets } = page.courier.access
  const shoot = () => page.inTime(page.tab.page.screenshot({ timeout: SCREENSHOT_MS, caret: 'initial' }))
  const secretPlaces = async () => placesOfSecrets(await page.ask('texts'), secrets)
  try {
    if (Object.keys(secrets).length === 0) return await shoot()
    for (let tries = 0; tries < TRIES; tries++) {
      await page.ask('conceal', await secretPlaces())
      const picture = await shoot().catch(() => undefined)
      // The page's scripts go on meanwhile, and may have written it again.
      const isClean = (await secretPlaces()).length === 0
      await page.ask('reveal')
      if (isClean) return picture
    }
  } catch {
    // The step's own failure matters more.
  }
  return undefined
}
