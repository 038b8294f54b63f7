import { randomUUID } from 'node:crypto'
import type { Redis } from 'ioredis'
import { Packr } from 'msgpackr'
import { untilAborted } from '../../web/abort'
import type { Message } from './peer'
import { PREFIX } from './protocol'

/** A packed message, or the key that it waits under. */
export type Parcel = Uint8Array | string

/** Redis cuts off a subscriber that falls 32 MB behind, so larger messages wait under a key. */
const MOST_PUBLISHED_BYTES = 32 * 1024
const KEPT_SECONDS = 30

export const packr = new Packr({ structuredClone: true })

/** A line waits for its parcel, and must not for ever. */
const inTime = <Reply>(command: Promise<Reply>) => untilAborted(command, AbortSignal.timeout(KEPT_SECONDS * 1000))

export async function wrap(redis: Redis, message: Message): Promise<Parcel> {
  const packed = packr.pack(message)
  if (packed.length <= MOST_PUBLISHED_BYTES) return packed
  const key = `${PREFIX}:parcel:${randomUUID()}`
  await inTime(redis.set(key, packed, 'EX', KEPT_SECONDS))
  return key
}

/** Takes it out of Redis. Throws if it is no longer there. */
export async function unwrap(redis: Redis, parcel: Parcel): Promise<Message> {
  const packed = typeof parcel === 'string' ? await inTime(redis.getdelBuffer(parcel)) : parcel
  if (!packed) throw new Error('The parcel has gone.')
  return packr.unpack(packed)
}

/** Throws where Redis is too old, full or read-only, or this user may not use our keys. */
export async function tryParcel(redis: Redis): Promise<void> {
  const key = `${PREFIX}:parcel:${randomUUID()}`
  await redis.set(key, '', 'EX', KEPT_SECONDS)
  await redis.getdel(key)
}

export function discard(redis: Redis, parcel: Parcel | undefined): void {
  if (typeof parcel === 'string') redis.del(parcel).catch(() => {})
}
