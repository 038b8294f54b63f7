import { LRUCache } from 'lru-cache'
import type { Reply, Web } from '../web/types'

const MOST_RECENT_PAGES = 40

/** Lets the configurators of one walk share a page that several of them reach, so that it is asked for once. */
export function sharingDownloads(web: Web): Pick<Web, 'fetch'> {
  const recent = new LRUCache<string, Promise<Reply>>({ max: MOST_RECENT_PAGES })
  return {
    async fetch(request, signal) {
      const key = JSON.stringify([request.url, request.validators])
      const known = recent.get(key)
      if (known) return { ...(await known), cookies: [] }
      const reply = web.fetch(request, signal)
      recent.set(key, reply)
      return reply
    },
  }
}
