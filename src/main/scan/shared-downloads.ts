import { LRUCache } from 'lru-cache'
import type { Reply, Web } from '../web/types'
import { bytesIn } from './scripts/rendering'

const MOST_KEPT_BYTES = 16 * 1024 * 1024

const sizeOf = (reply: Reply) =>
  1000 + (reply.outcome !== 'not-modified' && reply.download ? bytesIn(reply.download) : 0)

// One bound for all walks, as hundreds may be under way. No walk sees another's pages.
const recent = new LRUCache<string, Reply>({ maxSize: MOST_KEPT_BYTES, sizeCalculation: sizeOf })
let walkCount = 0

/** Lets the configurators of one walk share a page that several of them reach, so that it is asked for once. */
export function sharingDownloads(web: Web): Pick<Web, 'fetch'> {
  const walk = walkCount++
  const underWay = new Map<string, Promise<Reply>>()
  return {
    async fetch(request, signal) {
      const { url, validators, access, script, waitFor, rows, known: knownRows } = request
      const rendering = (access.browser || script) && [script, waitFor, rows, knownRows]
      const key = JSON.stringify([walk, url, validators, rendering])
      const known = recent.get(key) ?? underWay.get(key)
      if (known) return { ...(await known), cookies: [] }
      const asked = web.fetch(request, signal)
      underWay.set(key, asked)
      const reply = await asked.finally(() => underWay.delete(key))
      recent.set(key, reply)
      return reply
    },
  }
}
