import { isIP } from 'node:net'
import { Redis, type RedisOptions } from 'ioredis'
import { codeOf, messageOf, type Problem } from '../../../shared/problem'
import { PASSWORD_VARIABLE, type QueueAddress } from './address'

const RECONNECT_MS = 1000
/** Longer than BullMQ's wait for a job. A host that vanishes closes no socket. */
const SILENCE_MS = 15_000

export const connect = ({ host, port, db, username, password, isTls }: QueueAddress, options: RedisOptions): Redis =>
  new Redis({
    host,
    port,
    db,
    username,
    password,
    tls: isTls ? { servername: isIP(host) ? undefined : host } : undefined,
    retryStrategy: () => RECONNECT_MS,
    socketTimeout: SILENCE_MS,
    disconnectTimeout: 100,
    ...options,
    // The link's own connection tells what is wrong.
  }).on('error', () => {})

/** A Redis with no password of its own accepts any, so only a try without one shows that it needs one. */
export async function isOpenToAll(address: QueueAddress): Promise<boolean> {
  const stranger = connect(
    { ...address, username: undefined, password: undefined },
    { lazyConnect: true, retryStrategy: null },
  )
  // Where connecting fails, the cause comes only as an event.
  let cause: unknown
  stranger.once('error', (error) => {
    cause = error
  })
  try {
    await stranger.connect()
    await stranger.ping()
    return true
  } catch (error) {
    if (messageOf(cause ?? error).startsWith('NOAUTH')) return false
    throw cause ?? error
  } finally {
    stranger.disconnect()
  }
}

export const openToAll = ({ shown }: QueueAddress): Problem => ({
  code: 'queue-refused',
  message: `${shown} is beyond this machine and lets anyone in without a password. Cookies and secrets would pass through it.`,
  fix: `Set “requirepass” in its redis.conf, and give that password in ${PASSWORD_VARIABLE}.`,
})

/** `queue-refused` will not pass by itself; `no-redis` may. */
export function redisProblem({ shown }: QueueAddress, error: unknown): Problem {
  const cause = messageOf(error).replace(/\.$/, '') || codeOf(error)
  if (/^(?:NOAUTH|WRONGPASS)/.test(cause)) {
    const message = `${shown} ${cause.startsWith('NOAUTH') ? 'needs a password' : 'refused the password'}.`
    return { code: 'queue-refused', message, fix: `Give its password in ${PASSWORD_VARIABLE}.` }
  }
  if (/^(?:DENIED|NOPERM|ERR (?:unknown command|DB index))/.test(cause) || /CERT|SSL|UNABLE_TO_/.test(codeOf(error))) {
    return {
      code: 'queue-refused',
      message: `${shown} cannot be used: ${cause.slice(0, 200)}.`,
      fix: 'Use a Redis 6.2 or newer that lets this user run every command. For TLS, name a private CA in NODE_EXTRA_CA_CERTS.',
    }
  }
  return {
    code: 'no-redis',
    message: `Waiting for Redis at ${shown}: ${cause}.`,
    fix: 'Start it, or check the address. Work goes on by itself once it answers.',
  }
}
