import { wrongInput } from '../../../shared/problem'
import { isLoopback } from '../../web/guard'

export const PASSWORD_VARIABLE = 'FEEDWRIGHT_QUEUE_PASSWORD'
const DEFAULT_PORT = 6379

export interface QueueAddress {
  host: string
  port: number
  db: number
  username?: string
  password?: string
  isTls: boolean
  isLoopback: boolean
  /** With no login in it. */
  shown: string
}

function decoded(part: string): string | null {
  try {
    return decodeURIComponent(part)
  } catch {
    return null
  }
}

/** No error repeats the text, which may hold a password. */
export function readQueueAddress(text: string, env: NodeJS.ProcessEnv = process.env): QueueAddress {
  const url = URL.parse(text.trim())
  const [username, ownPassword] = [url?.username, url?.password].map((part) => decoded(part ?? ''))
  const isRedis =
    url?.hostname && /^rediss?:$/.test(url.protocol) && /^\/?\d*$/.test(url.pathname + url.search + url.hash)
  if (!url || !isRedis || username === null || ownPassword === null) {
    throw wrongInput(
      'queue-address',
      'The queue’s address is not that of a Redis.',
      `Write redis://host:6379/0, or rediss:// for TLS. Give the password in ${PASSWORD_VARIABLE}, or percent-encoded as in redis://:PASSWORD@host.`,
    )
  }
  // The parser lowers the case of a web address's host only.
  url.hostname = url.hostname.toLowerCase()
  const [port, db] = [Number(url.port || DEFAULT_PORT), Number(url.pathname.slice(1))]
  const address = {
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port,
    db,
    username: username || undefined,
    password: ownPassword || env[PASSWORD_VARIABLE] || undefined,
    isTls: url.protocol === 'rediss:',
    isLoopback: isLoopback(url),
    shown: `${url.protocol}//${url.hostname}:${port}${db ? `/${db}` : ''}`,
  }
  if (address.isLoopback || address.password) return address
  throw wrongInput(
    'queue-password',
    `${address.shown} is beyond this machine, and no password is given for it. Cookies and secrets pass through it.`,
    `Set “requirepass” in its redis.conf, and give that password in ${PASSWORD_VARIABLE}.`,
  )
}
