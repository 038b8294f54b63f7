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
    // It takes INFO, which a user with few rights is refused.
    enableReadyCheck: false,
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

const GIVE_PASSWORD = `Give its password in ${PASSWORD_VARIABLE}, and a user's name before an @ in the address.`

/** What will not pass by itself: how it is known, what is wrong, and the fix. */
const REFUSALS: [RegExp, string, string][] = [
  [/NOAUTH/, 'needs a password', GIVE_PASSWORD],
  [/WRONGPASS/, 'refused the user or the password', GIVE_PASSWORD],
  [/DENIED/, 'is in protected mode', 'Set “requirepass” in its redis.conf.'],
  [
    /NOPERM|can't access/,
    'denies this user what Feedwright needs',
    'Allow it “~feedwright:* &feedwright:* +@all -@dangerous”.',
  ],
  [/\bOOM\b/, 'is out of memory', 'Raise its “maxmemory”, or free some.'],
  [/READONLY/, 'is a read-only replica', 'Give the address of the primary.'],
  [/MISCONF/, 'takes no writes, as it cannot save to its disk', 'Mend its disk, or set “save ""” in its redis.conf.'],
  [/DB index/, 'is a database that this Redis does not have', 'End the address with a lower number, such as /0.'],
  [/unknown command/, 'lacks a command that Feedwright needs', 'Use Redis 6.2 or newer.'],
  [/CERTIFICATE_REQUIRED/, 'wants a certificate of its clients', 'Set “tls-auth-clients no” in its redis.conf.'],
  [
    /CERT|UNABLE_TO_/,
    'has a certificate that is not trusted',
    'Use the name that it was issued for, and put a private CA in NODE_EXTRA_CA_CERTS.',
  ],
  [/WRONG_VERSION_NUMBER/, 'does not speak TLS', 'Write redis://, or give its TLS port.'],
]

export function redisProblem({ shown }: QueueAddress, error: unknown): Problem {
  const cause = messageOf(error).trim().replace(/\.$/, '') || codeOf(error)
  const [, wrong, fix] = REFUSALS.find(([sign]) => sign.test(`${codeOf(error)} ${cause}`)) ?? []
  if (fix) return { code: 'queue-refused', message: `${shown} ${wrong}.`, fix }
  return {
    code: 'no-redis',
    message: `Waiting for Redis at ${shown}: ${cause}.`,
    fix: 'Start it, or check the address: only a port with TLS takes rediss://. Work goes on by itself once it answers.',
  }
}
