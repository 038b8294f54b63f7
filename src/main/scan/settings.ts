import { resolve } from 'node:path'
import { durationMs } from '../../shared/duration'
import { wrongInput } from '../../shared/problem'
import type { ProxyServer, Settings } from '../../shared/settings'
import { delayFault } from '../../shared/source/setting-checks'
import type { Store } from '../store/store'
import { loginOf } from '../web/address'
import { findBrowser } from '../web/browser/find'
import { proxyAddressOf } from '../web/proxy'

export function setDelay({ settings }: Store, typed: string): void {
  const delay = typed.trim()
  const fault = delay === '' ? null : delayFault(delay)
  if (fault) throw wrongInput('wrong-delay', fault.message, fault.fix)
  settings.set('delayMs', delay === '' ? null : durationMs(delay))
}

export function proxySetting({ settings }: Store): Settings['proxy'] {
  const proxy = settings.get('proxy')
  return proxy ? { address: proxy.address, user: proxy.user, hasPassword: proxy.password !== null } : null
}

/** A login that was pasted with the address is taken out of it. */
function checkedProxy(typed: ProxyServer, typedPassword: string | undefined) {
  const url = proxyAddressOf(typed.address.trim())
  // A password with a slash in it would pass for a port and a path.
  if (!url || url.pathname.length > 1 || url.search || url.hash) {
    // Not quoted, as it may hold a password.
    const fix = 'Write it as http://host:port, https://host:port or socks5://host:port, and the login apart.'
    throw wrongInput('wrong-proxy', 'That is not the address of an HTTP or SOCKS5 proxy.', fix)
  }
  const login = loginOf(url)
  const user = login?.username || typed.user?.trim() || null
  return { address: `${url.protocol}//${url.host}`, user, password: login?.password || typedPassword }
}

export function setProxy(store: Store, typed: ProxyServer | null, typedPassword?: string): void {
  const proxy = typed && checkedProxy(typed, typedPassword)
  store.transaction(() => {
    const before = store.settings.get('proxy')
    // Or whoever holds the token could have the password sent to a host of their own.
    const kept = before?.address === proxy?.address && before?.user === proxy?.user ? before?.password : null
    store.settings.set('proxy', proxy && { ...proxy, password: (proxy.user && (proxy.password ?? kept)) || null })
  })
}

export async function browserSetting({ settings }: Store): Promise<Settings['browser']> {
  const chosen = settings.get('browserPath') ?? null
  return { chosen, path: await findBrowser(chosen, process.env).catch(() => null) }
}

async function pathOfProgram(program: string): Promise<string> {
  const path = await findBrowser(program, process.env).catch(() => {
    const fix = 'Give the whole path of Chrome, Edge or Chromium, without quotes or “~”.'
    throw wrongInput('no-browser', `${program} is not a program.`, fix)
  })
  return resolve(path)
}

/** Null has one looked for. */
export async function setBrowser({ settings }: Store, program: string | null): Promise<void> {
  settings.set('browserPath', program ? await pathOfProgram(program) : null)
}
