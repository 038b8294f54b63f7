import { decodeBuffer } from 'encoding-sniffer'
import { counted } from '../../shared/counted'
import { LIMITS } from '../../shared/limits'
import { sourceOrThrow } from '../../shared/source/read'
import { clearCookies, pasteCookies } from '../scan/login/paste'
import { findSource } from '../scan/sources/catalogue'
import { tooManyCookies } from '../web/pasted/cookies'
import { type Globals, withEngine } from './data'
import { report, say } from './output'

async function readInput(): Promise<string> {
  if (process.stdin.isTTY) report('Paste the cookies, then press Enter and Ctrl+D (on Windows, Ctrl+Z and Enter).')
  const chunks: Buffer[] = []
  let byteCount = 0
  for await (const chunk of process.stdin) {
    byteCount += chunk.length
    if (byteCount > LIMITS.pastedCookieBytes) throw tooManyCookies()
    chunks.push(chunk)
  }
  return decodeBuffer(Buffer.concat(chunks), { userEncoding: 'utf-8' })
}

export const set = (id: string, options: Globals): Promise<void> =>
  withEngine(options, async ({ store }) => {
    const stored = findSource(store, id)
    const { kept, left } = pasteCookies(store, stored.id, sourceOrThrow(stored.text), await readInput())
    say(
      `${stored.id}: kept ${counted(kept, 'cookie')}${left > 0 ? `, and left out ${left} expired or of other sites` : ''}`,
    )
  })

export const clear = (id: string, options: Globals): Promise<void> =>
  withEngine(options, ({ store }) => {
    const stored = findSource(store, id)
    clearCookies(store, stored.id, sourceOrThrow(stored.text))
    say(`${stored.id}: cookies cleared`)
  })
