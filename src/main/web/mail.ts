import { once } from 'node:events'
import { connect, isIPv6 } from 'node:net'
import type { SecureContext } from 'node:tls'
import type { MailServer } from '../../shared/archive'
import { codeOf, messageOf, type Problem, ProblemError } from '../../shared/problem'
import type { Guard } from './guard'
import { reaching } from './receiver'
import type { Mail, MailAccount } from './types'

const SECURITY_FIX = 'Check the port and the security: 465 usually goes with TLS, and 587 with STARTTLS.'
const LONGEST_REASON = 300

/** The server as the guard reads it. */
export const mailAddressOf = ({ host, port }: Pick<MailServer, 'host' | 'port'>): URL | null =>
  URL.parse(`http://${isIPv6(host) ? `[${host}]` : host}:${port}`)

function mailProblem({ host }: URL, error: unknown): Problem {
  const code = codeOf(error)
  // The server's own words might repeat the password.
  if (code === 'EAUTH')
    return { code: 'mail-login', message: `${host} refused the login.`, fix: 'Check the user and the password.' }
  const reason = messageOf(error).replace(/\s+/g, ' ').trim().slice(0, LONGEST_REASON).replace(/\.$/, '')
  if (code === 'EENVELOPE' || code === 'EMESSAGE') {
    const fix = 'Check the sender and the recipient, and whether the server wants a login.'
    return { code: 'mail-refused', message: `${host} refused the message: ${reason}.`, fix }
  }
  if (/certificate/i.test(reason)) {
    const fix =
      'Use the name that it was issued for. If you trust its issuer, put the CA’s .pem file in the `certificates` folder of the data folder, and restart.'
    return { code: 'certificate', message: `The certificate of ${host} is not trusted: ${reason}.`, fix }
  }
  return { code: 'mail-failed', message: `The exchange with ${host} failed: ${reason}.`, fix: SECURITY_FIX }
}

/** Opens the socket itself, so that the addresses that the guard checked are the ones connected to. */
export async function sendMail(
  { port, security, user, password, from, host: typedHost }: MailAccount,
  { key, dateMs, ...message }: Mail,
  { guard, secureContext }: { guard: Guard; secureContext: SecureContext | undefined },
  outer: AbortSignal,
): Promise<void> {
  const url = mailAddressOf({ host: typedHost, port })
  if (!url) throw new Error(`${typedHost} is not a host`)
  const host = url.hostname.replace(/^\[|\]$/g, '')
  guard.checkWritten(url, true)
  const { createTransport } = await import('nodemailer')
  return reaching(url, outer, async (signal) => {
    const connection = connect({ host, port, lookup: guard.lookup(true) })
    try {
      // Nodemailer listens only once it has the message ready, and what failed before then fails its first read.
      await once(
        connection.on('error', () => {}),
        'connect',
        { signal },
      )
      await createTransport({
        connection,
        host,
        port,
        secure: security === 'tls',
        requireTLS: security === 'starttls',
        ignoreTLS: security === 'none',
        tls: { secureContext, rejectUnauthorized: true },
        auth: user === null ? undefined : { user, pass: password ?? '' },
        disableFileAccess: true,
        disableUrlAccess: true,
      })
        .sendMail({
          ...message,
          from: { name: 'Feedwright', address: from },
          messageId: `<${key}@feedwright.invalid>`,
          date: new Date(dateMs),
          // Keeps out-of-office replies away.
          headers: { 'Auto-Submitted': 'auto-generated' },
          signal,
        })
        .catch((error) => Promise.reject(new ProblemError(mailProblem(url, error))))
    } finally {
      connection.destroy()
    }
  })
}
