import { allStartsOf, type Source } from '../../../shared/source/types'
import type { Web } from '../../web/types'
import { addressOfStart } from './site'

const SKETCH_SIZE = 48
const MOST_BYTES = 128 * 1024
const LEAST_SHARED = 0.7
const OPENING_TAG = /<([a-z][a-z\d]*)(?:[^<>]{0,300}?\sclass=["']?([a-z_][\w-]*))?/gi

/** FNV-1a. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  return hash >>> 0
}

/** The smallest hashes of a page's tags with their first classes: a sample that two like pages draw alike. */
export function lookOf(body: Uint8Array): number[] {
  const source = Buffer.from(body.buffer, body.byteOffset, Math.min(body.length, MOST_BYTES)).toString('latin1')
  const names = new Set<string>()
  for (const [, tag, name = ''] of source.matchAll(OPENING_TAG)) names.add(`${tag}.${name}`)
  const hashes = new Set([...names].map((name) => hashOf(name.replace(/\d+/g, ''))))
  return [...hashes].sort((a, b) => a - b).slice(0, SKETCH_SIZE)
}

/** Whether two sketches are of different designs. An empty one is of a page that was not seen. */
export function isNewLook(before: number[], now: number[]): boolean {
  if (before.length === 0 || now.length === 0) return false
  const drawn = [...new Set([...before, ...now])].sort((a, b) => a - b).slice(0, SKETCH_SIZE)
  return drawn.filter((hash) => before.includes(hash) && now.includes(hash)).length < drawn.length * LEAST_SHARED
}

/** A web that tells `onLook` of the source's first start page, whenever a walk downloads it. */
export function watchingLook(web: Web, source: Source, onLook: (look: number[]) => void): Web {
  const [start] = allStartsOf(source).map(addressOfStart)
  return {
    ...web,
    async fetch(request, signal) {
      const reply = await web.fetch(request, signal)
      if (request.url === start && reply.outcome === 'downloaded') onLook(lookOf(reply.download.body))
      return reply
    },
  }
}
