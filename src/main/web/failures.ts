import { STATUS_CODES } from 'node:http'
import { LIMITS } from '../../shared/limits'
import { codeOf, messageOf, type Problem, ProblemError } from '../../shared/problem'

const CERTIFICATE_CODES = /CERT|UNABLE_TO_|INVALID_CA|INVALID_PURPOSE|PATH_LENGTH|UND_ERR_PRX_TLS/
const REASONS: Record<string, string> = {
  ENOTFOUND: 'its name was not found',
  EAI_AGAIN: 'the name server did not answer',
  ECONNREFUSED: 'it refused the connection',
  ECONNRESET: 'it closed the connection without a reply',
  UND_ERR_SOCKET: 'it closed the connection without a reply',
  UND_ERR_PRX_CONN: 'it closed the connection without a reply',
  EHOSTUNREACH: 'there is no route to it',
  ENETUNREACH: 'the network is down',
  ETIMEDOUT: 'it did not accept the connection in time',
  UND_ERR_CONNECT_TIMEOUT: 'it did not accept the connection in time',
  ERR_SSL_WRONG_VERSION_NUMBER: 'it does not speak HTTPS on that port',
}

const reasonOf = (error: unknown): string => REASONS[codeOf(error)] ?? messageOf(error).trim()

/** A failure that may come with a PNG of the page, in which no secret shows. */
export class PageFailure extends ProblemError {
  constructor(
    problem: Problem,
    readonly screenshot?: Uint8Array,
  ) {
    super(problem)
  }
}

export const screenshotOf = (error: unknown): Uint8Array | undefined =>
  error instanceof PageFailure ? error.screenshot : undefined

export const CLOSED: Problem = {
  code: 'closed',
  message: 'Feedwright stopped before the request was done.',
  fix: 'Scan the source again.',
}

export const timedOut = (url: URL, timeoutMs: number): Problem => ({
  code: 'timed-out',
  message: `${url.host} did not send the whole reply within ${timeoutMs / 1000} s.`,
  fix: 'If the site is always this slow, allow it more with `request: { timeout: 2m }`.',
})

export const cutOff = (url: URL, error: unknown): Problem => ({
  code: 'cut-off',
  message: `The reply from ${url.host} was cut off or damaged (${messageOf(error)}).`,
  fix: 'The next scan tries again. If it goes on, see whether the page loads in a browser.',
})

export const tooManyRedirects = (last: string): Problem => ({
  code: 'too-many-redirects',
  message: `The page redirects more than ${LIMITS.redirects} times, last to ${last}.`,
  fix: 'See where it ends in a browser, and use that address. A loop often means that a login is needed.',
})

function certificateFix(code: string): string {
  if (/EXPIRED|NOT_YET_VALID/.test(code)) return "Check this machine's clock; if it is right, tell the site's owner."
  if (/ALTNAME|PRX_TLS/.test(code)) return 'Use the host name that the certificate was issued for.'
  return "If you trust its issuer, put the CA's .pem file in the `certificates` folder of the data folder, and restart."
}

/** Why no reply came at all. */
export function noReply(url: URL, error: unknown, isProxied: boolean): Problem {
  const code = codeOf(error)
  if (CERTIFICATE_CODES.test(code)) {
    const message = `The certificate of ${url.host} is not trusted: ${messageOf(error)}.`
    return { code: 'certificate', message, fix: certificateFix(code) }
  }
  if (isProxied) {
    const status = /^Proxy .*\((\d{3})\)/.exec(messageOf(error))?.[1]
    return {
      code: 'proxy',
      message: `The proxy did not pass on the request to ${url.host}: ${status ? `it answered ${status}` : reasonOf(error)}.`,
      fix:
        status === '407'
          ? 'Give the proxy its login: in Settings, or as in http://user:${PASSWORD}@host:port.'
          : 'Check `request.proxy`, the proxy in Settings, or HTTP_PROXY and HTTPS_PROXY. `request: { proxy: false }` goes direct.',
    }
  }
  return {
    code: 'unreachable',
    message: `${url.host} cannot be reached: ${reasonOf(error)}.`,
    fix: "Check the address and this machine's network. If the site is down, the next scan tries again.",
  }
}

function statusFix(status: number): string {
  if (status === 401) return 'The page needs a login. Send it under `request.headers`, with the value as a secret.'
  if (status === 403) return 'If the page opens in a browser, it may need a cookie or a header under `request.headers`.'
  if (isGone({ status })) return 'Check the address, or the step that led to it: the page may have moved.'
  if (status >= 500) return "The fault is the site's. The next scan tries again."
  return 'Open the page in the workbench to see what the site says.'
}

export const statusText = (status: number): string => `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim()

export const badStatus = (status: number): Problem => ({
  code: 'http-status',
  message: `The site answered ${statusText(status)}.`,
  fix: statusFix(status),
  status,
})

export const throttled = (cause: string, untilMs: number): Problem => ({
  code: 'throttled',
  message: `${cause}, so it is left alone until ${new Date(untilMs).toISOString().slice(0, 19).replace('T', ' ')} UTC.`,
  fix: 'Scans go on after that. If it happens often, slow down with `request: { delay: 5s }` or a longer `every`.',
})

/** The site says that there is no such page. */
export function isGone({ status }: Pick<Problem, 'status'>): boolean {
  return status === 404 || status === 410
}
